import assert from "node:assert/strict";
import { after, type TestContext, test } from "node:test";
import { THEMES } from "../src/draw/themes.ts";
import { countPixels, launchBrowser, play, SMALL, serve, settings, until, visit } from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

function serveEmpty(t: TestContext) {
  return serve(t, "--mode", "ffa", ...settings({ BOTS: 0, VIRUS_COUNT: 0, PELLET_COUNT: 0, PLAYER_VIEW_MIN: 1000 }));
}

test("names and chat with markup stay text", async (t) => {
  const name = "<i>李 مرحبا</i>";
  const line = '<img src="icon.svg"><b>hi</b> &amp; {name}';
  const ann = await visit(t, browser, (await serveEmpty(t)).url);
  await play(ann, name);
  const bob = await visit(t, browser, ann.url());
  await bob.locator(".menu.card").waitFor();
  await ann.keyboard.press("Enter");
  await ann.keyboard.insertText(line);
  await ann.keyboard.press("Enter");
  assert.equal(await bob.locator(".chat p:has(.speaker)").textContent(), `${name}: ${line}`);
  assert.equal(await bob.locator(".leaderboard bdi").first().textContent(), name);
  assert.equal(await bob.locator(".chat, .leaderboard").locator("i, b, img").count(), 0);
});

test("shapes and skins come back after a lost context", async (t) => {
  const page = await visit(t, browser, (await serveEmpty(t)).url);
  await page.getByLabel("Choose a skin").click();
  await page.getByRole("button", { name: "fox" }).click();
  await play(page, "Ann");
  const foxIsPainted = async () => (await countPixels(page, 0xf47b2a)) > 500;
  await until("the skin is painted", foxIsPainted);

  const loser = await page.evaluateHandle(() =>
    morula.painter.canvas.getContext("webgl2")?.getExtension("WEBGL_lose_context"),
  );
  await loser.evaluate(async (extension) => {
    extension?.loseContext();
    await new Promise((resolve) => morula.painter.canvas.addEventListener("webglcontextlost", resolve));
  });
  assert(!(await foxIsPainted()));
  await loser.evaluate((extension) => extension?.restoreContext());
  await until("the skin is painted again", foxIsPainted);
});

test("a theme colours the map, and lasts across a reload", async (t) => {
  const page = await visit(t, browser, (await serveEmpty(t)).url);
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("button", { name: "Paper" }).click();
  await page.reload();
  await play(page, "Ann");
  await until("the map is light", async () => (await countPixels(page, THEMES.paper.ground)) > 100_000);
});

test("a browser without WebGL2 is told so", async (t) => {
  const plain = await launchBrowser("--disable-webgl2");
  const page = await visit(t, plain, (await serveEmpty(t)).url).finally(() => t.after(() => plain.close()));
  assert.match(await page.getByRole("alert").innerText(), /This browser has no WebGL2/);
});

test("the language is the browser's until one is chosen", async (t) => {
  const page = await visit(t, browser, (await serveEmpty(t)).url, { ...SMALL, locale: "de-AT" });
  await page.getByRole("heading", { name: "Zellen" }).waitFor();
  await page.getByLabel("Sprache").selectOption("es");
  await page.reload();
  await page.getByRole("heading", { name: "Células" }).waitFor();
});

test("a missing room and a stopped server are explained", async (t) => {
  const server = await serveEmpty(t);
  const page = await visit(t, browser, `${server.url}#room=nowhere`);
  assert.match(await page.getByRole("alert").innerText(), /There is no such room/);
  await page.getByRole("button", { name: "All games" }).click();
  await play(page, "Ann");
  await server.stop();
  await page.getByText("The server has stopped.").waitFor();
});
