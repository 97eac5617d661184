// The screens of a match room, against a scripted socket. Each match game's own test plays a real match.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { WebSocketRoute } from "playwright-core";
import type { Lobby, RoomInfo, ServerMessage } from "../src/netcode/index.ts";
import { launchBrowser, serve, until, visit } from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

const client = "games/cells/game.js";
const room: RoomInfo = {
  name: "arena",
  title: "<b>Arena</b>",
  game: "cells",
  mode: "ffa",
  players: 1,
  seats: 6,
  phase: "PHASE_WAITING_FOR_PLAYERS",
  private: false,
  client,
  permanent: true,
};
const ann = { id: 1, name: "Ann", skin: "fox", ready: false, away: false };
const bob = { id: 2, name: "Bob", skin: "", ready: true, away: false };
const lobby: Lobby = {
  phase: room.phase,
  members: [ann],
  host: 1,
  minPlayers: 2,
  hostStarts: false,
  results: [],
  remainingMs: 0,
};
const welcome = { version: 1, room, member: 1, token: "", settings: {}, history: [], resumed: false };

test("a player goes from the waiting room through a lobby and its results, and back", async (t) => {
  const page = await visit(t, browser, (await serve(t, "--mode", "ffa")).url);
  const heard: object[] = [];
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket("**/ws", (route) => {
    socket = route;
    route.onMessage((message) => heard.push(JSON.parse(String(message))));
  });
  const say = (message: ServerMessage) => socket?.send(JSON.stringify(message));
  const expect = async (message: object) =>
    assert.deepEqual(await until("the client speaks", async () => heard.shift()), message);
  const hello = (destination: object) => ({ hello: { version: 1, profile: { name: "", skin: "" }, ...destination } });

  await page.goto(`${page.url()}?again#lobbies`);
  await expect(hello({ waitingRoom: {} }));
  say({ welcome });
  say({ directory: { version: 1, games: [{ name: "cells", client, match: true, players: 1 }], rooms: [room] } });
  await page.getByText("<b>Arena</b>").waitFor();
  await page.getByRole("button", { name: "New lobby" }).click();
  await page.getByLabel("The lobby's name").fill("Friday");
  await page.getByLabel("Private").check();
  await page.getByRole("button", { name: "Create" }).click();
  await expect({ leave: {} });
  await expect(hello({ create: { like: "arena", title: "Friday", private: true } }));

  say({ welcome: { ...welcome, room: { ...room, name: "k3y", title: "Friday", private: true }, lobby } });
  await page.getByText("Waiting for players: 1 of 2").waitFor();
  assert.match(page.url(), /#room=k3y$/);
  say({ lobby: { ...lobby, phase: "PHASE_WAITING_FOR_READY", members: [ann, bob] } });
  await page.getByText("The match starts when all are ready").waitFor();
  await page.getByRole("button", { name: "I'm ready" }).click();
  await expect({ ready: true });
  say({ lobby: { ...lobby, phase: "PHASE_WAITING_FOR_READY", members: [ann, bob], hostStarts: true } });
  await page.getByRole("button", { name: "Start" }).click();
  await expect({ start: {} });

  const results = [
    { name: "Bob", score: 5, bot: false, member: 2 },
    { name: "Ann", score: -1, bot: false, member: 1 },
  ];
  say({ lobby: { ...lobby, phase: "PHASE_LEADERBOARD", members: [ann, bob], results, remainingMs: 20_000 } });
  assert.match(await page.locator(".results").innerText(), /^1\s+Bob\s+Ready\s+5\s+2\s+Ann\s+-1$/);
  await page.getByRole("button", { name: "Play again" }).click();
  await expect({ ready: true });
  say({ goodbye: { reason: "REASON_RETURNED", text: "" } });
  await expect(hello({ waitingRoom: {} }));
});
