import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { ask, launchBrowser, serve, settings, until } from "./harness.ts";
import { enterLobby, sees } from "./match.ts";

const browser = await launchBrowser();
after(() => browser.close());

/** Flies a ship about, now straight and now in a curve, until it hits a rock. */
async function crash(page: Page): Promise<void> {
  let turns = 0;
  await page.keyboard.down("KeyW");
  await until("the ship is wrecked", async () => {
    await page.keyboard[turns++ % 12 < 3 ? "down" : "up"]("KeyD");
    return (await page.locator('.screen[data-life="alive"]').count()) === 0;
  });
}

test("two players meet, one shoots a rock and scores, and the match ends with the last ship", async (t) => {
  // The rocks stand still, so nobody dies before they mean to.
  const field = { MAP_HW: 450, MAP_HH: 450, ROCK_COUNT: 40, ROCK_SPEED: 0, ROCK_HASTE: 0 };
  const rules = settings({ ...field, BOT_FILL: 1, COUNTDOWN: 0, SHIP_SHIELDS: 0, SURVIVAL_SCORE: 0 });
  const { url } = await serve(t, "--mode", "asteroids", ...rules);
  const ann = await enterLobby(t, browser, url, "Ann");
  const bo = await enterLobby(t, browser, url, "Bo");
  await ann.getByRole("button", { name: "Start" }).click();
  await sees(ann, "Bo");
  await sees(bo, "Ann");

  for (const key of ["KeyA", "Space"]) await ann.keyboard.down(key);
  await until("Bo sees Ann score", () =>
    ask(bo, ({ board, players }) => board.score[0] >= 10 && players.get(board.player[0])?.name === "Ann"),
  );
  for (const key of ["KeyA", "Space"]) await ann.keyboard.up(key);

  await crash(bo);
  await ann.locator(".chat").getByText("Bo was hit by an asteroid.").waitFor({ state: "attached" });
  await bo.getByText("Watching Ann").waitFor();
  await crash(ann);
  assert.match(await bo.locator(".results").innerText(), /^1\s+Ann\s+\d+0\s+2\s+Bo\s+0$/);
});

test("a player alone gets bots, and chooses a ship during the countdown", async (t) => {
  const { url } = await serve(t, "--mode", "asteroids", ...settings({ COUNTDOWN: 60_000 }));
  const ann = await enterLobby(t, browser, url, "Ann");
  await ann.getByRole("button", { name: "Start" }).click();
  await ann.getByText("Turn to choose your ship").waitFor();
  await ann.keyboard.press("KeyD");
  await ann.getByText("Small, fast and nimble").waitFor();
  await ann.keyboard.press("KeyA");
  await ann.keyboard.press("KeyA");
  await ann.getByText("Slow, with one more shield").waitFor();
  await until("Ann's ship is a Bulwark", async () => (((await sees(ann, "Ann")).extra >> 12) & 3) === 3);
  await ann.mouse.click(268, 425); // The second card.
  await ann.getByText("Small, fast and nimble").waitFor();
  assert.equal(await ask(ann, ({ players }) => players.size), 4);
});
