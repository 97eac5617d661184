// Proof of work, as control.proto's Challenge defines it. The browser's own SHA-256 is missing
// on plain HTTP, and far too slow when it is called once for each guess.

export interface Challenge {
  /** In base64. */
  nonce: string;
  bits: number;
}

const NONCE_BYTES = 16;
const MOST_BITS = 24;
/** So many guesses take a few milliseconds, after which the page gets a turn. */
const GUESSES_A_SLICE = 1 << 13;

/** SHA-256's constants are the fractions of the roots of the first primes. */
function rootFractions(count: number, root: (value: number) => number): Int32Array {
  const primes: number[] = [];
  for (let n = 2; primes.length < count; n++) if (primes.every((prime) => n % prime !== 0)) primes.push(n);
  return Int32Array.from(primes, (prime) => (root(prime) % 1) * 2 ** 32);
}

const START = rootFractions(8, Math.sqrt);
const ROUNDS = rootFractions(64, Math.cbrt);

const turn = (word: number, by: number) => (word >>> by) | (word << (32 - by));

/** Returns the first word of the hash of one block, whose 16 words start `w`. */
function firstWordOfHash(w: Int32Array): number {
  let a = START[0];
  let b = START[1];
  let c = START[2];
  let d = START[3];
  let e = START[4];
  let f = START[5];
  let g = START[6];
  let h = START[7];
  for (let i = 0; i < 64; i++) {
    if (i >= 16) {
      const far = w[i - 15];
      const near = w[i - 2];
      const mixedFar = turn(far, 7) ^ turn(far, 18) ^ (far >>> 3);
      w[i] = w[i - 16] + mixedFar + w[i - 7] + (turn(near, 17) ^ turn(near, 19) ^ (near >>> 10));
    }
    const first = (h + (turn(e, 6) ^ turn(e, 11) ^ turn(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i] + w[i]) | 0;
    const second = ((turn(a, 2) ^ turn(a, 13) ^ turn(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + first) | 0;
    d = c;
    c = b;
    b = a;
    a = (first + second) | 0;
  }
  return a + START[0];
}

/** Unlike a timer, a message is not put off in a background tab. */
function nextTask(): Promise<void> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(0);
  return new Promise((resolve) => {
    port1.onmessage = () => {
      port1.close();
      resolve();
    };
  });
}

/** Finds the least proof, for as long as `wanted` says so. There is none for a challenge that asks too much. */
export async function solve({ nonce, bits }: Challenge, wanted: () => boolean): Promise<number | undefined> {
  const bytes = Uint8Array.from(atob(nonce), (character) => character.charCodeAt(0));
  if (bytes.length !== NONCE_BYTES || !(bits <= MOST_BITS)) return undefined;
  const block = new Int32Array(64);
  const proofAt = NONCE_BYTES / 4;
  for (let i = 0; i < proofAt; i++) block[i] = new DataView(bytes.buffer).getInt32(4 * i);
  block[proofAt + 1] = 1 << 31;
  block[15] = 8 * (NONCE_BYTES + 4);
  for (let proof = 0; wanted(); await nextTask()) {
    for (const end = proof + GUESSES_A_SLICE; proof < end; proof++) {
      block[proofAt] = proof;
      if (Math.clz32(firstWordOfHash(block)) >= bits) return proof;
    }
  }
  return undefined;
}
