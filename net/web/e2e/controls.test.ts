// The keys, the touch screen and the options, where a slip would cost a player something.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { cellsOf, serveCells } from "./cells.ts";
import { launchBrowser, PHONE, play, until, visit } from "./harness.ts";
import { watchToasts } from "./toasts.ts";

const browser = await launchBrowser();
after(() => browser.close());

async function overlap(page: Page, one: string, other: string): Promise<boolean> {
  const [a, b] = await Promise.all([one, other].map((selector) => page.locator(selector).first().boundingBox()));
  return !!a && !!b && a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
}

test("keys are bound or refused, a slip ends no life, and each tab's options are kept", async (t) => {
  const server = await serveCells(t, { PLAYER_MAX_CELLS: 8 });
  const page = await visit(t, browser, server.url);
  const other = await page.context().newPage();
  await other.goto(server.url);
  await other.getByRole("button", { name: "Options" }).click();
  await other.getByLabel("Short masses").check();
  await other.close();

  await page.getByRole("button", { name: "Options" }).click();
  const row = page.getByRole("button", { name: "Split max" });
  await row.click();
  await page.keyboard.press("ControlLeft");
  await page.getByText("The browser keeps that key.").waitFor();
  await page.keyboard.press("Escape");
  assert.equal(await row.locator("kbd").innerText(), "T");
  await row.click();
  await row.click({ button: "right" });
  await page.getByRole("button", { name: "Close" }).click();
  await play(page, "Ann");
  assert.equal(await page.evaluate(() => morula.preferences.flag("cells.shortMass")), true);

  server.command("mass Ann 5000");
  await until("she has grown", async () => (await cellsOf(page, "Ann"))[0]?.mass > 4000);
  const toasted = await watchToasts(page);
  await page.keyboard.press("KeyN");
  await toasted("Hold N: Respawn");
  await page.mouse.click(400, 300, { button: "right" });
  await until("she has split to the limit", async () => (await cellsOf(page, "Ann")).length === 8);

  // A line that was begun for the party does not go to everyone after a reload.
  await page.evaluate('morula.page.session.send({ party: "PALS" })');
  await page.locator(".channel").click();
  await page.keyboard.insertText("psst");
  await page.reload();
  await until("the line is back", async () => (await page.getByLabel("Say something").inputValue()) === "/p psst");
});

test("on the smallest phone, fingers zoom and keep their heading, and nothing covers the death card", async (t) => {
  const server = await serveCells(t, { MAP_HW: 8000, MAP_HH: 8000 });
  const page = await visit(t, browser, server.url, { ...PHONE, viewport: { width: 320, height: 450 } });
  await play(page, "Ann");
  const devtools = await page.context().newCDPSession(page);
  const drag = async (from: number[], to: number[]) => {
    const points = (xs: number[]) => xs.map((x, id) => ({ x, y: 200, id }));
    await devtools.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: points(from) });
    await devtools.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: points(to) });
    await page.evaluate(() => new Promise(requestAnimationFrame));
    await devtools.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
  };
  await drag([120, 160], [90, 190]);
  assert((await page.evaluate(() => morula.painter.camera.magnification)) > 1);

  await drag([140], [60]);
  await page.getByRole("button", { name: "Split", exact: true }).tap();
  const [one, two] = await until("the halves are apart", async () => {
    const cells = await cellsOf(page, "Ann");
    return cells.length === 2 && Math.hypot(cells[0].x - cells[1].x, cells[0].y - cells[1].y) > 250 ? cells : undefined;
  });
  assert(Math.abs(one.x - two.x) > 4 * Math.abs(one.y - two.y), "the split left the last heading");

  await page.evaluate('morula.page.session.send({ chat: "a line that takes the whole width" })');
  await page.locator(".lines > p", { hasText: "whole width" }).waitFor();
  const coversChat = () => {
    const [toast, chat] = [".toast", "section.chat"].map((it) => document.querySelector(it)?.getBoundingClientRect());
    return !toast || !chat || toast.bottom > chat.top;
  };
  for (const viewport of [
    { width: 667, height: 375 },
    { width: 320, height: 450 },
  ]) {
    await page.setViewportSize(viewport);
    await until("the chat is below a toast", async () => {
      await page.evaluate(() => morula.toast("A toast"));
      return !(await page.evaluate(coversChat));
    });
  }

  server.command("kill Ann");
  await page.locator(".death").getByRole("button", { name: "Chat" }).tap();
  await page.keyboard.insertText("so close");
  await page.keyboard.press("Enter");
  await page.evaluate(() => morula.toast("A toast"));
  assert(!(await overlap(page, ".death", ".toast")));
  assert.equal(await page.locator("section.chat").evaluate((chat) => getComputedStyle(chat).opacity), "0");
});
