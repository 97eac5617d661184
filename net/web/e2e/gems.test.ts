import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { ask, launchBrowser, play, pointAt, serve, settings, until, visit } from "./harness.ts";
import { playersOn } from "./match.ts";

const browser = await launchBrowser();
after(() => browser.close());

const SMALL_MAP = {
  MAP_HW: 220,
  MAP_HH: 220,
  BOTS: 0,
  GEM_COUNT: 40,
  TRAP_COUNT: 0,
  PLAYER_MAX_SIZE: 100,
  PLAYER_SLOWDOWN: 0,
};

async function chaseGem(page: Page): Promise<void> {
  const gem = await ask(page, ({ frame }) => {
    const row = frame.kind.subarray(0, frame.living).indexOf(1);
    return { x: frame.x[row] ?? 0, y: frame.y[row] ?? 0 };
  });
  await pointAt(page, gem.x, gem.y);
}

test("two players meet over a slow link, and the bigger one eats the other and scores", async (t) => {
  // The one gem is never put back, so whoever comes first stays the bigger.
  const rules = settings({ ...SMALL_MAP, GEM_COUNT: 1, GEM_GROWTH: 10_000, GEM_REFILL: 0, EAT_SCORE: 5000 });
  const { url } = await serve(t, "--mode", "gems", "--lag", "delay=100ms,jitter=20ms,seed=1", ...rules);
  const ann = await visit(t, browser, url);
  await play(ann, "Ann");
  await until("Ann is as big as can be", async () => {
    await chaseGem(ann);
    return (await playersOn(ann))[0]?.size === SMALL_MAP.PLAYER_MAX_SIZE;
  });

  const bo = await visit(t, browser, url);
  await bo.getByLabel("Your name").fill("Bo");
  await bo.getByLabel("Your name").press("Enter");
  await until("Bo sees Ann", async () => (await playersOn(bo).catch(() => [])).some(({ name }) => name === "Ann"));
  await until("Ann has eaten him, and has the points", async () => {
    const prey = (await playersOn(ann)).find(({ name }) => name === "Bo");
    if (prey) await pointAt(ann, prey.x, prey.y);
    await pointAt(bo, 0, 0); // A corner would be out of her reach.
    return ask(ann, ({ board, player }) => board.player[0] === player && board.score[0] >= 5000);
  });
  await bo.getByText("Ann got you.").waitFor();
  await until("the ping is measured", () => ask(ann, ({ stats }) => stats.pingMs >= 100));
});

test("the overlay shows the ping, and its switch turns prediction off", async (t) => {
  const { url } = await serve(t, "--mode", "gems", "--lag", "60ms", ...settings(SMALL_MAP));
  const page = await visit(t, browser, url);
  await play(page, "Ann");
  await page.keyboard.press("i");
  await until(
    "the ping is shown",
    async () => Number.parseInt(await page.locator(".overlay dd").first().innerText(), 10) >= 60,
  );
  await until("she is predicted", () => ask(page, (mirror) => mirror.predicting));
  await page.getByLabel("Prediction").uncheck();
  await until("she is not", () => ask(page, ({ predicting, switches }) => !predicting && !switches.prediction));
});
