import assert from "node:assert/strict";
import { after, test } from "node:test";
import { ask, comeBack, fixedPort, launchBrowser, serve, settings, until } from "./harness.ts";
import { enterLobby, sees } from "./match.ts";
import { watchToasts } from "./toasts.ts";

const browser = await launchBrowser();
after(() => browser.close());

test("two players go from the waiting room to five points and a rematch, through a reload and a restart", async (t) => {
  // Hunters stream straight at ships that nothing hurts, so whoever holds the fire key wins.
  const targets = { ENEMY_RATE: 6, ENEMY_HUNTERS: 1, METEOR_RATE: 0, SHIELD_TIME: 60_000, LASER_RELOAD: 200 };
  const rules = settings({ ...targets, MAP_HW: 400, MAP_HH: 200, BOT_FILL: 2, COUNTDOWN: 0, UPDATE_RATE: 10 });
  const server = await serve(t, "--mode", "shooter/duel", ...rules, ...(await fixedPort()));
  const { url } = server;
  const ann = await enterLobby(t, browser, url, "Ann");
  const bo = await enterLobby(t, browser, url, "Bo");
  await ann.getByRole("button", { name: "I'm ready" }).click();
  await ann.getByRole("button", { name: "Not ready" }).waitFor();
  await comeBack([ann], () => ann.reload());
  assert.equal(await ann.locator(".members .own .tag").first().innerText(), "Host");
  await ann.getByRole("button", { name: "Not ready" }).waitFor();
  await bo.getByRole("button", { name: "I'm ready" }).click();
  for (const page of [ann, bo]) await page.locator('.screen[data-life="alive"]').waitFor();

  const start = await sees(bo, "Ann");
  await ann.keyboard.down("ArrowDown");
  await until("Bo sees Ann move", async () => (await sees(bo, "Ann")).y > start.y + 60);
  await ann.keyboard.up("ArrowDown");

  const toasted = await watchToasts(ann);
  // Bo's page is kept away for a moment, so that Ann has to wait for him.
  await comeBack([ann, bo], async () => {
    await server.stop();
    await bo.evaluate(() => morula.page.session.suspend());
    await server.startAgain();
    await ann.locator(".server-notice").getByText("Waiting for the other players").waitFor();
    await bo.reload();
  });
  await toasted("The game goes on.");
  assert((await sees(bo, "Ann")).y > start.y + 60);
  await until("Ann's ship is predicted", () => ask(ann, ({ predicting }) => predicting));

  await ann.keyboard.down("Space");
  for (const page of [ann, bo]) {
    assert.match(await page.locator(".results").innerText(), /^1\s+Ann\s+5\s+2\s+Bo\s+0$/);
  }
  await ann.keyboard.up("Space");
  for (const page of [ann, bo]) await page.getByRole("button", { name: "Play again" }).click();
  await ann.locator(".figures").getByText("0 / 5").waitFor();
  await sees(ann, "Bo");
});
