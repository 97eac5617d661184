import assert from "node:assert/strict";
import { join } from "node:path";
import { after, test } from "node:test";
import { CHECKOUT, launchBrowser, serverBinary, startServer, until, visit } from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

test("a log of the first release is watched: played, sought, followed and roamed", async (t) => {
  const log = join(CHECKOUT, "cmd/morula/testdata/release-1950eb6/logs/cells.ndjson");
  const { url, stop } = await startServer(t, serverBinary(), "replay", "--watch", log);
  const page = await visit(t, browser, url);
  const camera = () => page.evaluate(() => ({ ...morula.painter.camera, shapes: morula.painter.drawn }));
  const position = page.getByLabel("Position");
  const target = page.getByLabel("Camera");

  // It plays to its end, and pauses there.
  await page.getByRole("button", { name: "Play", exact: true }).waitFor();
  assert(Number(await position.inputValue()) > 500);
  await page
    .locator(".leaderboard")
    .getByText(/^Bot \d+$/)
    .first()
    .waitFor();
  const person = (await target.locator("option").allTextContents()).find((name) => /^Player \d+$/.test(name));
  const leaders = await camera();
  await target.selectOption({ label: person });
  await until("the camera is elsewhere", async () => (await camera()).x !== leaders.x);

  const scores = () => page.locator(".leaderboard .rows").innerText();
  const last = await scores();
  await position.fill("0");
  await until("the leaderboard is as it was at the start", async () => (await scores()) !== last);

  const before = await camera();
  await page.mouse.move(200, 200);
  await page.mouse.down();
  await page.mouse.move(260, 260);
  await page.mouse.up();
  await page.mouse.wheel(0, 1500);
  await until("the camera roams, and sees more", async () => {
    const now = await camera();
    return (await target.inputValue()) === "roam" && now.zoom < before.zoom / 2 && now.shapes > before.shapes;
  });

  await stop();
  await page.getByText("The replay has stopped").waitFor();
});
