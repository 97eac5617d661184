import assert from "node:assert/strict";
import { test } from "node:test";
import { isRecent } from "./time.ts";

test("an event is recent from its moment for its time, and not after a seek back", () => {
  const shown = [0, 4999, 5000, 8000, 8001].map((nowMs) => isRecent(5000, nowMs, 3000));
  assert.deepEqual(shown, [false, false, true, true, false]);
});
