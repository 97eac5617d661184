import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchBrowser, PHONE, play, serve, settings, temporaryFolder, until, visit } from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

const QUIET = ["--mode", "ffa", ...settings({ BOTS: 0, VIRUS_COUNT: 0, PELLET_COUNT: 0 })];
const SECRET = "thirty-two characters, at the least";

function file(text: string): string {
  const path = join(temporaryFolder(), "secret");
  writeFileSync(path, text);
  return path;
}

async function say(page: Page, line: string): Promise<void> {
  await page.keyboard.press("Enter");
  await page.keyboard.insertText(line);
  await page.keyboard.press("Enter");
}

test("a player proves work unseen, logs in as a moderator, and is kicked from the admin page", async (t) => {
  const staff = ["--moderators", file(`Ann ${SECRET}`), "--admin-token-file", file(SECRET)];
  const server = await serve(t, ...QUIET, ...staff, "--work-bits", "14", "--admin", "127.0.0.1:0");
  const name = "<b>Ann</b>";
  const ann = await visit(t, browser, server.url);
  await play(ann, name);
  await say(ann, `/login ${SECRET}`);
  await say(ann, "Behave");
  await ann.locator(".chat p:has(.badge)", { hasText: "Behave" }).waitFor();
  await ann.locator(".leaderboard .badge").waitFor();

  const admin = await visit(t, browser, await until("it is logged", async () => /admin=(\S+)/.exec(server.log())?.[1]));
  for (const token of ["a wrong guess", SECRET]) {
    await admin.getByLabel("Admin token").fill(token);
    await admin.getByLabel("Admin token").press("Enter");
    if (token !== SECRET) await admin.getByText("not the admin token").waitFor();
  }
  assert.equal(await admin.locator(".rows .name").first().textContent(), name);
  await admin
    .getByRole("article", { name: "ffa" })
    .getByText(/^\d+ ms$/)
    .waitFor();
  await admin.getByRole("button", { name: "Pause" }).click();
  await ann.getByText("The game is paused.").waitFor();
  await admin.getByLabel("Command").fill(`kick ${name} <i>enough</i>`);
  await admin.getByLabel("Command").press("Enter");
  await ann.getByText("You were kicked. “<i>enough</i>”").waitFor();
  await admin.getByText("Nobody is here.").waitFor();
});

/** Joins over a bare WebSocket in the page, which is much lighter than a page for each player. */
async function guest(page: Page, name: string) {
  const socket = await page.evaluateHandle(async (name) => {
    const socket = Object.assign(new WebSocket(`ws://${location.host}/ws`), { told: "" });
    socket.onopen = () => socket.send(JSON.stringify({ hello: { version: 1, room: "ffa", profile: { name } } }));
    socket.addEventListener("message", ({ data }) => {
      if (typeof data === "string") socket.told += data;
    });
    await new Promise((resolve) => socket.addEventListener("message", resolve));
    return socket;
  }, name);
  return {
    leave: () => socket.evaluate((socket) => socket.close(1000)),
    told: (text: string) => until(text, async () => (await socket.evaluate((socket) => socket.told)).includes(text)),
  };
}

test("the admin page acts on the player whose row was chosen, whoever leaves meanwhile", async (t) => {
  const flags = ["--admin-token-file", file(SECRET), "--admin", "127.0.0.1:0", "--data", "off"];
  const server = await serve(t, ...QUIET, ...flags);
  const players = await visit(t, browser, `${server.url}healthz`);
  const [ann, bob, cid] = [await guest(players, "Ann"), await guest(players, "Bob"), await guest(players, "Cid")];
  const address = await until("it is logged", async () => /admin=(http:\/\/[\d.:]+)/.exec(server.log())?.[1]);
  const admin = await visit(t, browser, `${address}/#${new URLSearchParams({ token: SECRET })}`, PHONE);
  await admin.getByText("This server keeps no data").waitFor();
  assert.equal(new URL(admin.url()).hash, "");
  await admin.reload();

  const row = (name: string) => admin.locator(".rows li", { hasText: name });
  await row("Bob").getByRole("button", { name: "Kick" }).focus();
  const place = await row("Bob").boundingBox();
  await ann.leave();
  await row("Ann").getByText("Left").waitFor();
  assert.deepEqual(await row("Bob").boundingBox(), place);
  await admin.keyboard.press("Enter");
  await admin.getByLabel("Reason").fill("--only for 2 days");
  await admin.keyboard.press("Enter");
  await bob.told("you were kicked: --only for 2 days");

  await row("Cid").getByRole("button", { name: "Mute" }).tap();
  await admin.getByLabel("Reason").fill("spam");
  await admin.getByRole("dialog").getByRole("combobox").selectOption("1h");
  await admin.getByRole("dialog").getByRole("button", { name: "Mute" }).tap();
  await cid.told("UTC: spam");

  await admin.getByRole("button", { name: "Just left" }).tap();
  await row("Ann").getByRole("button", { name: "Ban" }).tap();
  await admin.getByLabel("Everyone at 127.0.0.1").check();
  await admin.getByRole("dialog").getByRole("button", { name: "Ban" }).tap();
  await admin.getByRole("dialog").getByText("would shut out everyone").waitFor();
  await admin.getByLabel("Only this player").check();
  await admin.getByRole("dialog").getByRole("button", { name: "Ban" }).tap();
  await admin.getByRole("button", { name: "Bans and mutes 2" }).tap();
  for (const name of ["Ann", "Cid"]) await row(name).getByRole("button", { name: "Lift" }).tap();
  await admin.getByRole("button", { name: "Bans and mutes 0" }).waitFor();
});

test("a pass from the operator's site lets a player in, and leaves the address", async (t) => {
  const { url } = await serve(t, ...QUIET, "--pass-key", file(SECRET));
  const page = await visit(t, browser, `${url}#room=ffa`);
  await page.getByText("You were not let in.").waitFor();

  const parts = [{ alg: "HS256" }, { sub: "ann", aud: "morula", exp: Math.floor(Date.now() / 1000) + 3600 }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  await page.goto(`${url}?pass=${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`);
  await play(page, "Ann");
  assert.equal(new URL(page.url()).search, "");
  await page.evaluate(() => morula.routes.home());
  await page.reload();
  await play(page, "Ann");
});
