import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFile } from "node:fs/promises";
import { after, type TestContext, test } from "node:test";
import type { Page } from "playwright-core";
import { PREVIEW_HEIGHT, PREVIEW_WIDTH } from "../src/replay/preview.ts";
import { decodeWithGo } from "../src/replay/testing/gifdump.ts";
import { ask, launchBrowser, play, serve, serverBinary, settings, until, visit } from "./harness.ts";
import { enterLobby } from "./match.ts";
import { watchToasts } from "./toasts.ts";

const browser = await launchBrowser();
after(() => browser.close());

function drop(page: Page, file: Buffer): Promise<boolean> {
  return page.evaluate((base64) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "a.gif"));
    return document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true, cancelable: true }));
  }, file.toString("base64"));
}

/** A player who is alive is asked first. A bot may have seen to it that she is not. */
async function dropAndConfirm(page: Page, file: Buffer): Promise<void> {
  await drop(page, file);
  const confirm = page.getByRole("dialog").getByRole("button", { name: "Open a replay" });
  await confirm.or(page.locator(".replay-toggle")).waitFor();
  if (await confirm.isVisible()) await confirm.click();
}

const cameraOf = (page: Page) =>
  page.evaluate(() => ({ x: morula.painter.camera.x, y: morula.painter.camera.y, shapes: morula.painter.drawn }));

for (const game of ["gems", "cells"]) {
  test(`a replay of ${game} is saved, is a GIF to Go, and plays back`, async (t) => {
    const { url } = await serve(t, "--mode", game, ...settings({ BOTS: 0 }));
    const page = await visit(t, browser, url);
    await play(page, "Ann");
    // Heading for the middle of the map, no wall is in the way.
    const start = await ask(page, ({ state }) => ({ ...state.view, timeMs: state.timeMs }));
    await page.mouse.move(330 - 200 * Math.sign(start.minX + start.maxX), 250);
    await until("she has gone some way, for two seconds or more", async () => {
      const now = await ask(page, ({ state }) => ({ ...state.view, timeMs: state.timeMs }));
      return now.timeMs > start.timeMs + 2000 && Math.abs(now.minX + now.maxX - start.minX - start.maxX) / 2 > 150;
    });
    await page.evaluate(async () => {
      for (let frame = 0; frame < 10; frame++) await new Promise(requestAnimationFrame);
    });
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("g")]);
    assert.match(download.suggestedFilename(), new RegExp(`^morula-${game}-\\d+\\.gif$`));
    const file = await readFile(await download.path());

    const secrets = await ask(page, ({ welcome }) => [welcome?.token, welcome?.guest]);
    for (const secret of secrets) assert.ok(secret && !file.includes(secret), "a replay holds no token");

    const frames = decodeWithGo(file);
    const last = frames[frames.length - 1].rgb;
    assert.equal(last.length, 3 * PREVIEW_WIDTH * PREVIEW_HEIGHT);
    assert.ok(new Set(last).size > 12 && !last.equals(frames[0].rgb), "the preview shows a game that moves");
    assert.equal(file[file.length - 5 - file.readUInt32LE(file.length - 4)], ";".charCodeAt(0));
    assert.match(`${execFileSync(serverBinary(), ["replay", await download.path()])}`, new RegExp(game));

    const plain = Buffer.from("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=", "base64");
    const altered = Buffer.from(file).fill(0x55, file.length - 40, file.length - 30);
    const toasted = await watchToasts(page);
    for (const [bad, words] of [
      [plain, "plain GIF"],
      [file.subarray(0, -100), "cut short"],
      [altered, "altered"],
    ] as const) {
      await drop(page, bad);
      await toasted(words);
    }
    assert.notEqual(
      await page.evaluate(() => morula.page.session.status),
      "closed",
      "a bad file does not end the game",
    );

    if (game === "gems") {
      await dropAndConfirm(page, file);
    } else {
      await page.evaluate(() => morula.routes.home());
      const [chooser] = await Promise.all([page.waitForEvent("filechooser"), page.getByLabel("Open a replay").click()]);
      await chooser.setFiles(await download.path());
    }
    const position = page.getByLabel("Position");
    await page.getByLabel("Speed").selectOption("4");
    const toggle = page.locator(".replay-toggle");
    await toggle.filter({ hasText: "Play" }).waitFor();
    assert.equal(await position.inputValue(), await position.getAttribute("max"), "it plays to the end");
    const end = await cameraOf(page);
    assert.ok(end.shapes > 20);

    await position.fill("500");
    await until("seeking moves the camera back", async () => {
      const { x, y } = await cameraOf(page);
      return Math.hypot(x - end.x, y - end.y) > 50;
    });
    assert.equal(await position.inputValue(), "500", "it stays paused");
    await toggle.click();
    await until("it plays on", async () => Number(await position.inputValue()) > 500);
  });
}

async function enterMatch(t: TestContext, game: string, startWith: string): Promise<Page> {
  const { url } = await serve(t, "--mode", game, ...settings({ COUNTDOWN: 0 }));
  const page = await enterLobby(t, browser, url, "Ann");
  await page.getByRole("button", { name: startWith }).click();
  await page.locator('.screen[data-life="alive"]').waitFor();
  return page;
}

const ENTRANCES: Record<string, (t: TestContext) => Promise<Page>> = {
  shooter: (t) => enterMatch(t, "shooter", "I'm ready"),
  asteroids: (t) => enterMatch(t, "asteroids", "Start"),
  async tanks(t) {
    const page = await visit(t, browser, (await serve(t, "--mode", "tanks")).url);
    await play(page, "Ann");
    return page;
  },
};

for (const [game, enter] of Object.entries(ENTRANCES)) {
  test(`a replay of ${game} plays back with its figures, and again from its start`, async (t) => {
    const page = await enter(t);
    const startMs = await ask(page, ({ state }) => state.timeMs);
    await page.keyboard.down("Space");
    await until("a second has passed", () => ask(page, ({ state }, ms) => state.timeMs > ms + 1000, startMs));
    await page.keyboard.up("Space");
    const [download] = await Promise.all([page.waitForEvent("download"), page.keyboard.press("g")]);
    assert.match(`${execFileSync(serverBinary(), ["replay", await download.path()])}`, new RegExp(game));

    await dropAndConfirm(page, await readFile(await download.path()));
    const toggle = page.locator(".replay-toggle");
    await toggle.filter({ hasText: "Play" }).waitFor();
    await page.getByLabel("Position").fill("0");
    await toggle.click();
    await until("it plays again", async () => Number(await page.getByLabel("Position").inputValue()) > 500);
    await page.locator(".replay .figures").getByText("Score").waitFor();
    assert.ok((await cameraOf(page)).shapes > 20);
  });
}
