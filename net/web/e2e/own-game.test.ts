// Builds games in modules of their own and plays them: the one of docs/own-game.md, and the one that "morula new" writes.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import {
  ask,
  CHECKOUT,
  countPixels,
  launchBrowser,
  play,
  pointAt,
  serverBinary,
  startServer,
  temporaryFolder,
  until,
  visit,
} from "./harness.ts";

const browser = await launchBrowser();
after(() => browser.close());

function buildGuide(): string {
  const guide = readFileSync(join(CHECKOUT, "docs/own-game.md"), "utf8");
  const folder = temporaryFolder();
  const files = [...guide.matchAll(/^`([\w.]+)`\n\n```\w+\n(.*?)^```$/gms)];
  assert.deepEqual(
    files.map(([, name]) => name),
    ["hill.go", "main.go", "game.js"],
  );
  for (const [, name, code] of files) writeFileSync(join(folder, name), code);

  const run = (script: string) =>
    execFileSync("sh", ["-ec", script], {
      cwd: folder,
      env: { ...process.env, CHECKOUT },
      encoding: "utf8",
      stdio: "pipe",
    });
  run(/^```sh\n(.*?)^```$/ms.exec(guide)?.[1] ?? assert.fail("the guide has no commands"));
  assert.equal(run("gofmt -d ."), "");
  return join(folder, "hill");
}

test("the guide's game builds outside the module, and two players meet and score in it", async (t) => {
  const { url } = await startServer(t, buildGuide(), "serve", "--listen", "127.0.0.1:0", "--admin", "off");
  const ann = await visit(t, browser, url);
  await ann.getByRole("heading", { name: "Hill" }).waitFor();
  await play(ann, "Ann");
  await until("the hill is painted", async () => (await countPixels(ann, 0xf7cd3a)) > 100);
  await until("Ann has scored on the hill", async () => {
    const hill = await ask(ann, ({ frame }) => {
      const row = frame.kind.indexOf(1);
      return { x: frame.x[row], y: frame.y[row] };
    });
    await pointAt(ann, hill.x, hill.y);
    return Number(await ann.locator(".figure > b").innerText()) >= 5;
  });

  const bob = await visit(t, browser, url);
  await play(bob, "Bob");
  await until("Bob sees the hill and both runners", () => ask(bob, ({ frame }) => frame.living === 3));
  await bob.locator(".leaderboard").getByText("Ann").waitFor();
});

test("a new game builds offline, passes its tests and its type check, and is played", async (t) => {
  const folder = join(temporaryFolder(), "Space Race");
  execFileSync(serverBinary(), ["new", folder, "--source", CHECKOUT]);
  const run = (program: string, ...args: string[]) =>
    execFileSync(program, args, { cwd: folder, env: { ...process.env, GOPROXY: "off" }, encoding: "utf8" });
  run("go", "build", "-o", "game");
  assert.match(run("go", "test", "-vet=off"), /^ok/m);
  run(join(CHECKOUT, "net/web/node_modules/.bin/tsc"), "-p", "client");

  const flags = ["--listen", "127.0.0.1:0", "--admin", "off", "--set", "STARS=200", "--set", "BOTS=0"];
  const { url } = await startServer(t, join(folder, "game"), "serve", ...flags);
  const ann = await visit(t, browser, url);
  await ann.getByRole("heading", { name: "Space race" }).waitFor();
  await play(ann, "Ann");
  await until("the stars are painted", async () => (await countPixels(ann, 0xffd84a)) > 100);
  await ann.keyboard.down("KeyD");
  await ann.locator('.screen[data-life="dead"]').waitFor(); // She has flown over the edge.
});
