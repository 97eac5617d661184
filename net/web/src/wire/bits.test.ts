import assert from "node:assert/strict";
import { test } from "node:test";
import { BitReader, BitWriter } from "./bits.ts";

test("fields of every width read back at every offset, however long the message grows", () => {
  const fields = Array.from({ length: 5000 }, (_, i) => ({ value: Math.imul(i, 0x9e3779b1), width: (i * 7) % 33 }));
  const writer = new BitWriter();
  for (const { value, width } of fields) {
    writer.put(value, width);
    writer.flag(value < 0);
  }
  const bytes = writer.bytes();
  const reader = new BitReader();
  reader.open(bytes, 0);
  for (const [i, { value, width }] of fields.entries()) {
    assert.deepEqual([reader.take(width) >>> 0, reader.flag()], [(value >>> 0) % 2 ** width, value < 0], `field ${i}`);
  }
  assert.equal(bytes.length, Math.ceil(reader.at / 8));
  assert.deepEqual([reader.take(32), reader.flag()], [0, false], "past the end there are zeros");
});
