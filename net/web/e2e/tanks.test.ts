import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { ask, launchBrowser, PHONE, play, pointAt, serve, settings, until, visit } from "./harness.ts";
import { playersOn, sees } from "./match.ts";

const browser = await launchBrowser();
after(() => browser.close());

const HALF_MAP = 360;

/** Returns where the radar has the other player. */
function rivalOnRadar(page: Page) {
  return ask(
    page,
    ({ minimap, player }, half) => {
      const dot = minimap.player.subarray(0, minimap.count).findIndex((id) => id !== player);
      return dot < 0 ? undefined : { x: minimap.x[dot] * half, y: minimap.y[dot] * half };
    },
    HALF_MAP,
  );
}

function bullets(page: Page): Promise<number> {
  return ask(page, ({ own }) => Math.floor(own.getFloat32(3 + 4 * 12, true)));
}

test("two players meet, and one destroys the other and scores", async (t) => {
  const map = { MAP_HW: HALF_MAP, MAP_HH: HALF_MAP, WALL_SHARE: 0, BOTS: 0 };
  const rules = settings({ ...map, BULLET_DAMAGE: 100, SHIELD_TIME: 0, RESPAWN_DELAY: 600_000 });
  const { url } = await serve(t, "--mode", "tanks", ...rules);
  const ann = await visit(t, browser, url);
  await play(ann, "Ann");
  const bo = await visit(t, browser, url);
  await play(bo, "Bo");

  const goal = await until("Bo is on the radar", () => rivalOnRadar(ann));
  await until("Ann has driven up to Bo", async () => {
    const { x, y } = await sees(ann, "Ann");
    const met = (await playersOn(ann)).length === 2;
    const leans = { KeyW: y - goal.y, KeyS: goal.y - y, KeyA: x - goal.x, KeyD: goal.x - x };
    for (const [key, lean] of Object.entries(leans)) await ann.keyboard[lean > 60 && !met ? "down" : "up"](key);
    return met;
  });
  await until("Ann has scored", async () => {
    // The pointer stays near the tank, and so off the chat.
    const { x, y } = await sees(ann, "Ann");
    const angle = Math.atan2(goal.y - y, goal.x - x);
    await pointAt(ann, x + 50 * Math.cos(angle), y + 50 * Math.sin(angle));
    await ann.mouse.down();
    await ann.mouse.up();
    return ask(ann, ({ board, player }) => board.player[0] === player && board.score[0] === 1);
  });
  await bo.getByText("Ann got you.").waitFor();
});

test("the server sends what the screen shows, follows a resize, and caps it", async (t) => {
  const { url } = await serve(t, "--mode", "tanks", ...settings({ BOTS: 0, VIEW_MAX_HEIGHT: 800 }));
  const page = await visit(t, browser, url, { viewport: { width: 1120, height: 480 }, deviceScaleFactor: 0.25 });
  await play(page, "Ann");
  const viewIs = (width: number, height: number) =>
    until(`the view is ${width} by ${height}`, async () => {
      const view = await ask(page, ({ state }) => ({ ...state.view }));
      const margins = 128;
      return Math.hypot(view.maxX - view.minX - margins - width, view.maxY - view.minY - margins - height) < 1;
    });
  await viewIs(1120, 480);
  await page.setViewportSize({ width: 640, height: 1200 });
  await viewIs(640, 800);
});

test("on a touch screen the left thumb drives, and the right one aims and fires", async (t) => {
  const { url } = await serve(t, "--mode", "tanks", ...settings({ BOTS: 0, WALL_SHARE: 0, AMMO_REFILL: 60_000 }));
  const page = await visit(t, browser, url, PHONE);
  await play(page, "Ann");
  const start = await sees(page, "Ann");
  const inward = start.y > 0 ? -1 : 1;
  const screen = await page.context().newCDPSession(page);
  const thumbs = (lean: number) => [
    { id: 0, x: 100, y: 400 + inward * lean },
    { id: 1, x: 300 - lean, y: 400 },
  ];
  await screen.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: thumbs(0) });
  await screen.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: thumbs(70) });
  await until("the tank has driven, with its turret to the left", async () => {
    const { y, extra } = await sees(page, "Ann");
    return (y - start.y) * inward > 100 && ((extra >> 12) & 0xfff) === 0x800;
  });
  await until("all six bullets are fired", async () => (await bullets(page)) === 0);
});

test("a click fires even over the figures and the scoreboard", async (t) => {
  const { url } = await serve(t, "--mode", "tanks", ...settings({ BOTS: 0, AMMO_REFILL: 60_000, AMMO_LIMIT: 100 }));
  const page = await visit(t, browser, url);
  await play(page, "Ann");
  for (const plate of [".figures", ".leaderboard"]) {
    const before = await bullets(page);
    const { x, y } = await until(`${plate} is shown`, () => page.locator(plate).boundingBox());
    await until(`a click on ${plate} fires`, async () => {
      await page.mouse.click(x + 30, y + 30);
      return (await bullets(page)) < before - 1;
    });
  }
});
