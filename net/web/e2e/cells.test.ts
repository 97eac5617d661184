import assert from "node:assert/strict";
import { after, test } from "node:test";
import { colorOf } from "../src/draw/color.ts";
import { Kind, readOwn } from "../src/games/cells/protocol.ts";
import { cellsOf, entities, firstCellOf, serveCells } from "./cells.ts";
import { ask, countPixels, launchBrowser, PHONE, play, pointAt, until, visit } from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

test("a player joins, moves, eats, splits, feeds and sees a second player", async (t) => {
  const { url } = await serveCells(t, { PELLET_COUNT: 150, PELLET_SIZE: 15, EAT_MULT: 10 });
  const ann = await visit(t, browser, url);
  await play(ann, "Ann");
  const start = await firstCellOf(ann, "Ann");
  const color = colorOf(await ask(ann, (mirror) => mirror.player));
  await until("her cell is painted", async () => (await countPixels(ann, color)) > 500);

  const goalX = start.x > 0 ? start.x - 700 : start.x + 700;
  await until("she has moved to where she points", async () => {
    await pointAt(ann, goalX, start.y);
    return Math.abs((await firstCellOf(ann, "Ann")).x - goalX) < 200;
  });

  await until("she has eaten", async () => {
    const cell = await firstCellOf(ann, "Ann");
    const far = (pellet: typeof cell) => Math.hypot(pellet.x - cell.x, pellet.y - cell.y);
    const pellets = (await entities(ann)).filter(({ kind, x, y }) => kind === Kind.pellet && Math.hypot(x, y) < 1300);
    const [nearest] = pellets.sort((a, b) => far(a) - far(b));
    if (nearest) await pointAt(ann, nearest.x, nearest.y);
    return cell.mass > start.mass + 6;
  });

  await ann.keyboard.press("Space");
  await until("she has split", async () => (await cellsOf(ann, "Ann")).length === 2);
  await until("she has fed", async () => {
    await ann.keyboard.press("w");
    const all = await entities(ann);
    const mass = all.reduce((sum, entity) => sum + (entity.name === "Ann" ? entity.mass : 0), 0);
    return all.some(({ kind }) => kind === Kind.ejected) || mass < start.mass;
  });

  const bob = await visit(t, browser, ann.url());
  await play(bob, "Bob");
  await firstCellOf(ann, "Bob");
  await until("he sees both of her cells", async () => (await cellsOf(bob, "Ann")).length === 2);
  await ann.locator(".leaderboard").getByText("Bob").waitFor();
  await bob.keyboard.press("Escape");
  await bob.getByRole("button", { name: "Leave" }).click();
  await bob.getByText("Playing now: 1").waitFor();
});

test("one who is eaten sees statistics, watches the eater, and plays again by a click or at once", async (t) => {
  const { url } = await serveCells(t, {
    PLAYER_SPAWN_SIZE: 300,
    PLAYER_SPLIT_BOOST: 100,
    PLAYER_SPEED: 4,
    DUAL_ENABLED: false,
  });
  const ann = await visit(t, browser, url);
  await play(ann, "Ann");
  const bob = await visit(t, browser, ann.url());
  await play(bob, "Bob");
  await bob.keyboard.press("Space");
  const hunt = async () => {
    await pointAt(bob, 0, 0);
    const [prey] = await cellsOf(ann, "Bob");
    if (prey) await pointAt(ann, prey.x, prey.y);
  };
  await until("Ann has eaten both of his halves", async () => {
    await hunt();
    return bob.getByText("Ann got you.").isVisible();
  });
  assert.match(await bob.locator(".summary").innerText(), /Peak mass\s+(899|900)\s+Time alive\s+\d+:\d\d\s+Kills\s+0/);

  await bob.locator(".death .primary:focus").waitFor();
  await Promise.all([bob.waitForEvent("download"), bob.keyboard.press("g")]);

  await bob.getByRole("button", { name: "Options" }).click();
  await bob.getByLabel("Respawn at once").check();
  await bob.getByRole("button", { name: "Close" }).click();
  await bob.getByRole("button", { name: "Spectate" }).click();
  await bob.getByText("Watching Ann").waitFor();
  await bob.getByRole("button", { name: "Play", exact: true }).click();
  await bob.locator('.screen[data-life="alive"]').waitFor();

  await bob.evaluate(() => {
    const lives: string[] = [];
    Object.assign(globalThis, { lives });
    morula.page.play?.screen.onStatus.add(({ life }) => life !== lives.at(-1) && lives.push(life));
  });
  await until("he has been eaten again, and is back with no click", async () => {
    await hunt();
    return /dead.*alive/.test(await bob.evaluate<string>("lives.join()"));
  });
});

test("a player splits many times with one key, and locks a line", async (t) => {
  const page = await visit(t, browser, (await serveCells(t, { PLAYER_SPAWN_SIZE: 400, PLAYER_SPEED: 0 })).url);
  await play(page, "Ann");
  // A line needs an aim apart from the cell, and a wall would end it.
  await page.mouse.move(200, 150);
  await page.evaluate(() => new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve))));
  await page.keyboard.press("f");
  const own = async () => {
    const bytes = await ask(page, ({ own, state }) =>
      Array.from({ length: state.ownLength }, (_, at) => own.getUint8(at)),
    );
    return readOwn(new DataView(Uint8Array.from(bytes).buffer), 0);
  };
  await until("the line is locked", async () => (await own()).lock);
  await page.keyboard.press("f");
  await until("the line is free", async () => !(await own()).lock);
  await page.keyboard.press("e");
  await until("she has split three times", async () => (await cellsOf(page, "Ann")).length === 8);
});

test("a newcomer watches a player of their choice", async (t) => {
  const page = await visit(
    t,
    browser,
    `${(await serveCells(t, { BOTS: 3, BOT_SPAWN_SIZE: 50, EAT_MULT: 10 })).url}#room=ffa`,
  );
  await page.getByRole("button", { name: "Spectate" }).click();
  await page.locator(".leaderboard bdi").nth(2).waitFor();
  for (const name of await page.locator(".leaderboard bdi").allInnerTexts()) {
    // The rows may change places under the click.
    await until(`${name} is watched`, async () => {
      await page.locator(".leaderboard").getByText(name, { exact: true }).click();
      return page.getByText(`Watching ${name}`).isVisible();
    });
  }
});

test("a rebound key lasts across a reload, and a player steers two halves", async (t) => {
  const page = await visit(t, browser, (await serveCells(t)).url);
  await page.locator(".game").waitFor();
  await page.getByRole("button", { name: "Options" }).click();
  await page.getByRole("button", { name: "Switch half" }).click();
  await page.keyboard.press("x");
  await page.getByRole("button", { name: "Switch half X" }).waitFor();
  await page.reload();
  await play(page, "Ann");
  await page.keyboard.press("x");
  await until("the second half is there", async () =>
    (await cellsOf(page, "Ann")).some(({ kind }) => kind === Kind.secondHalf),
  );
});

test("a phone has a stick and buttons, and all of it fits", async (t) => {
  const page = await visit(t, browser, (await serveCells(t)).url, PHONE);
  await page.locator(".game").waitFor();
  assert(
    await page.locator(".front").evaluate((front) => front.scrollWidth <= innerWidth),
    "the front page is too wide",
  );
  await play(page, "Ann");
  await page.locator(".leaderboard").getByText("Ann").waitFor();

  const parts = ".tools > *, .figures, .leaderboard, .minimap, .touch-buttons > *";
  const boxes = await page
    .locator(parts)
    .evaluateAll((all) => all.map((part) => part.getBoundingClientRect().toJSON()));
  for (const [index, box] of boxes.entries()) {
    const { width, height } = PHONE.viewport;
    assert(
      box.width >= 40 && box.left >= 0 && box.top >= 0 && box.right <= width && box.bottom <= height,
      JSON.stringify(box),
    );
    const isButton = index >= 5; // These are round, so their boxes may meet at the corners.
    for (const other of boxes.slice(0, isButton ? 5 : index)) {
      const apart =
        box.left >= other.right || other.left >= box.right || box.top >= other.bottom || other.top >= box.bottom;
      assert(apart, `${JSON.stringify(box)} overlaps ${JSON.stringify(other)}`);
    }
  }

  const start = await firstCellOf(page, "Ann");
  const way = start.x > 0 ? -1 : 1;
  const touch = await page.context().newCDPSession(page);
  await touch.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: [{ x: 190, y: 450 }] });
  await touch.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: [{ x: 190 + 80 * way, y: 450 }] });
  await until("the stick has moved her", async () => ((await firstCellOf(page, "Ann")).x - start.x) * way > 400);
  await touch.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  await page.getByRole("button", { name: "Split", exact: true }).tap();
  await until("she has split", async () => (await cellsOf(page, "Ann")).length === 2);
});
