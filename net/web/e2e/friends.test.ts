// Invitations, private rooms and parties, as people who have never been here meet them.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { serveCells } from "./cells.ts";
import { ask, launchBrowser, PHONE, play, SMALL, serve, temporaryFolder, until, visit } from "./harness.ts";
import { behindNginx } from "./nginx.ts";

const browser = await launchBrowser();
after(() => browser.close());

const NEWCOMER = { ...SMALL, deviceScaleFactor: 0.25, fresh: true, ignoreHTTPSErrors: true, framePauseMs: 300 };

function press(page: Page, name: string, within = "body"): Promise<void> {
  return page.locator(within).getByRole("button", { name, exact: true }).first().click();
}

async function say(page: Page, line: string): Promise<void> {
  await page.keyboard.press("Enter");
  await page.getByLabel("Say something").fill(line);
  await page.keyboard.press("Enter");
}

test("friends go from an invitation to a finished 2 against 2 with a spectator, behind nginx", async (t) => {
  const server = await serveCells(t);
  const url = await behindNginx(t, server.url);
  const ann = await visit(t, browser, url.slice(0, -1), NEWCOMER);
  await ann.getByLabel("Your name").fill("Ann");
  await press(ann, "Private room");
  await press(ann, "Create");
  await ann.getByRole("button", { name: "Rules" }).click();
  await ann.getByLabel(/^Teams/).selectOption("2");
  await ann.getByLabel("Mass that wins").fill("2000");
  await press(ann, "Apply");
  assert.match(ann.url(), /^https:.*\/play\/#room=/);

  const invite = async (name: string, choice: string, options = NEWCOMER) => {
    const page = await visit(t, browser, ann.url(), options);
    await page.getByLabel("Your name").fill(name);
    await press(page, choice);
    await ann.locator(".members").getByText(name).waitFor();
    return page;
  };
  const bob = await invite("Bob", "Play", { ...NEWCOMER, ...PHONE, deviceScaleFactor: 0.25 });
  const cat = await invite("Cat", "Play");
  const dan = await invite("Dan", "Play");
  // Newcomers are dealt to the sides one by one. Bob changes his himself, and the host moves Cat.
  await press(bob, "Join", '[aria-label="Red"]');
  await press(ann, "Move or remove Cat");
  await press(ann, "Move to: Green");
  await ann.getByLabel("Green").getByText("Cat").waitFor();
  await ann.getByLabel("Red").getByText("Bob").waitFor();
  await press(ann, "Start");
  for (const page of [ann, bob, cat, dan]) await page.locator('.screen[data-life="alive"]').waitFor();

  const eve = await visit(t, browser, ann.url(), NEWCOMER);
  await eve.getByLabel("Your name").fill("Eve");
  await press(eve, "Spectate");
  await eve.locator(".watching .followed").click();
  await press(eve, "Dan", "dialog");
  await eve.getByText("Watching Dan").waitFor();
  assert.equal(await ask(eve, ({ players }) => players.size), 4);
  await press(eve, "Roam freely");
  const cameraX = () => eve.evaluate(() => morula.painter.camera.x);
  const fromX = await cameraX();
  await eve.mouse.move(fromX > 0 ? 10 : 650, 250);
  await until("her camera roams", async () => Math.abs((await cameraX()) - fromX) > 300);

  await press(ann, "Room");
  await press(ann, "Pause");
  await eve.getByText("The game is paused.").first().waitFor();
  await press(ann, "Resume");
  await press(ann, "Close", "dialog");
  // Neither has the mass that wins, but their team has.
  server.command("mass Cat 1200");
  server.command("mass Dan 900");
  for (const page of [ann, bob, cat, dan, eve]) await page.locator(".lobby").getByText("Green wins!").waitFor();
  const results = /^1\s+Green\s+2,100\s+Cat\s+1,200\s+Dan\s+900\s+2\s+Red\s+800\s/;
  assert.match(await eve.locator(".results").innerText(), results);
});

test("a party's link brings a friend to the same team, with a chat of their own", async (t) => {
  const { url } = await serveCells(t, { TEAMS: 2 });
  const ann = await visit(t, browser, url, NEWCOMER);
  await press(ann, "Play with friends");
  await press(ann, "Make a party");
  const code = await ann.getByLabel("The party's code").last().innerText();
  await press(ann, "Close", "dialog");
  await play(ann, "Ann");
  const bob = await visit(t, browser, `${url}#party=${code}`, NEWCOMER);
  await bob.getByText("You are invited to a party.").waitFor();
  await play(bob, "Bob");
  const cat = await visit(t, browser, url, NEWCOMER);
  await play(cat, "Cat");
  const [red, friend, other] = await Promise.all([ann, bob, cat].map((page) => ask(page, ({ player }) => player % 2)));
  assert(red === friend && red !== other);

  await say(bob, "/p left flank");
  await ann.getByRole("log").getByText("left flank").waitFor();
  await say(ann, "hello all");
  await cat.getByRole("log").getByText("hello all").waitFor();
  assert.doesNotMatch(await cat.getByRole("log").innerText(), /left flank/);

  // A closed tab's seat is held for a while, and gives its name up to its owner.
  const again = await cat.context().newPage();
  await cat.close();
  await again.goto(url);
  await play(again, "Cat");
  assert.equal(
    await again.evaluate("morula.page.session.mirror.players.get(morula.page.session.mirror.player).name"),
    "Cat",
  );
});

test("a host's name, message and titles stay text, and a room asks for its password", async (t) => {
  const config = join(temporaryFolder(), "morula.json");
  const site = {
    name: "<i>Pond</i>",
    motd: "<b>Be kind</b>",
    links: [{ label: "Rules", url: "https://example.com/" }],
  };
  const rooms = [
    { name: "open", mode: "ffa", settings: { BOTS: 0 } },
    { name: "club", mode: "ffa", title: "<u>The club</u>", password: "sesame", settings: { BOTS: 0 } },
  ];
  writeFileSync(config, JSON.stringify({ site, rooms }));
  const page = await visit(t, browser, (await serve(t, "--config", config)).url);
  await page.getByRole("heading", { name: site.name }).waitFor();
  await page.getByText(site.motd).waitFor();
  assert.equal(await page.title(), site.name);
  await page.getByRole("button", { name: "<u>The club</u>" }).click();
  for (const [password, answer] of [
    ["wrong", page.getByText("That is not the password.")],
    ["sesame", page.locator('.screen[data-life="alive"]')],
  ] as const) {
    await page.getByLabel("Password").fill(password);
    await page.keyboard.press("Enter");
    await answer.waitFor();
  }
});

test("a line that is being typed as the match starts stays in its field, and a round's end is in German", async (t) => {
  const server = await serveCells(t, { ROUND_MASS: 2000 });
  const ann = await visit(t, browser, server.url, NEWCOMER);
  await ann.getByLabel("Your name").fill("Ann");
  await press(ann, "Private room");
  await press(ann, "Create");
  await ann.locator(".lobby").waitFor();
  const bob = await visit(t, browser, ann.url(), { ...NEWCOMER, locale: "de" });
  await bob.getByLabel("Dein Name").fill("Bob");
  await press(bob, "Spielen");
  await bob.locator(".chat input").fill("viel ");
  await press(ann, "Start");
  await bob.locator('.screen[data-life="alive"]').waitFor();
  await bob.keyboard.type("Erfolg\n");
  await ann.getByRole("log").getByText("viel Erfolg").waitFor();
  server.command("mass Bob 2000");
  await bob.getByRole("log").getByText("Bob gewinnt die Runde").waitFor();
});
