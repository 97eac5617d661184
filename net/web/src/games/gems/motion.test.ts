import assert from "node:assert/strict";
import { test } from "node:test";
import { assertMatchesVectors } from "../../netcode/testing/vectors.ts";
import { rulesFor } from "./motion.ts";
import { angleOf, speedOf } from "./protocol.ts";

test("a predicted step gives the server's bits", () => {
  assertMatchesVectors("gems", (settings) => {
    return rulesFor({ halfWidth: Number(settings.MAP_HW), halfHeight: Number(settings.MAP_HH) }).motion;
  });
});

test("an angle blends the short way round, and keeps the speed", () => {
  const blended = rulesFor({ halfWidth: 1, halfHeight: 1 }).blendExtra?.(0, 0xf000, (250 << 16) | 0x1000, 0.25) ?? 0;
  assert.equal(speedOf(blended), 250);
  assert.equal(angleOf(blended), angleOf(0xf800));
});
