// What the server and its moderators tell players, and how the page keeps that apart from what players say.
import assert from "node:assert/strict";
import { createHmac, pbkdf2Sync } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Chat } from "../src/netcode/index.ts";
import { ask, launchBrowser, play, serve, settings, temporaryFolder, until, visit } from "./harness.ts";
import { LOBBY, problem, scriptServer, WELCOME } from "./scripted.ts";
import { watchToasts } from "./toasts.ts";

const browser = await launchBrowser();
after(() => browser.close());

const EMPTY_ROOM = ["--mode", "gems", ...settings({ BOTS: 0, GEM_COUNT: 0, TRAP_COUNT: 0, CHAT_ENABLED: false })];

test("with the chat off, players see an announcement and a pause, and Play waits for the pause to end", async (t) => {
  const server = await serve(t, ...EMPTY_ROOM);
  const ann = await visit(t, browser, server.url);
  await play(ann, "Ann");
  const shown = ann.locator(".server-notice");
  const toasted = await watchToasts(ann);
  server.command("say <b>Back soon</b>");
  await toasted("Server<b>Back soon</b>");
  server.command("pause on");
  await shown.getByText("The game is paused.").waitFor();

  await ann.getByRole("button", { name: "Menu" }).click();
  await ann.getByRole("button", { name: "Leave" }).click();
  await shown.getByText("The game is paused.").waitFor({ state: "detached" });
  await ann.getByLabel("Your name").press("Enter");
  await ann.getByText("You will join when the game goes on.").waitFor();
  await shown.getByText("The game is paused.").waitFor();
  server.command("pause off");
  await ann.locator('.screen[data-life="alive"]').waitFor();
  assert.equal(await shown.getByText("The game is paused.").count(), 0);
});

test("a moderator stays logged in across a dropped connection, and a mute takes their lines", async (t) => {
  const moderators = join(temporaryFolder(), "moderators");
  writeFileSync(moderators, "Ann a lông pässword");
  const server = await serve(t, "--mode", "gems", "--moderators", moderators, ...settings({ BOTS: 0, GEM_COUNT: 0 }));
  const ann = await visit(t, browser, server.url);
  await play(ann, "Ann");
  const write = async (line: string) => {
    await ann.getByLabel("Say something").fill(line);
    await ann.keyboard.press("Enter");
  };
  const hasBadge = () => ask(ann, ({ players, player }) => players.get(player)?.moderator);
  await write("/login a lông pässword".normalize("NFD"));
  await until("she has the badge", hasBadge);
  await ann.evaluate("morula.page.session.socket.close(4001)");
  await until("the seat is resumed", () => ask(ann, ({ welcome }) => welcome?.resumed));
  await write("Behave");
  const line = ann.locator(".chat p", { hasText: "Behave" });
  assert.equal(await line.textContent(), "ModAnn: Behave");

  await write("/logout");
  await until("the badge is gone", async () => !(await hasBadge()));
  const toasted = await watchToasts(ann);
  server.command("mute Ann 3h bossy");
  await toasted("You are muted. You can write again in 3 hours. “bossy”");
  await line.waitFor({ state: "detached" });
});

test("the page hides a password, marks names, retracts lines, and explains mutes, bans, a full server and an update", async (t) => {
  const page = await visit(t, browser, (await serve(t, "--mode", "ffa", ...settings({ BOTS: 0 }))).url);
  const { say, expect, next } = await scriptServer(page);
  const chat = (fields: Partial<Chat>) => {
    const blank = {
      member: 0,
      player: 0,
      name: "",
      text: "",
      moderator: false,
      announcement: false,
      party: false,
      pattern: "",
    };
    say({ chat: { ...blank, notice: "NOTICE_NONE", ...fields } });
  };
  await page.goto(`${page.url()}?again#room=arena`);
  await next();
  say({ goodbye: problem("REASON_FULL") });
  await page.getByText("The server or the room is full.").waitFor();
  await page.getByRole("button", { name: "Try again" }).click();
  await next();
  say({ welcome: { ...WELCOME, lobby: LOBBY, loginNonce: "n0nce" } });

  for (const line of ["\u200b／LOGIN pässword", "/players"]) {
    await page.getByLabel("Say something").fill(line);
    await page.keyboard.press("Enter");
  }
  const key = pbkdf2Sync("pässword", "morula/login/1", 20_000, 32, "sha256");
  await expect({ login: createHmac("sha256", key).update("n0nce").digest("base64") });
  await expect({ chat: "/players" });

  chat({ member: 2, name: "Server", text: "The game is paused." });
  chat({ member: 3, name: "Cy", text: "hello" });
  chat({ notice: "NOTICE_JOINED", name: "Restart at 9. Bo" });
  chat({ notice: "NOTICE_TEXT", name: "Go to x.example", text: "Go to x.example won" });
  await page.getByText("won").waitFor();
  assert.deepEqual(await page.locator(".system > .name").allTextContents(), ["Restart at 9. Bo", "Go to x.example"]);
  assert.equal(await page.locator(".badge, .server-notice").count(), 0);
  say({ retraction: { members: [2] } });
  await until("only the line of Cy is left", async () => {
    return (await page.locator(".lines > :not(.system)").allTextContents()).join() === "Cy: hello";
  });

  const toasted = await watchToasts(page);
  say({ refusal: problem("REASON_MUTED", "spam", 299) });
  await toasted("You are muted. You can write again in 5 minutes. “spam”");
  say({ goodbye: problem("REASON_BANNED", "more spam", 3600) });
  assert.match(await page.getByRole("alert").innerText(), /You are banned\. The ban ends on .*\d.* “more spam”/);

  await page.getByRole("button", { name: "Try again" }).click();
  await next();
  say({ goodbye: problem("REASON_VERSION") });
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
});
