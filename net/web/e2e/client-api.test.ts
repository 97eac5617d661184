// Runs the example of docs/client.md, unbundled, as the client of a real room.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { colorOf } from "../src/draw/color.ts";
import type { ClientMessage } from "../src/netcode/index.ts";
import { ask, CHECKOUT, countPixels, launchBrowser, play, serve, settings, until, visit } from "./harness.ts";
import { watchToasts } from "./toasts.ts";

const browser = await launchBrowser();
after(() => browser.close());

test("the manual's client draws with the kit, passes a team and options, and exchanges messages", async (t) => {
  const manual = readFileSync(join(CHECKOUT, "docs/client.md"), "utf8");
  const [, body] = /^```js\n(.*?)^```$/ms.exec(manual) ?? assert.fail("the manual has no example");
  const { url } = await serve(t, "--mode", "tanks", ...settings({ BOTS: 0, WALL_SHARE: 0 }));
  const page = await visit(t, browser, `${url}icon.svg`);
  await page.route("**/games/tanks/game.js", (route) => route.fulfill({ contentType: "text/javascript", body }));
  // Tanks has no messages, so the test answers them on the way.
  const heard: ClientMessage[] = [];
  await page.routeWebSocket("**/ws", (client) => {
    const server = client.connectToServer();
    client.onMessage((packet) => {
      const message: ClientMessage = typeof packet === "string" ? JSON.parse(packet) : {};
      if (message.hello || message.game) heard.push(message);
      if (message.game) client.send(JSON.stringify({ game: { type: "goal", data: '{"team":"<b>red</b>"}' } }));
      else server.send(packet);
    });
  });

  const toasted = await watchToasts(page);
  await page.goto(`${url}?team=red&option.hat=tall%20one&other=1#room=tanks`);
  await toasted("Goal for <b>red</b>!");
  const [{ hello }, greeting] = heard;
  assert.deepEqual([hello?.team, hello?.options], ["red", { hat: "tall one" }]);
  assert.deepEqual(greeting, { game: { type: "greet", data: '{"hat":"tall one"}' } });

  await play(page, "Ann");
  const color = colorOf(await ask(page, ({ player }) => player));
  await until("her disc is painted", async () => (await countPixels(page, color)) > 100);
  await page.locator(".figures").getByText("Score").waitFor();
});

test("a game's own picture is drawn, and its own sound is played until the player mutes it", async (t) => {
  const { url } = await serve(t, "--mode", "gems", ...settings({ BOTS: 0 }));
  const page = await visit(t, browser, `${url}icon.svg`);
  const game = `import { Picture, Sound } from "/morula.js";
    const flag = Picture.load(new URL("flag.svg", import.meta.url));
    const beep = new Sound(new URL("beep.wav", import.meta.url));
    export default {
      catalogues: { en: { title: "Flag" } },
      keys: {},
      start: (context) => ({
        rules: {},
        tap: () => context.sound(beep),
        draw: () => context.painter.sprite(flag, context.painter.camera.x, context.painter.camera.y, 500, 0),
        status: () => ({ life: "alive", figures: [] }),
      }),
    };`;
  // Half a second of 8-bit samples at 8 kHz.
  const wavHeader = Buffer.from("UklGRsQPAABXQVZFZm10IBAAAAABAAEAQB8AAEAfAAABAAgAZGF0YaAPAAA=", "base64");
  const flag = '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"><path d="M0 0h8v8H0" fill="#f0f"/></svg>';
  for (const [name, contentType, body] of [
    ["game.js", "text/javascript", game],
    ["flag.svg", "image/svg+xml", flag],
    ["beep.wav", "audio/wav", Buffer.concat([wavHeader, Buffer.alloc(4000, 128)])],
  ] as const) {
    await page.route(`**/games/gems/${name}`, (route) => route.fulfill({ contentType, body }));
  }
  await page.addInitScript(
    "played = []; AudioBufferSourceNode.prototype.start = function () { played.push(this.buffer.duration) }",
  );
  await page.goto(`${url}#room=gems`);
  await until("the flag is painted", async () => (await countPixels(page, 0xff00ff)) > 1000);
  const beepsAfterClick = async () => {
    await page.mouse.click(330, 250);
    return (await page.evaluate<number[]>("played")).filter((seconds) => Math.abs(seconds - 0.5) < 0.001).length;
  };
  await until("it beeps", beepsAfterClick);
  await page.keyboard.press("KeyM");
  await page.getByText("Sound is off.").waitFor();
  assert.equal(await beepsAfterClick(), await beepsAfterClick());
});
