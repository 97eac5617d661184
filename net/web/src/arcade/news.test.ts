import assert from "node:assert/strict";
import { test } from "node:test";
import { isNews } from "./news.ts";

test("news lasts from its moment for its time, and is gone after a seek back", () => {
  const shown = [0, 4999, 5000, 8000, 8001].map((nowMs) => isNews(5000, nowMs, 3000));
  assert.deepEqual(shown, [false, false, true, true, false]);
});
