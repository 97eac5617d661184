// HMAC (RFC 2104) and PBKDF2 (RFC 8018) over SHA-256.
import { BLOCK_BYTES, bytesOf, compress, DIGEST_BYTES, INITIAL_STATE, pad, sha256 } from "./sha256.ts";
import { HASHES_PER_TASK, nextTask } from "./task.ts";

/** Returns the blocks that start HMAC's inner and outer hashes. */
function keyBlocks(key: Uint8Array): Uint8Array[] {
  const block = new Uint8Array(BLOCK_BYTES);
  block.set(key.length > BLOCK_BYTES ? sha256(key) : key);
  return [0x36, 0x5c].map((mask) => block.map((byte) => byte ^ mask));
}

export function hmac(key: Uint8Array, message: Iterable<number>): Uint8Array {
  const [inner, outer] = keyBlocks(key);
  return sha256([...outer, ...sha256([...inner, ...message])]);
}

/** Derives 32 bytes from a password. It yields every few milliseconds, so that the game keeps drawing. */
export async function pbkdf2(password: Uint8Array, salt: Uint8Array, rounds: number): Promise<Uint8Array> {
  const w = new Int32Array(64);
  // The key's blocks are the same in every round, so each is hashed once.
  const keyStates = keyBlocks(password).map((block) => {
    const state = new Int32Array(8);
    w.set(pad(block).subarray(0, 16));
    compress(INITIAL_STATE, w, state);
    return state;
  });
  // What follows a key's block is always a digest, with the same padding.
  const first = new Uint8Array(BLOCK_BYTES + DIGEST_BYTES);
  first.set(hmac(password, [...salt, 0, 0, 0, 1]), BLOCK_BYTES);
  w.set(pad(first).subarray(16));
  const sum = w.slice(0, 8);
  for (let round = 1; round < rounds; round++) {
    for (const state of keyStates) compress(state, w, w);
    for (let i = 0; i < sum.length; i++) sum[i] ^= w[i];
    if (round % (HASHES_PER_TASK / 2) === 0) await nextTask();
  }
  return bytesOf(sum);
}
