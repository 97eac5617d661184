// Runs the real server and a real Chromium on loopback, for every game's browser tests.
import assert from "node:assert/strict";
import { type ChildProcessWithoutNullStreams, execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, rmSync } from "node:fs";
import { type AddressInfo, createServer } from "node:net";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import type { TestContext } from "node:test";
import { fileURLToPath } from "node:url";
import { type Browser, type BrowserContextOptions, chromium, type Page } from "playwright-core";
import type { Mirror } from "../src/netcode/index.ts";
import type { App } from "../src/shell/app.ts";
import type { RoomPage } from "../src/shell/room.ts";

/** Waits end on a condition. This only bounds them, and allows for software rendering on a busy machine. */
const TIMEOUT_MS = Number(process.env.E2E_TIMEOUT_MS ?? 90_000);
/** Software rendering takes all the CPU that it can get, so pages have few frames, of few pixels. */
const FRAME_PAUSE_MS = 60;
export const SMALL = { viewport: { width: 660, height: 500 }, deviceScaleFactor: 0.5 };
export const PHONE = { viewport: { width: 390, height: 760 }, deviceScaleFactor: 0.5, isMobile: true, hasTouch: true };

declare global {
  /** The client, inside a page. */
  const morula: App & { page: RoomPage };
}

/** Starts a Chromium: the one that CHROMIUM names, or else one on the PATH. The headless shell is much the lightest. */
export function launchBrowser(...flags: string[]): Promise<Browser> {
  const names = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM ?? candidates.find((path) => existsSync(path));
  assert(executablePath, "no Chromium is on the PATH: install one, or set CHROMIUM");
  return chromium.launch({
    executablePath,
    // Only WebGL goes through the emulated GPU. The rest of the page is quicker without it.
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-gpu-compositing", ...flags],
  });
}

/** The root of the Go module. */
export const CHECKOUT = fileURLToPath(new URL("../../..", import.meta.url));

const scratch = mkdtempSync(join(tmpdir(), "morula-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));

/** Makes a folder that lasts as long as this process. */
export function temporaryFolder(): string {
  return mkdtempSync(join(scratch, "folder-"));
}

let binary = process.env.MORULA;

/** Returns the server's binary: the one that MORULA names, or else one built from this checkout. */
export function serverBinary(): string {
  if (binary) return binary;
  // Go leaves a binary alone if it is up to date, so of all the test files only the first waits for the linker.
  const path = join(CHECKOUT, "out", "e2e", "morula");
  execFileSync("go", ["build", "-o", path, "./cmd/morula"], { cwd: CHECKOUT });
  binary = path;
  return path;
}

/** Runs "morula serve" with these arguments until the test ends. */
export function serve(test: Pick<TestContext, "after">, ...args: string[]) {
  // With no time to drain, a match that is still on does not hold up the end of the test.
  const defaults = ["--listen", "127.0.0.1:0", "--admin", "off", "--drain", "0s"];
  return startServer(test, serverBinary(), "serve", ...defaults, ...args);
}

/** Returns the arguments for a port that is free now. Only a server with a port of its own saves its rooms. */
export async function fixedPort(): Promise<string[]> {
  const listener = createServer().listen(0, "127.0.0.1");
  await once(listener, "listening");
  const { port } = listener.address() as AddressInfo;
  await once(listener.close(), "close");
  return ["--listen", `127.0.0.1:${port}`];
}

/** Runs a program until the test ends, and waits for it to print its address. */
export async function startServer(test: Pick<TestContext, "after">, program: string, ...args: string[]) {
  // With a home folder of its own, it shares no data with another test, or with the user.
  const firstHome = temporaryFolder();
  let server: ChildProcessWithoutNullStreams;
  let exited: Promise<unknown>;
  let log = "";
  const start = async (home: string) => {
    server = spawn(program, args, { env: { ...process.env, MORULA_HOME: home } });
    exited = once(server, "close");
    server.stderr.on("data", (text) => {
      log += text;
    });
    for await (const line of createInterface(server.stdout)) {
      const url = /http:\/\/\S+/.exec(line)?.[0];
      if (url) return new URL(url).href;
    }
    await exited;
    throw new Error(`the server did not start: ${log}`);
  };
  const stop = async (signal: NodeJS.Signals = "SIGTERM") => {
    server.kill(signal);
    await exited;
  };
  test.after(() => stop());
  const url = await start(firstHome);
  return {
    url,
    stop,
    kill: (signal: NodeJS.Signals = "SIGKILL") => server.kill(signal),
    /** Starts it again once it has stopped. With another home, it finds none of its data. */
    startAgain: (home = firstHome) => start(home),
    command: (line: string) => server.stdin.write(`${line}\n`),
    log: () => log,
  };
}

/** Turns settings into the arguments that set them. */
export function settings(values: Record<string, number | boolean | string>): string[] {
  return Object.entries(values).flatMap(([key, value]) => ["--set", `${key}=${value}`]);
}

interface VisitOptions extends BrowserContextOptions {
  framePauseMs?: number;
  /** Has never been asked for a name, so that a room's link asks for one first. */
  fresh?: boolean;
}

/** Opens a page as a new visitor. Any error in it, a breach of the Content-Security-Policy included, fails the test. */
export async function visit(
  test: Pick<TestContext, "after">,
  browser: Browser,
  url: string,
  { framePauseMs = FRAME_PAUSE_MS, fresh = false, ...options }: VisitOptions = SMALL,
) {
  const context = await browser.newContext({ locale: "en", reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(TIMEOUT_MS);
  const page = await context.newPage();
  // tsx wraps named functions in __name, and those that are sent to a page take the call along.
  await page.addInitScript("globalThis.__name = (value) => value");
  if (framePauseMs > 0) await page.addInitScript(`(${slowFrames})(${framePauseMs})`);
  if (!fresh) await page.addInitScript(`try { localStorage["morula.preference.name"] ??= '""'; } catch {}`);
  const errors: string[] = [];
  page.on("pageerror", (error) => errors.push(error.stack ?? error.message));
  page.on(
    "console",
    (message) =>
      /Content.Security.Policy|GL_INVALID|WebGL: INVALID/.test(message.text()) && errors.push(message.text()),
  );
  test.after(async () => {
    await context.close();
    assert.deepEqual(errors, []);
  });
  await page.goto(url);
  return page;
}

/** Runs in a page, and leaves a pause after each animation frame. Callbacks keep their order within a frame. */
function slowFrames(pauseMs: number): void {
  const request = requestAnimationFrame;
  const waiting = new Map<number, FrameRequestCallback>();
  let lastId = 0;
  let scheduled = false;
  const run = (nowMs: number) => {
    scheduled = false;
    for (const [id, callback] of [...waiting]) if (waiting.delete(id)) callback(nowMs);
  };
  window.cancelAnimationFrame = (id) => waiting.delete(id);
  window.requestAnimationFrame = (callback) => {
    if (!scheduled) setTimeout(() => request(run), pauseMs);
    scheduled = true;
    waiting.set(++lastId, callback);
    return lastId;
  };
}

/** Gives a name on the front page or a room's card, presses Play, and waits to be alive. */
export async function play(page: Page, name: string): Promise<void> {
  await page.getByLabel("Your name").fill(name);
  await page.getByLabel("Your name").press("Enter");
  await page.locator('.screen[data-life="alive"]').waitFor();
}

/** Runs a function in the page on the client's copy of the room. It can use nothing but its arguments. */
export function ask<Result, Argument = undefined>(
  page: Page,
  question: (mirror: Mirror, argument: Argument) => Result,
  argument?: Argument,
): Promise<Result> {
  return page.evaluate(`(${question})(morula.page.session.mirror, ${JSON.stringify(argument)})`);
}

/** Repeats a step until it returns something truthy, and returns that. */
export async function until<Result>(what: string, step: () => Promise<Result>): Promise<NonNullable<Result>> {
  for (const deadlineMs = Date.now() + TIMEOUT_MS; Date.now() < deadlineMs; ) {
    const result = await step();
    if (result) return result;
    await new Promise((resolve) => setTimeout(resolve, 50));
  }
  throw new Error(`gave up waiting until ${what}`);
}

/** Does something that ends some pages' connections, and waits until each has been welcomed again. */
export async function comeBack(pages: Page[], from: () => unknown): Promise<void> {
  // A page that is loading cannot answer.
  const tokenOf = (page: Page) => ask(page, ({ welcome }) => welcome?.token).catch(() => undefined);
  const tokens = await Promise.all(pages.map(tokenOf));
  await from();
  for (const [i, page] of pages.entries()) {
    await until("a page is welcomed again", async () => ![tokens[i], undefined].includes(await tokenOf(page)));
  }
}

/** Puts the mouse over a point of the world, or as far toward it as the screen's middle part reaches. */
export async function pointAt(page: Page, x: number, y: number): Promise<void> {
  const camera = await page.evaluate(() => ({ ...morula.painter.camera }));
  const dx = (x - camera.x) * camera.zoom;
  const dy = (y - camera.y) * camera.zoom;
  const part = Math.min(1, (0.4 * Math.min(camera.width, camera.height)) / Math.hypot(dx, dy));
  await page.mouse.move(camera.width / 2 + dx * part, camera.height / 2 + dy * part);
}

/** Measures how much of the next frame is close to a colour, in CSS pixels. */
export function countPixels(page: Page, color: number): Promise<number> {
  return page.evaluate(async (color) => {
    // A frame can be read only before it is shown, and the game's own callback runs ahead of this one.
    await new Promise(requestAnimationFrame);
    const { canvas } = morula.painter;
    const pen = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d") as OffscreenCanvasRenderingContext2D;
    pen.drawImage(canvas, 0, 0);
    const { data } = pen.getImageData(0, 0, canvas.width, canvas.height);
    let count = 0;
    for (let at = 0; at < data.length; at += 4) {
      if ([16, 8, 0].every((shift, i) => Math.abs(data[at + i] - ((color >> shift) & 255)) < 24)) count++;
    }
    return count * (innerWidth / canvas.width) ** 2;
  }, color);
}
