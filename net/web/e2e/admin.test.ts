import assert from "node:assert/strict";
import { createHmac } from "node:crypto";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { launchBrowser, play, serve, settings, temporaryFolder, until, visit } from "./harness.ts";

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
  assert.equal(await admin.locator("tbody bdi").first().textContent(), name);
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

test("a pass from the operator's site lets a player in, and leaves the address", async (t) => {
  const { url } = await serve(t, ...QUIET, "--pass-key", file(SECRET));
  const page = await visit(t, browser, `${url}#room=ffa`);
  await page.getByText("You were not let in.").waitFor();

  const parts = [{ alg: "HS256" }, { sub: "ann", aud: "morula", exp: Math.floor(Date.now() / 1000) + 3600 }];
  const signed = parts.map((part) => Buffer.from(JSON.stringify(part)).toString("base64url")).join(".");
  await page.goto(`${url}?pass=${signed}.${createHmac("sha256", SECRET).update(signed).digest("base64url")}`);
  await play(page, "Ann");
  assert.equal(new URL(page.url()).search, "");
  await page.reload();
  await page.locator(".menu.card").waitFor();
});
