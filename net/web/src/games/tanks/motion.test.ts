import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMatchesVectors } from "../../netcode/testing/vectors.ts";
import { rulesFor } from "./motion.ts";
import { healthOf, Kind, SHIELDED, trackAgeMs } from "./protocol.ts";
import { screenArgument } from "./screen.ts";
import { Walls } from "./walls.ts";

const alone = () => undefined;

test("a predicted step gives the server's bits, along its walls too", () => {
  assertMatchesVectors("tanks", (settings) => rulesFor(settings, new Walls(settings), alone).motion);
});

test("the hull and the turret each blend the short way round, and the rest is kept", () => {
  const rest = SHIELDED | (63 << 24);
  const blended = rulesFor({}, new Walls({}), alone).blendExtra?.(Kind.tank, 0x100ff0, (rest | 0x300030) >>> 0, 0.5);
  assert.equal(blended, (rest | 0x200010) >>> 0);
  assert.equal(healthOf(blended), 1);
});

test("a track's age survives the clock's wrapping", () => {
  assert.equal(trackAgeMs(0xffe << 12, 2), 200);
});

test("a small screen asks for a wider view, and a huge one for no more than fits", () => {
  assert.equal(screenArgument(1280, 720), (80 << 8) | 45);
  assert.equal(screenArgument(400, 800), (35 << 8) | 70);
  assert.equal(screenArgument(8160, 4080), (255 << 8) | 128);
});
