// Proof of work, as control.proto's Challenge defines it.
import { compress, INITIAL_STATE, pad } from "../crypto/sha256.ts";
import { HASHES_PER_TASK, nextTask } from "../crypto/task.ts";
import type { Challenge } from "../netcode/control.gen.ts";

const NONCE_BYTES = 16;
const MAX_BITS = 24;

/** Finds the least proof, for as long as `wanted` says so. There is none for a challenge that asks too much. */
export async function solve({ nonce, bits }: Challenge, wanted: () => boolean): Promise<number | undefined> {
  const bytes = Uint8Array.from(atob(nonce), (character) => character.charCodeAt(0));
  if (bytes.length !== NONCE_BYTES || !(bits <= MAX_BITS)) return undefined;
  const block = new Int32Array(64);
  block.set(pad([...bytes, 0, 0, 0, 0]));
  const digest = new Int32Array(8);
  for (let proof = 0; wanted(); await nextTask()) {
    for (const end = proof + HASHES_PER_TASK; proof < end; proof++) {
      block[NONCE_BYTES / 4] = proof;
      compress(INITIAL_STATE, block, digest);
      if (Math.clz32(digest[0]) >= bits) return proof;
    }
  }
  return undefined;
}
