import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import { solve } from "./work.ts";

const nonceOf = (seed: number) => createHash("md5").update(String(seed)).digest();

test("the proof is the least that a real SHA-256 accepts", async () => {
  for (const bits of [0, 1, 5, 9, 14]) {
    const message = Buffer.concat([nonceOf(bits), Buffer.alloc(4)]);
    const zeros = () => Math.clz32(createHash("sha256").update(message).digest().readUInt32BE());
    while (zeros() < bits) message.writeUInt32BE(message.readUInt32BE(16) + 1, 16);
    assert.equal(await solve({ nonce: nonceOf(bits).toString("base64"), bits }, () => true), message.readUInt32BE(16));
  }
});

test("work ends when it is no longer wanted, and too much is never begun", async () => {
  const nonce = nonceOf(1).toString("base64");
  let slices = 0;
  assert.equal(await solve({ nonce, bits: 24 }, () => ++slices < 3), undefined);
  assert.equal(slices, 3);
  assert.equal(await solve({ nonce, bits: 25 }, assert.fail), undefined);
});
