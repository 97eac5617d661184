import assert from "node:assert/strict";
import { createHash, createHmac, pbkdf2Sync } from "node:crypto";
import { test } from "node:test";
import { hmac, pbkdf2 } from "./hmac.ts";
import { sha256 } from "./sha256.ts";

const bytes = (length: number) => Uint8Array.from({ length }, (_, i) => 251 * i + length);
const hex = (data: Uint8Array) => Buffer.from(data).toString("hex");

test("SHA-256, HMAC and PBKDF2 agree with Node's at every length up to three blocks", async () => {
  for (let length = 0; length <= 192; length++) {
    const [data, other] = [bytes(length), bytes(192 - length)];
    assert.equal(hex(sha256(data)), createHash("sha256").update(data).digest("hex"));
    assert.equal(hex(hmac(data, other)), createHmac("sha256", data).update(other).digest("hex"));
    const rounds = 1 + (length % 4);
    assert.equal(hex(await pbkdf2(data, other, rounds)), hex(pbkdf2Sync(data, other, rounds, 32, "sha256")));
  }
});

test("a long derivation lets other tasks run", async () => {
  let done = false;
  const key = pbkdf2(bytes(8), bytes(8), 20_000).then(() => {
    done = true;
  });
  for (let i = 0; i < 10; i++) await Promise.resolve();
  assert(!done);
  await key;
});
