import assert from "node:assert/strict";
import { test } from "node:test";
import { Kind, readOwn } from "./protocol.ts";

const read = (hex: string, teams = 0) =>
  readOwn(new DataView(Uint8Array.from(Buffer.from(hex.replaceAll(" ", ""), "hex")).buffer), teams);

test("a locked second half is alive, even while the other half waits to spawn", () => {
  const lock = { x: 1, y: -2 };
  assert.deepEqual(read("17 e8030000 0200 0000803f 000000c0"), {
    life: "alive",
    steered: Kind.secondHalf,
    score: 1000,
    cells: 2,
    lock,
  });
});

test("a spectator has the watched player's score and their own last life", () => {
  const lastLife = { peakMass: 900, livedMs: 60_000, kills: 3, killer: 7, cellsEaten: 41 };
  const own = read("28 64000000 0100 0700 84030000 60ea0000 0300 0700 29000000");
  assert.deepEqual(own, { life: "spectating", steered: Kind.cell, score: 100, cells: 1, watched: 7, lastLife });
});

test("a round, a border, teams and minions follow in that order", () => {
  const { round, border, teams, minions } = read("41 64000000 0100 0f 03 2c01 0000 0500 0000003f ff 00 33 04 01", 3);
  assert.deepEqual(round, { phase: 3, secondsLeft: 300, winner: 0, contenders: 5 });
  assert.deepEqual([border, teams, minions], [0.5, [1, 0, 0.2], { count: 4, frozen: true }]);
});
