// A player keeps their place through a reload, a drop, an upgrade and a crash. The cases share one server and page.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { layCable } from "./cable.ts";
import { cellsOf, firstCellOf, serveCells } from "./cells.ts";
import { ask, CHECKOUT, comeBack, fixedPort, launchBrowser, play, temporaryFolder, until, visit } from "./harness.ts";
import { watchToasts } from "./toasts.ts";

const browser = await launchBrowser();
after(() => browser.close());

const seatOf = (page: Page) => ask(page, ({ welcome, player }) => ({ member: welcome?.member, player }));
const alive = (page: Page) => page.locator('.screen[data-life="alive"]').waitFor();

test("a player keeps their cells", async (t) => {
  const server = await serveCells(t, { PLAYER_SPEED: 0, SOCKET_RECONNECT: 600_000 }, ...(await fixedPort()));
  const cable = await layCable(t, server.url);
  const ann = await visit(t, browser, cable.url);
  const field = ann.getByLabel("Say something");
  const players = async () => (await (await fetch(`${server.url}api/rooms`)).json()).rooms[0].players;
  await play(ann, "Ann");
  await ann.mouse.move(200, 150);
  await ann.keyboard.press("Space");
  await until("she has split", async () => (await cellsOf(ann, "Ann")).length === 2);
  const seat = await seatOf(ann);
  const hasHerCells = async () => {
    // The page goes on drawing the old world until a state comes.
    await ann.evaluate(() => new Promise<void>((resolve) => morula.page.session.mirror.onState.add(resolve)));
    await ann.evaluate(() => new Promise(requestAnimationFrame));
    await alive(ann);
    await firstCellOf(ann, "Ann");
    const masses = (await cellsOf(ann, "Ann")).map(({ mass }) => Math.round(mass / 10) * 10);
    assert.deepEqual([await seatOf(ann), masses], [seat, [200, 200]]);
  };

  await t.test("through a reload, with the line that they were typing", async () => {
    await field.fill("be right");
    await comeBack([ann], () => ann.reload());
    await hasHerCells();
    await ann.keyboard.type(" back");
    await ann.keyboard.press("Enter");
    await ann.locator(".chat p", { hasText: "Ann: be right back" }).waitFor();
  });

  await t.test("when the tab is duplicated, whose own seat is freed when it goes elsewhere", async () => {
    // A window that a page opens gets a copy of its session storage, as a duplicated tab does.
    const [twin] = await Promise.all([ann.waitForEvent("popup"), ann.evaluate(() => void open(location.href))]);
    await twin.locator(".menu.card").waitFor();
    assert.equal(await players(), 2);
    await twin.getByRole("button", { name: "Spectate" }).click();
    await twin.getByText("Watching Ann").waitFor();
    await twin.reload();
    await twin.getByText("Watching Ann").waitFor();
    await twin.goto(`${cable.url}?elsewhere`);
    await until("the twin's seat is free", async () => (await players()) === 1);
    await twin.close();
    await hasHerCells();
  });

  await t.test("through a drop, which loses presses and nothing else", async () => {
    const shown = await ann.evaluateHandle(() => [morula.page.play, document.querySelector(".chat p")] as const);
    await comeBack([ann], async () => {
      cable.cut();
      await ann.getByText("The connection dropped.").waitFor();
      for (const key of ["Space", "Space", "Enter", "h", "i", "Enter", "Enter", "a"]) await ann.keyboard.press(key);
      await ann.locator(".unsent").getByText("hi").waitFor();
      cable.mend();
    });
    await ann.keyboard.type("nn");
    await ann.locator(".chat p", { hasText: "Ann: hi" }).waitFor();
    assert.equal(await field.inputValue(), "ann");
    assert(await shown.evaluate(([play, line]) => play === morula.page.play && line?.isConnected));
    await hasHerCells();
  });

  await t.test("through an upgrade", async (t) => {
    const gap = await ann.evaluateHandle(() => {
      const gap = { lastMs: performance.now(), longestMs: 0 };
      morula.page.session.mirror.onState.add(() => {
        gap.longestMs = Math.max(gap.longestMs, performance.now() - gap.lastMs);
        gap.lastMs = performance.now();
      });
      return gap;
    });
    await comeBack([ann], () => server.kill("SIGUSR2"));
    await hasHerCells();
    t.diagnostic(`the longest gap between states was ${Math.round((await gap.jsonValue()).longestMs)} ms`);
  });

  await t.test("through kill -9, and the reload that a new client brings", async () => {
    await server.stop("SIGKILL");
    await ann.getByText("The connection dropped.").waitFor();
    const body = `${readFileSync(join(CHECKOUT, "net/web/dist/page/style.css"))}html { --release: next }`;
    await ann.route("**/style.css", (route) => route.fulfill({ body, contentType: "text/css" }));
    await Promise.all([ann.waitForEvent("load"), server.startAgain()]);
    await hasHerCells();
    assert.equal(await ann.evaluate(() => getComputedStyle(document.body).getPropertyValue("--release")), "next");
    assert.equal(await field.inputValue(), "ann");
    await ann.locator(".chat p", { hasText: "Ann: hi" }).waitFor();
  });

  await t.test("but joins afresh, and is told so, if the server has lost its data", async () => {
    await server.stop();
    await ann.getByText("The server is restarting.").waitFor();
    const toasted = await watchToasts(ann);
    await server.startAgain(temporaryFolder());
    await toasted("you have joined afresh");
    assert.equal(await field.inputValue(), "ann");
    await ann.keyboard.press("Escape"); // On a small screen, the card gives way to the chat.
    await ann.locator(".menu.card").waitFor();
  });
});
