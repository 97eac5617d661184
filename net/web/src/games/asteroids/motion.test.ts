import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { radiansOf } from "morula/arcade";
import { assertMatchesVectors } from "../../netcode/testing/vectors.ts";
import { rulesFor } from "./motion.ts";
import { hullOf, Kind, rockAngle, shapeOf } from "./protocol.ts";
import { HULL_OUTLINES, ROCK_OUTLINES } from "./shapes.ts";

test("a predicted step gives the server's bits", () => {
  assertMatchesVectors("asteroids", (settings) => {
    return rulesFor({ halfWidth: Number(settings.MAP_HW), halfHeight: Number(settings.MAP_HH) }).motion;
  });
});

test("what is drawn is what collides", () => {
  const path = new URL("../../../../../core/asteroids/testdata/outlines.ndjson", import.meta.url);
  const lines = readFileSync(path, "utf8").trim().split("\n");
  assert.equal(lines.length, HULL_OUTLINES.length + ROCK_OUTLINES.length);
  for (const line of lines) {
    // Each is of size 10, at 100, 50.
    const { kind, extra, corners }: { kind: number; extra: number; corners: number[][] } = JSON.parse(line);
    const outline = kind === Kind.ship ? HULL_OUTLINES[hullOf(extra)] : ROCK_OUTLINES[shapeOf(extra)];
    const angle = kind === Kind.ship ? radiansOf(extra) : rockAngle(extra, 100, 50);
    assert.equal(outline.length, 2 * corners.length);
    for (const [i, [x, y]] of corners.entries()) {
      const [along, across] = outline.slice(2 * i);
      const offX = 100 + 10 * (along * Math.cos(angle) - across * Math.sin(angle)) - x;
      const offY = 50 + 10 * (along * Math.sin(angle) + across * Math.cos(angle)) - y;
      assert.ok(Math.hypot(offX, offY) < 0.001, line);
    }
  }
});
