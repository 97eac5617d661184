import assert from "node:assert/strict";
import { test } from "node:test";
import type { Frame } from "./frame.ts";
import { Script } from "./testing/states.ts";
import { Timeline } from "./timeline.ts";

const column = (frame: Frame, name: "x" | "alpha") => [...frame[name].subarray(0, frame.count)];

test("any moment between kept states is shown, and none beyond them", () => {
  const script = new Script();
  script.add(7, 0);
  for (let n = 0; n <= 40; n++) {
    script.state.x[7] = n * n;
    script.state.extra[7] = n;
    script.state.view.maxX = 2 * n * n;
    script.send();
  }
  assert.equal(script.show(35.5 * 50).x[0], (35 * 35 + 36 * 36) / 2);
  assert.equal(script.show(35.5 * 50).cameraX, (35 * 35 + 36 * 36) / 2);
  assert.equal(script.show(35.5 * 50, { blendExtra: (_, from, to) => from + to }).extra[0], 71);
  assert.equal(script.show(9999).x[0], 1600);
  assert.equal(script.show(0).x[0], 900);
});

test("an eaten entity slides into its eater, and its slot's next holder fades in where it is", () => {
  const script = new Script();
  script.add(1, 0);
  script.add(2, 120);
  script.send();
  script.remove(2, 1);
  script.add(2, -500);
  for (let n = 0; n < 4; n++) script.send();
  assert.deepEqual(column(script.show(25), "alpha").slice(0, 2), [1, 0.5]);
  assert.deepEqual(column(script.show(30), "x"), [0, -500, 90]);
  assert.notEqual(script.show(30).id[1], script.show(30).id[2]);
  assert.deepEqual(column(script.show(90), "x").map(Math.round), [0, -500, 30]);
  assert.deepEqual(column(script.show(175), "x"), [0, -500]);
});

test("10,000 entities that come and go each keep their own path", () => {
  const script = new Script();
  for (let slot = 0; slot < 10_000; slot++) script.add(slot, slot);
  script.send();
  for (let slot = 0; slot < 10_000; slot += 100) script.remove(slot);
  for (let slot = 0; slot < 10_000; slot++) script.state.x[slot] += 2;
  script.send();
  const frame = script.show(25);
  assert.deepEqual([frame.living, frame.count], [9900, 10_000]);
  for (let row = 0; row < frame.living; row++) assert.equal(frame.x[row], (frame.id[row] & 0xffff) + 1);
});

test("the buffer grows with jitter and shrinks without it, and time never goes back", () => {
  const timeline = new Timeline(50);
  let nowMs = 1e6;
  let sentMs = 0;
  let shownMs = Number.NEGATIVE_INFINITY;
  /** Returns the share of frames for which a later state had come. */
  const run = (forMs: number, jitterMs: number) => {
    let fed = 0;
    for (let frame = 0; frame < forMs / 10; frame++) {
      nowMs += 10;
      while (1e6 + sentMs + ((sentMs * 0.618034) % 1) * jitterMs <= nowMs) {
        timeline.arrived(sentMs, nowMs);
        sentMs += 50;
      }
      const next = timeline.advance(nowMs, 10);
      assert.ok(next > shownMs);
      shownMs = next;
      if (shownMs <= sentMs - 50) fed++;
    }
    return fed / (forMs / 10);
  };
  run(5000, 0);
  assert.equal(timeline.bufferMs, 50);
  run(5000, 120);
  assert.ok(run(10_000, 120) > 0.98);
  assert.ok(timeline.bufferMs > 120 && timeline.bufferMs < 190);
  run(10_000, 0);
  assert.equal(Math.round(timeline.bufferMs), 50);
});
