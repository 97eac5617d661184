import assert from "node:assert/strict";
import { test } from "node:test";
import { Action } from "../netcode/index.ts";
import { Netsim } from "../netcode/testing/netsim.ts";
import type { State } from "../wire/index.ts";
import { REPLAY_MS, ReplayBuffer } from "./buffer.ts";
import { type Fault, pack, type Recorded, ReplayError, unpack } from "./file.ts";
import { writeGif } from "./gif.ts";
import { Playback } from "./playback.ts";

const picture = () => writeGif(2, 1, [{ atMs: 0, shades: Uint16Array.of(0, 0x7fff) }]);

function faultOf(open: () => unknown): Fault | undefined {
  try {
    open();
  } catch (error) {
    if (error instanceof ReplayError) return error.fault;
    throw error;
  }
  return undefined;
}

test("a replay holds the last 20 seconds, and any way of reaching a moment shows what was seen live", async (t) => {
  const sim = await Netsim.start(t, "gems", { MAP_HW: 700, MAP_HH: 700 }, "delay=150ms,jitter=40ms,seed=1");
  const [{ mirror, inputSender }] = sim.clients;
  const buffer = new ReplayBuffer(mirror);
  assert.deepEqual(buffer.records(), []);
  const seen = new Map<number, Uint8Array>();
  mirror.onState.add(() => seen.set(mirror.state.timeMs, mirror.state.snapshot()));
  inputSender.press(Action.spawn, 0, 0);
  await sim.run(25_000, () => Object.assign(inputSender.controls, { x: sim.nowMs / 700 }), 50);
  mirror.receive(JSON.stringify({ game: { type: "goal", data: "[1]" } }), sim.nowMs);
  const room = { game: "gems", name: "hidden-name", private: true };
  const history = [{ text: "gossip" }];
  mirror.receive(JSON.stringify({ chat: history[0] }), sim.nowMs);
  mirror.receive(JSON.stringify({ welcome: { room, token: "secret", guest: "secret too", history } }), sim.nowMs);

  const file = pack(picture(), buffer.records());
  assert.doesNotMatch(Buffer.from(file).toString("latin1"), /secret|gossip|hidden-name/);
  const playback = new Playback(unpack(file));
  const check = (state: State) => assert.deepEqual(state.snapshot(), seen.get(state.timeMs));
  const messages: unknown[] = [];
  playback.mirror.inbox.listen((...message) => messages.push(message));
  assert.equal(playback.game, "gems");
  assert.ok(playback.durationMs > REPLAY_MS - 100 && playback.durationMs < REPLAY_MS + 1200);
  for (const toMs of [0, 15_000, 3000, 3500]) {
    playback.seek(toMs);
    check(playback.mirror.state);
  }

  playback.speed = 2;
  playback.advance(0);
  playback.advance(100);
  playback.toggle();
  playback.advance(200);
  assert.equal(playback.positionMs, 3700);
  assert.ok(playback.mirror.frame.count > 50);
  playback.toggle();
  for (let nowMs = 200; !playback.paused; nowMs += 100) playback.advance(nowMs);
  assert.deepEqual(messages, [["goal", [1]]]);
  assert.equal(playback.mirror.state.timeMs, mirror.state.timeMs);
  check(playback.mirror.state);
  playback.toggle();
  assert.deepEqual([playback.positionMs, playback.paused], [0, false]);

  // The tape goes on through a short drop, and a long one is left out of it.
  const [welcome, ...rest] = mirror.snapshot();
  const resumeAfter = (gapMs: number) => {
    const resumed = JSON.stringify({ welcome: { ...JSON.parse(String(welcome)).welcome, resumed: true } });
    for (const packet of [resumed, ...rest]) mirror.receive(packet, sim.nowMs + gapMs);
    return new Playback(buffer.records()).durationMs;
  };
  assert.ok(Math.abs(resumeAfter(3000) - REPLAY_MS) < 1200);
  assert.equal(resumeAfter(300_000), 0);
});

const RECORDS: Recorded[] = [
  { atMs: 0, packet: '{"roster":"名前"}' },
  { atMs: 40, packet: Uint8Array.of(3, 2, 1) },
];

test("a file is known to be cut at any length, and altered at any byte", () => {
  const file = pack(picture(), RECORDS);
  assert.deepEqual(unpack(file), RECORDS);
  for (let at = 0; at < file.length; at++) {
    assert.equal(
      faultOf(() => unpack(file.slice(0, at))),
      at < 4 ? "notGif" : "cut",
    );
    assert.equal(
      faultOf(() => unpack(file.with(at, file[at] ^ 1))),
      "altered",
    );
  }
});

test("a plain GIF, and a sound file of nonsense, each get their own fault", () => {
  const plain = Buffer.from("R0lGODlhAQABAAAAACwAAAAAAQABAAACAkQBADs=", "base64");
  const opened = [() => unpack(plain), () => new Playback(RECORDS), () => new Playback([])];
  assert.deepEqual(opened.map(faultOf), ["plain", "altered", "altered"]);
});
