import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import type { Settings } from "../control.gen.ts";
import { type Motion, STATE_LENGTH } from "../rules.ts";

/** gametest.Vector. */
interface Vector {
  settings: Settings;
  before: string;
  inputs: [x: number, y: number, held: number][];
  after: string;
}

/** Checks a game's motion, bit for bit, against the golden vectors that its Go tests wrote. */
export function assertMatchesVectors(game: string, motionFor: (settings: Settings) => Motion | undefined): void {
  const path = new URL(`../../../../../core/${game}/testdata/motion.ndjson`, import.meta.url);
  for (const [i, line] of readFileSync(path, "utf8").trim().split("\n").entries()) {
    const vector: Vector = JSON.parse(line);
    const motion = motionFor(vector.settings);
    const state = new Float32Array(STATE_LENGTH);
    assert.ok(motion?.read(ownOf(vector.before), state) && motion, `vector ${i + 1} has no body`);
    for (const [x, y, held] of vector.inputs) {
      motion.step(state, { x: Math.fround(x), y: Math.fround(y), held, action: 0, arg: 0 });
    }
    // Whatever the server does not send is the client's own business, so it starts out the same in both.
    const wanted = state.slice();
    motion.read(ownOf(vector.after), wanted);
    assert.deepEqual(state, wanted, `vector ${i + 1}`);
  }
}

function ownOf(base64: string): DataView {
  return new DataView(Uint8Array.from(Buffer.from(base64, "base64")).buffer);
}
