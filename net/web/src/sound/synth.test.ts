import assert from "node:assert/strict";
import { test } from "node:test";
import { SOUNDS } from "./sounds.ts";
import { synthesize } from "./synth.ts";

test("a tone has its pitch and its length", () => {
  const samples = synthesize([{ hz: 440, ms: 1000, delayMs: 500 }], 8000);
  const rises = samples.filter((level, i) => level > 0 && samples[i - 1] <= 0).length;
  assert.deepEqual([samples.length, Math.abs(rises - 440) <= 1, samples[3999]], [12_000, true, 0]);
});

test("every sound can be heard, and neither clips nor clicks", () => {
  for (const [name, { source }] of Object.entries(SOUNDS)) {
    const samples = synthesize(source instanceof URL ? [] : source, 48_000);
    const peak = samples.reduce((max, level) => Math.max(max, Math.abs(level)), 0);
    assert(peak > 0.1 && peak < 1 && Math.abs(samples[0]) + Math.abs(samples[samples.length - 1]) < 0.01, name);
  }
});
