// testdata/golden.json is written by the Go package net/internal/wire, whose tests keep it current.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import * as wire from "./index.ts";
import golden from "./testdata/golden.json" with { type: "json" };

const bytesOf = (base64: string) => new Uint8Array(Buffer.from(base64, "base64"));
const stream = golden.states.map(({ message, digest }) => ({ message: bytesOf(message), digest }));

/** Decodes a message, and sums up the state as the Go test does. */
function digestAfter(state: wire.State, message: Uint8Array): string {
  const gone: number[] = [];
  const effects: number[] = [];
  state.decode(message, {
    removed: (slot, eater) => state.fresh || gone.push(slot, eater),
    effect: (...fields) => effects.push(...fields),
  });
  const values = Float64Array.from([...contentsOf(state, Number(state.fresh)), ...gone, ...effects]);
  return createHash("sha256").update(values).digest("hex").slice(0, 16);
}

/** Only the order of the moving entities is part of the protocol. */
function listsOf(s: wire.State): number[][] {
  return [[...s.moving.subarray(0, s.movingCount)], [...s.fixed.slice(0, s.fixedCount).sort()]];
}

function contentsOf(s: wire.State, fresh = 0): number[] {
  const row = (slot: number) => [slot, ...[s.kind, s.owner, s.x, s.y, s.size, s.extra].map((column) => column[slot])];
  return [
    ...[s.frame, s.timeMs, s.ack, Number(s.refused), fresh, ...Object.values(s.view)],
    ...new Uint8Array(s.own.buffer, 0, s.ownLength),
    ...listsOf(s).flatMap((list) => [list.length, ...list.flatMap(row)]),
  ];
}

test("states mean what they mean to Go", () => {
  assert.equal(wire.VERSION, golden.version);
  const state = new wire.State();
  for (const [i, { message, digest }] of stream.entries()) {
    assert.equal(digestAfter(state, message), digest, `state ${i}`);
  }
});

test("a stream goes on from a snapshot taken at any point", () => {
  const [live, replay] = [new wire.State(), new wire.State()];
  for (const [i, { message, digest }] of stream.entries()) {
    assert.equal(digestAfter(replay, message), digest, `state ${i}`);
    live.decode(message);
    replay.reset();
    replay.decode(live.snapshot());
    assert.deepEqual(contentsOf(replay), contentsOf(live));
  }
});

test("a wide world's stream is read into slots of 16 bits, from a snapshot too", () => {
  const [live, replay] = [new wire.State(), new wire.State()];
  const digestOf = (s: wire.State) => {
    const lists = [s.moving.subarray(0, s.movingCount), s.fixed.subarray(0, s.fixedCount)];
    const [moving, fixed] = lists.map((list) => [...list].map((slot) => [s.x[slot], s.y[slot], s.size[slot]]));
    fixed.sort((a, b) => a[0] - b[0] || a[1] - b[1] || a[2] - b[2]);
    return createHash("sha256")
      .update(Float64Array.from([moving, fixed].flat(2)))
      .digest("hex")
      .slice(0, 16);
  };
  const decode = mirrored(live);
  for (const [i, { message, digest }] of golden.wideStates.entries()) {
    decode(bytesOf(message));
    replay.decode(bytesOf(message));
    assert.deepEqual([digestOf(live), digestOf(replay)], [digest, digest], `state ${i}`);
    replay.decode(live.snapshot());
  }
});

/** Returns a function that decodes a message, and checks that a listener could keep the same entities. */
function mirrored(state: wire.State): (message: Uint8Array) => void {
  const slots = new Set<number>();
  const listener: wire.StateListener = {
    removed(slot) {
      assert.ok(slots.delete(slot));
    },
    added(slot) {
      assert.ok(!slots.has(slot));
      slots.add(slot);
    },
  };
  return (message) => {
    try {
      state.decode(message, listener);
    } finally {
      assert.deepEqual(slots, new Set(listsOf(state).flat()));
    }
  };
}

test("a listener hears of every coming and going", () => {
  const decode = mirrored(new wire.State());
  for (const { message } of stream) decode(message);
});

test("a damaged state is refused or harmless", () => {
  const decode = mirrored(new wire.State());
  const live = new wire.State();
  for (const { message } of stream.slice(0, 4)) live.decode(message);
  const [first, second, third] = [live.snapshot(), stream[4].message, stream[5].message];
  const afterFirst = (message: Uint8Array) => {
    decode(first);
    decode(message);
  };
  assert.throws(() => decode(second), wire.MalformedError);
  assert.throws(() => afterFirst(third), wire.MalformedError);
  assert.throws(() => afterFirst(Uint8Array.of(...second, 0)), wire.MalformedError);
  for (let size = 0; size < second.length; size++) {
    assert.throws(() => afterFirst(second.subarray(0, size)), wire.MalformedError);
  }
  for (let bit = 0; bit < 8 * second.length; bit++) {
    try {
      afterFirst(second.map((byte, i) => (i === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte)));
    } catch (error) {
      assert.ok(error instanceof wire.MalformedError, String(error));
    }
  }
});

test("inputs are packed as Go packs them", () => {
  const writer = new wire.InputWriter();
  const none = { x: 0, y: 0, held: 0, action: 0, arg: 0 };
  writer.begin(1, 1);
  for (let i = 1; i <= wire.MAX_INPUTS; i++) writer.add({ x: i, y: i, held: i, action: 1, arg: 1 });
  assert.throws(() => writer.add(none), RangeError);

  writer.begin(2 ** 32 - 2, 3e9 + 2 ** 32 + 0.5);
  writer.add(none);
  writer.add({ ...none, x: 0.1, y: -40000, held: 1 });
  writer.add({ x: 0.1, y: -40000, held: 1, action: 16, arg: 513 });
  writer.add({ ...none, x: 0.1, y: 7 });
  writer.add({ ...none, x: -0, y: 7, action: 1 });
  assert.deepEqual(writer.finish(), bytesOf(golden.inputs));
});

test("boards and pings mean what they mean to Go", () => {
  const board = new wire.Leaderboard();
  board.decode(bytesOf(golden.leaderboard));
  assert.deepEqual([board.rank, board.players, board.count], [999, 999, 10]);
  assert.deepEqual([board.player[1], board.score[1]], [999, 1498.5]);

  const map = new wire.Minimap();
  map.decode(bytesOf(golden.minimap));
  assert.deepEqual([map.count, map.player[1], map.x[0], map.y[0], map.score[0]], [wire.MAX_DOTS, 998, 1, -1, 1496]);

  const latencies = new wire.Latencies();
  latencies.roundTripMs[2] = 9;
  latencies.decode(bytesOf(golden.latencies));
  assert.deepEqual([...latencies.roundTripMs.subarray(0, 3), latencies.roundTripMs[65535]], [0, 150, 0, 65535]);

  assert.equal(wire.decodeStamp(bytesOf(golden.ping)), 2 ** 31 + 5);
  assert.deepEqual(wire.encodeStamp(wire.Op.ping, 2 ** 31 + 5), bytesOf(golden.ping));
  for (const decoder of [board, map, latencies]) {
    assert.throws(() => decoder.decode(new Uint8Array(4)), wire.MalformedError);
  }
});
