import assert from "node:assert/strict";
import { after, test } from "node:test";
import { TEAMS } from "../src/draw/teams.ts";
import { Kind } from "../src/games/cells/protocol.ts";
import { entities, serveCells } from "./cells.ts";
import { ask, countPixels, launchBrowser, play, pointAt, until, visit } from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

test("teams have their colours, and a board of their shares", async (t) => {
  const { url } = await serveCells(t, { TEAMS: 3 });
  for (const [team, name] of ["Red", "Green"].entries()) {
    const page = await visit(t, browser, url);
    await play(page, "Ann");
    await until("her cell has her team's colour", async () => (await countPixels(page, TEAMS[team].color)) > 500);
    await page.locator(".team.own", { hasText: team === 0 ? /^Red100%$/ : /^Green50%$/ }).waitFor();
    assert.equal(await page.locator(".team").count(), 3, `${name} sees every team`);
  }
});

test("a round counts down, closes its walls, and names its winner", async (t) => {
  const rules = { LAST_MAN_STANDING: true, ROUND_COUNTDOWN: 2, BORDER_SHRINK_TIME: 2, BORDER_MIN: 0.5, EAT_MULT: 10 };
  const { url } = await serveCells(t, rules);
  const ann = await visit(t, browser, url);
  await play(ann, "Ann");
  await ann.getByText("Waiting for players").waitFor();
  // These last only seconds, so the page itself keeps them.
  await ann.evaluate(() => {
    const news = new Set();
    Object.assign(globalThis, { news });
    morula.page.play?.screen.onStatus.add(({ banner }) => news.add(banner?.title));
  });
  const bob = await visit(t, browser, url);
  await play(bob, "Bob");
  await ann.getByText("Still alive: 2").waitFor();
  await until("the walls are painted", async () => (await countPixels(ann, 0xff4d5e)) > 300);
  await bob.evaluate(() => morula.routes.home());
  await until("she has won", () => ann.evaluate('news.has("You win!")'));
  assert(await ann.evaluate("[...news].some((title) => /^Starting in [12]$/.test(title))"));
});

test("minions have their own keys, and mother cells are drawn", async (t) => {
  const rules = { MINIONS: 2, MINION_SIZE: 120, MOTHER_COUNT: 3, MOTHER_IDLE_RATE: 0, EAT_MULT: 10 };
  const page = await visit(t, browser, (await serveCells(t, rules)).url);
  await play(page, "Ann");
  const minionCells = () =>
    ask(
      page,
      ({ frame, player }) =>
        frame.kind.subarray(0, frame.living).filter((kind, row) => kind === 0 && frame.owner[row] !== player).length,
    );
  await until("both minions are there", async () => (await minionCells()) === 2);
  await page.keyboard.press("a");
  await until("they have split", async () => (await minionCells()) === 4);
  await until("they have fed", async () => {
    await page.keyboard.press("s");
    return (await entities(page)).some(({ kind }) => kind === Kind.ejected);
  });
  await page.keyboard.press("d");
  await page.getByText("Minions, frozen").waitFor();

  await until("a mother cell is painted", async () => {
    const mother = (await entities(page)).find(({ kind }) => kind === Kind.mother);
    if (mother) await pointAt(page, mother.x, mother.y);
    return (await countPixels(page, 0xc24a68)) > 50;
  });
});
