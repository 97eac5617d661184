// SHA-256 (FIPS 180-4). A page on plain HTTP has no crypto.subtle, and proof of work and PBKDF2 both need the
// block function itself to be fast.

export const BLOCK_BYTES = 64;
export const DIGEST_BYTES = 32;

/** SHA-256's constants are the fractional parts of the roots of the first primes. */
function rootFractions(count: number, root: (value: number) => number): Int32Array {
  const primes: number[] = [];
  for (let n = 2; primes.length < count; n++) if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  return Int32Array.from(primes, (prime) => (root(prime) % 1) * 2 ** 32);
}

export const INITIAL_STATE = rootFractions(8, Math.sqrt);
const ROUND_CONSTANTS = rootFractions(64, Math.cbrt);

const rotateRight = (word: number, by: number) => (word >>> by) | (word << (32 - by));

/** Hashes one block into a state, and writes the result to out. The block is the first 16 of w's 64 words. */
export function compress(state: Int32Array, w: Int32Array, out: Int32Array): void {
  let a = state[0];
  let b = state[1];
  let c = state[2];
  let d = state[3];
  let e = state[4];
  let f = state[5];
  let g = state[6];
  let h = state[7];
  for (let i = 0; i < 64; i++) {
    if (i >= 16) {
      const far = w[i - 15];
      const near = w[i - 2];
      const s0 = rotateRight(far, 7) ^ rotateRight(far, 18) ^ (far >>> 3);
      const s1 = rotateRight(near, 17) ^ rotateRight(near, 19) ^ (near >>> 10);
      w[i] = w[i - 16] + s0 + w[i - 7] + s1;
    }
    const sum1 = rotateRight(e, 6) ^ rotateRight(e, 11) ^ rotateRight(e, 25);
    const sum0 = rotateRight(a, 2) ^ rotateRight(a, 13) ^ rotateRight(a, 22);
    const t1 = (h + sum1 + ((e & f) ^ (~e & g)) + ROUND_CONSTANTS[i] + w[i]) | 0;
    const t2 = (sum0 + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + t1) | 0;
    d = c;
    c = b;
    b = a;
    a = (t1 + t2) | 0;
  }
  out[0] = state[0] + a;
  out[1] = state[1] + b;
  out[2] = state[2] + c;
  out[3] = state[3] + d;
  out[4] = state[4] + e;
  out[5] = state[5] + f;
  out[6] = state[6] + g;
  out[7] = state[7] + h;
}

/** Pads a message to whole blocks, and returns their words. */
export function pad(message: ArrayLike<number>): Int32Array {
  const bytes = new Uint8Array(Math.ceil((message.length + 9) / BLOCK_BYTES) * BLOCK_BYTES);
  const view = new DataView(bytes.buffer);
  bytes.set(message);
  bytes[message.length] = 0x80;
  view.setUint32(bytes.length - 4, 8 * message.length);
  return Int32Array.from({ length: bytes.length / 4 }, (_, i) => view.getInt32(4 * i));
}

export function sha256(message: ArrayLike<number>): Uint8Array {
  const words = pad(message);
  const state = INITIAL_STATE.slice();
  const w = new Int32Array(64);
  for (let at = 0; at < words.length; at += 16) {
    w.set(words.subarray(at, at + 16));
    compress(state, w, state);
  }
  return bytesOf(state);
}

/** Returns a state's big-endian bytes. */
export function bytesOf(state: Int32Array): Uint8Array {
  return Uint8Array.from({ length: DIGEST_BYTES }, (_, i) => state[i >> 2] >>> (24 - 8 * (i & 3)));
}
