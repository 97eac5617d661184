// Lets a test play the server's part on a page's WebSocket, for what is slow or hard to get from a real room.
import assert from "node:assert/strict";
import type { Page, WebSocketRoute } from "playwright-core";
import type { ClientMessage, Lobby, Problem, Reason, ServerMessage, Welcome } from "../src/netcode/index.ts";
import { until } from "./harness.ts";

export const LOBBY: Lobby = {
  phase: "PHASE_WAITING_FOR_PLAYERS",
  members: [],
  host: 1,
  minPlayers: 2,
  hostStarts: false,
  results: [],
  remainingMs: 0,
  cutShort: false,
  hosted: false,
  teams: 0,
  teamsLocked: false,
  paused: false,
  respawns: false,
  winningTeam: 0,
};

export const WELCOME: Welcome = {
  version: 1,
  room: {
    name: "arena",
    title: "<b>Arena</b>",
    game: "cells",
    mode: "ffa",
    players: 1,
    seats: 6,
    phase: LOBBY.phase,
    private: false,
    client: "games/cells/game.js",
    permanent: true,
    region: "",
    locked: false,
    unlisted: false,
    nameLength: 16,
  },
  member: 1,
  token: "",
  settings: {},
  history: [],
  resumed: false,
  loginNonce: "",
  guest: "",
  boardId: "",
  modes: [],
  bounds: [],
};

export function problem(reason: Reason, remark = "", remainingSeconds = 0): Problem {
  return { reason, text: "", remark, remainingSeconds, resumable: false, url: "" };
}

/** Takes over the sockets that a page opens after its next load. */
export async function scriptServer(page: Page) {
  const heard: ClientMessage[] = [];
  let socket: WebSocketRoute | undefined;
  await page.routeWebSocket("**/ws", (route) => {
    socket = route;
    route.onMessage((message) => heard.push(JSON.parse(String(message))));
    // A client gives up on a server that is silent for some seconds, however slowly the test runs.
    const heartbeat = setInterval(() => route.send("{}"), 1000).unref();
    route.onClose(() => clearInterval(heartbeat));
    page.on("close", () => clearInterval(heartbeat));
  });
  const next = () => until("the client speaks", async () => heard.shift());
  return {
    next,
    say: (message: ServerMessage) => socket?.send(JSON.stringify(message)),
    expect: async (message: ClientMessage) => assert.deepEqual(await next(), message),
  };
}
