import assert from "node:assert/strict";
import { test } from "node:test";
import { DrawOrder } from "./order.ts";

function sorted(order: DrawOrder, ids: number[], sizes: number[]): number[] {
  const rows = order.sort({ count: ids.length, id: Uint32Array.from(ids), size: Float32Array.from(sizes) });
  return Array.from(rows.subarray(0, ids.length), (row) => ids[row]);
}

test("bigger things come later, at any count", () => {
  const order = new DrawOrder();
  for (const count of [0, 1, 1000, 10]) {
    const ids = Array.from({ length: count }, (_, row) => (row * 7919) % count);
    assert.deepEqual(
      sorted(
        order,
        ids,
        ids.map((id) => 1.01 ** id),
      ),
      ids.toSorted((a, b) => a - b),
    );
  }
});

test("equal sizes keep one order however the rows are listed, and extreme ones are kept", () => {
  assert.deepEqual(sorted(new DrawOrder(), [9, 3, 7, 5, 8], [50, 50, 1e9, 50, 0]), [8, 3, 5, 9, 7]);
});
