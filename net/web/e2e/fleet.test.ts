// Leaderboards on one server, and a whole fleet on a real nats-server.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { createInterface } from "node:readline";
import { after, type TestContext, test } from "node:test";
import { promisify } from "node:util";
import type { Page } from "playwright-core";
import {
  ask,
  comeBack,
  fixedPort,
  launchBrowser,
  play,
  pointAt,
  serve,
  serverBinary,
  settings,
  startServer,
  temporaryFolder,
  until,
  visit,
} from "./harness.ts";
import { watchToasts } from "./toasts.ts";

const browser = await launchBrowser();
after(() => browser.close());

const natsServer = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "nats-server"))
  .find((path) => existsSync(path));

async function startNATS(t: TestContext): Promise<{ url: string; kill(): void }> {
  assert(natsServer, "nats-server is not installed");
  const nats = spawn(natsServer, [
    "--addr",
    "127.0.0.1",
    "--port",
    "-1",
    "--jetstream",
    "--store_dir",
    temporaryFolder(),
  ]);
  const exited = once(nats, "close");
  t.after(() => nats.kill("SIGKILL") && exited);
  for await (const line of createInterface(nats.stderr)) {
    const address = /client connections on (\S+)/.exec(line)?.[1];
    if (!address) continue;
    nats.stderr.resume();
    return { url: `nats://${address}`, kill: () => nats.kill("SIGKILL") };
  }
  throw new Error("nats-server did not start");
}

const roomOf = (page: Page) => ask(page, ({ welcome }) => welcome?.room.name ?? "").catch(() => "");

/** Spares the test the seconds for which a page waits for a dead server to restart. */
async function skipGrace(page: Page): Promise<void> {
  await until("the page has lost its server", () => page.evaluate(() => morula.page.session.status === "resuming"));
  await page.evaluate("morula.page.session.reconnector.beganMs -= 4000");
}

/** A small map is thick with pellets. */
const RICH_WORLD = settings({ BOTS: 0, MAP_HW: 2000, MAP_HH: 2000, PELLET_COUNT: 2000, VIRUS_COUNT: 0 });

/** Plays until the life has gained something, without which it is not recorded. */
async function playAndGrow(page: Page, name: string): Promise<void> {
  await play(page, name);
  const score = () => ask(page, ({ board, player }) => (board.player[0] === player ? board.score[0] : 0));
  const first = await until(`${name} leads the board`, score);
  await until(`${name} has grown`, async () => {
    await pointAt(page, 1000 * Math.cos(Date.now() / 1000), 1000 * Math.sin(Date.now() / 1000));
    return (await score()) > first + 10;
  });
}

async function openLeaderboard(page: Page): Promise<void> {
  await page.evaluate(() => morula.routes.home());
  await page.getByRole("button", { name: "Leaderboards" }).click();
}

test("a score is shown as saved, and is the same guest's on the leaderboard after a crash", async (t) => {
  const flags = ["--mode", "ffa", ...RICH_WORLD, "--set", "PLAYER_SPAWN_SIZE=350", "--data", temporaryFolder()];
  const first = await serve(t, ...flags);
  const page = await visit(t, browser, `${first.url}#leaderboard`);
  await page.getByText("No scores yet").waitFor();
  await page.evaluate(() => morula.routes.home());
  await playAndGrow(page, "<i>Ann");
  first.command("kill <i>Ann");
  await page.getByText(/Your score of \d,\d+ is saved/).waitFor();
  first.kill();
  await first.stop();

  await startServer(t, serverBinary(), "serve", "--listen", new URL(first.url).host, "--admin", "off", ...flags);
  await page.goto(`${first.url}?again#leaderboard`);
  await page.getByRole("button", { name: "This week" }).click();
  assert.match(await page.locator("tr.own").innerText(), /^1\s+<i>Ann\s+\d,\d+\s+1$/);
});

const skip = !natsServer && !process.env.CI && "nats-server is not installed";

test("a player goes through a gateway, and to another server when theirs is killed or stops", { skip }, async (t) => {
  const broker = await startNATS(t);
  const nats = ["--nats", broker.url];
  const flags = [...RICH_WORLD, ..."--mode ffa --mode mega --work-bits 8 --origin https://example.com".split(" ")];
  const member = async (region: string, ...more: string[]) =>
    serve(t, ...flags, ...nats, ...(await fixedPort()), "--data", temporaryFolder(), "--region", region, ...more);
  const [eu, us] = await Promise.all([member("eu"), member("us", "--drain", "60s")]);
  const gatewayFlags = ["--listen", "127.0.0.1:0", "--cache", temporaryFolder(), ...nats];
  const { url } = await startServer(t, serverBinary(), "gateway", ...gatewayFlags);
  await until(
    "both servers are listed",
    async () => (await (await fetch(`${url}api/rooms`)).json()).rooms.length === 4,
  );

  const page = await visit(t, browser, url);
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(new URL(socket.url()).host));
  await page.getByLabel("Region").selectOption("eu");
  await until("each kind of room is offered once", async () => (await page.locator("button.room").count()) === 2);
  await playAndGrow(page, "Ann");
  const before = await roomOf(page);
  assert.deepEqual(sockets.slice(0, 2), [new URL(url).host, new URL(eu.url).host]);
  assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("room"), before);
  eu.command("kill Ann");
  await until(
    "the gateway has the score",
    async () => (await (await fetch(`${url}api/leaderboard`)).json()).scores.length,
  );

  const toasted = await watchToasts(page);
  eu.kill();
  await skipGrace(page);
  await until("Ann is in another server's room", async () => ![before, ""].includes(await roomOf(page)));
  assert.match(await roomOf(page), /^ffa@/);
  await toasted("you have joined afresh");
  await playAndGrow(page, "Anne");
  await openLeaderboard(page);
  await until("both lives are one guest's", async () =>
    /Anne\s+\S+\s+2$/.test(await page.locator("tr.own").innerText()),
  );

  const load = ["load", "--url", url, "--players", "6", "--duration", "500ms", "--json"];
  const { connected, dropped } = JSON.parse((await promisify(execFile)(serverBinary(), load)).stdout);
  assert.deepEqual({ connected, dropped }, { connected: 6, dropped: 0 });

  // A server that stops hands its room to another, and she follows it.
  await page.evaluate(() => morula.routes.home());
  await play(page, "Ann");
  const listed = async (region: string) => {
    const server = await member(region);
    await until(`${region} is listed`, async () => (await (await fetch(`${url}api/rooms`)).text()).includes(region));
    return server;
  };
  const asia = await listed("asia");
  const world = await page.evaluateHandle(() => morula.page.play);
  await comeBack([page], () => us.stop());
  assert.equal(sockets.at(-1), new URL(asia.url).host);
  const continued = await world.evaluate((play) => play === morula.page.play && morula.page.session.mirror.continued);
  assert(continued, `she did not keep her world:\n${us.log()}\n${asia.log()}`);
  await comeBack([page], () => page.reload());
  await page.locator('.screen[data-life="alive"]').waitFor();

  // With NATS down too, the gateway has to find out for itself.
  const moved = await roomOf(page);
  await listed("africa");
  broker.kill();
  asia.kill();
  await skipGrace(page);
  await until("Ann is in the last server's room", async () => ![moved, ""].includes(await roomOf(page)));
});
