// The screens of a match room, against a scripted socket. Each match game's own test plays a real match.
import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, serve, visit } from "./harness.ts";
import { LOBBY, problem, scriptServer, WELCOME } from "./scripted.ts";

const browser = await launchBrowser();
after(() => browser.close());

const seated = { team: 0, spectator: false, waiting: false, agent: false, player: 0 };
const ann = { id: 1, name: "Ann", skin: "fox", ready: false, away: false, moderator: false, ...seated };
const bob = { ...ann, id: 2, name: "Bob", skin: "", ready: true, agent: true };
const { room } = WELCOME;
const lobby = { ...LOBBY, members: [ann] };
const welcome = WELCOME;
const HELLO = { version: 1, profile: { name: "", skin: "" }, wideStates: true, skipUnchanged: true };

test("a player goes from the waiting room through a lobby and its results, and back", async (t) => {
  const page = await visit(t, browser, (await serve(t, "--mode", "ffa")).url);
  const { say, expect } = await scriptServer(page);
  const hello = (destination: object) => ({ hello: { ...HELLO, ...destination } });

  await page.goto(`${page.url()}?again#lobbies`);
  await expect(hello({ waitingRoom: {} }));
  say({ welcome });
  say({
    directory: {
      version: 1,
      games: [{ name: "cells", client: room.client, match: true, players: 1, modes: ["ffa"] }],
      rooms: [room],
    },
  });
  await page.getByText("<b>Arena</b>").waitFor();
  await page.getByRole("button", { name: "New lobby" }).click();
  await page.getByLabel("The lobby's name").fill("Friday");
  await page.getByLabel("Private").check();
  await page.getByRole("button", { name: "Create" }).click();
  await expect({ leave: {} });
  await expect(hello({ create: { like: "arena", title: "Friday", private: true, mode: "ffa", matches: false } }));

  say({ welcome: { ...welcome, room: { ...room, name: "k3y", title: "Friday", private: true }, lobby } });
  await page.getByText("Waiting for players: 1 of 2").waitFor();
  assert.match(page.url(), /#room=k3y$/);
  say({ lobby: { ...lobby, phase: "PHASE_WAITING_FOR_READY", members: [ann, bob] } });
  await page.getByText("The match starts when all are ready").waitFor();
  assert.match(await page.locator(".members").innerText(), /Bob\s+AI/);
  await page.getByRole("button", { name: "I'm ready" }).click();
  await expect({ ready: true });
  say({ lobby: { ...lobby, phase: "PHASE_WAITING_FOR_READY", members: [ann, bob], hostStarts: true } });
  await page.getByRole("button", { name: "Start" }).click();
  await expect({ start: {} });

  const results = [
    { name: "Bob", score: 5, bot: false, member: 2, team: 0, agent: false },
    { name: "Ann", score: -1, bot: false, member: 1, team: 0, agent: false },
  ];
  say({ lobby: { ...lobby, phase: "PHASE_LEADERBOARD", members: [ann, bob], results, remainingMs: 20_000 } });
  assert.match(await page.locator(".results").innerText(), /^1\s+Bob\s+Ready\s+5\s+2\s+Ann\s+-1$/);
  // The page's clock stands still, so the two clicks are a double click however slow the machine is.
  await page.evaluate("{ const now = performance.now(); performance.now = () => now; }");
  await page.getByRole("button", { name: "Play again" }).click();
  await expect({ ready: true });
  const members = [{ ...ann, ready: true }, bob];
  say({ lobby: { ...lobby, phase: "PHASE_LEADERBOARD", members, results, remainingMs: 20_000 } });
  await page.getByRole("button", { name: "Not ready" }).click();
  await page.evaluate("delete performance.now");
  await page.getByLabel("Say something").fill("still ready");
  await page.keyboard.press("Enter");
  await expect({ chat: "still ready" });
  await page.getByRole("timer").waitFor();
  say({ lobby: { ...lobby, phase: "PHASE_LEADERBOARD", members: [ann, bob], results, cutShort: true } });
  await page.getByText("nobody won").waitFor();
  assert.match(await page.locator(".results").innerText(), /^Bob\s+Ready\s+5\s+Ann\s+-1$/);
  say({ goodbye: problem("REASON_RETURNED") });
  await expect(hello({ waitingRoom: {} }));
});
