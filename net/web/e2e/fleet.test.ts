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
  launchBrowser,
  play,
  serve,
  serverBinary,
  startServer,
  temporaryFolder,
  until,
  visit,
} from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

const natsServer = [...(process.env.PATH ?? "").split(delimiter), "/usr/sbin"]
  .map((folder) => join(folder, "nats-server"))
  .find((path) => existsSync(path));

async function startNATS(t: TestContext): Promise<string> {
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
    return `nats://${address}`;
  }
  throw new Error("nats-server did not start");
}

const roomOf = (page: Page) => ask(page, ({ welcome }) => welcome?.room.name ?? "").catch(() => "");

async function openLeaderboard(page: Page): Promise<void> {
  await page.evaluate(() => morula.routes.home());
  await page.getByRole("button", { name: "Leaderboards" }).click();
}

test("a score is shown as saved, and is the same guest's on the leaderboard after a crash", async (t) => {
  const flags = ["--mode", "ffa", "--set", "BOTS=0", "--set", "PLAYER_SPAWN_SIZE=350", "--data", temporaryFolder()];
  const first = await serve(t, ...flags);
  const page = await visit(t, browser, `${first.url}#leaderboard`);
  await page.getByText("No scores yet").waitFor();
  await page.evaluate(() => morula.routes.home());
  await play(page, "<i>Ann");
  await until("Ann leads the board", () =>
    ask(page, ({ board, player }) => board.player[0] === player && board.score[0] > 1200),
  );
  first.command("kill <i>Ann");
  await page.getByText(/Your score of 1,\d+ is saved/).waitFor();
  first.kill();
  await first.stop();

  await startServer(t, serverBinary(), "serve", "--listen", new URL(first.url).host, "--admin", "off", ...flags);
  await page.goto(`${first.url}?again#leaderboard`);
  await page.getByRole("button", { name: "This week" }).click();
  assert.match(await page.locator("tr.own").innerText(), /^1\s+<i>Ann\s+1,\d+\s+1$/);
});

const skip = !natsServer && !process.env.CI && "nats-server is not installed";

test("a player goes through a gateway, and to another server when theirs is killed", { skip }, async (t) => {
  const nats = ["--nats", await startNATS(t)];
  const flags = "--mode ffa --mode mega --set BOTS=0 --work-bits 8 --origin https://example.com".split(" ");
  const member = (region: string) => serve(t, ...flags, ...nats, "--data", temporaryFolder(), "--region", region);
  const [eu] = await Promise.all([member("eu"), member("us")]);
  const { url } = await startServer(t, serverBinary(), "gateway", "--listen", "127.0.0.1:0", ...nats);
  await until(
    "both servers are listed",
    async () => (await (await fetch(`${url}api/rooms`)).json()).rooms.length === 4,
  );

  const page = await visit(t, browser, url);
  const sockets: string[] = [];
  page.on("websocket", (socket) => sockets.push(new URL(socket.url()).host));
  await page.getByLabel("Region").selectOption("eu");
  await until("each kind of room is offered once", async () => (await page.locator("button.room").count()) === 2);
  await play(page, "Ann");
  const before = await roomOf(page);
  assert.deepEqual(sockets.slice(0, 2), [new URL(url).host, new URL(eu.url).host]);
  assert.equal(new URLSearchParams(new URL(page.url()).hash.slice(1)).get("room"), before);
  eu.command("kill Ann");
  await until(
    "the gateway has the score",
    async () => (await (await fetch(`${url}api/leaderboard`)).json()).scores.length,
  );

  eu.kill();
  await until("Ann is in another server's room", async () => ![before, ""].includes(await roomOf(page)));
  assert.match(await roomOf(page), /^ffa@/);
  await play(page, "Anne");
  await openLeaderboard(page);
  await until("both lives are one guest's", async () =>
    /Anne\s+\S+\s+2$/.test(await page.locator("tr.own").innerText()),
  );

  const load = ["load", "--url", url, "--players", "6", "--duration", "500ms", "--json"];
  const { connected, dropped } = JSON.parse((await promisify(execFile)(serverBinary(), load)).stdout);
  assert.deepEqual({ connected, dropped }, { connected: 6, dropped: 0 });
});
