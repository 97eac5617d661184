import { SIZE_MARK } from "./file.ts";
import { choosePalette } from "./palette.ts";

export interface Still {
  atMs: number;
  /** From `toShades`. */
  shades: Uint16Array;
}

/** Viewers show anything shorter than 2 hundredths of a second for much longer. */
const SHORTEST_DELAY = 2;
const MAX_DELAY = 100;

/** Writes stills as a looping GIF89a, with room for the size that `pack` fills in. */
export function writeGif(width: number, height: number, stills: readonly Still[]): Uint8Array {
  const { rgb, indexOf } = choosePalette(stills.map((still) => still.shades));
  const parts = [
    bytes("GIF89a", ...short(width), ...short(height), 0xf7, 0, 0), // One table of 256 colours follows.
    rgb,
    bytes(SIZE_MARK, 0, 0, 0, 0, 0),
    bytes("\x21\xff\x0bNETSCAPE2.0", 3, 1, 0, 0, 0), // Loop for ever.
  ];
  const hundredths = (still: Still) => Math.round(still.atMs / 10);
  for (const [i, still] of stills.entries()) {
    const gap = i + 1 < stills.length ? hundredths(stills[i + 1]) - hundredths(still) : MAX_DELAY;
    const delay = Math.max(SHORTEST_DELAY, Math.min(gap, MAX_DELAY));
    parts.push(
      bytes("\x21\xf9\x04", 0x04, ...short(delay), 0, 0),
      bytes(",", 0, 0, 0, 0, ...short(width), ...short(height), 0, PIXEL_BITS),
      inBlocks(compress(still.shades, indexOf)),
    );
  }
  parts.push(bytes(";"));
  const file = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
  let at = 0;
  for (const part of parts) {
    file.set(part, at);
    at += part.length;
  }
  return file;
}

const PIXEL_BITS = 8;
const CLEAR = 1 << PIXEL_BITS;
const END = CLEAR + 1;
const MAX_CODES = 4096;

/** LZW, with codes of 9 to 12 bits packed from the low bit up. */
function compress(shades: Uint16Array, indexOf: Uint8Array): Uint8Array {
  const out = new Uint8Array(2 * shades.length + 8);
  /** The code of each known run followed by one more pixel. */
  const longer = new Map<number, number>();
  let length = 0;
  let pending = 0;
  let pendingBits = 0;
  let nextCode = END + 1;
  const emit = (code: number) => {
    pending |= code << pendingBits;
    pendingBits += 32 - Math.clz32(nextCode - 1);
    for (; pendingBits >= 8; pendingBits -= 8, pending >>= 8) out[length++] = pending;
  };

  emit(CLEAR);
  let run = indexOf[shades[0]];
  for (let i = 1; i < shades.length; i++) {
    const pixel = indexOf[shades[i]];
    const key = (run << PIXEL_BITS) | pixel;
    const known = longer.get(key);
    if (known !== undefined) {
      run = known;
      continue;
    }
    emit(run);
    run = pixel;
    longer.set(key, nextCode++);
    if (nextCode === MAX_CODES) {
      emit(CLEAR);
      longer.clear();
      nextCode = END + 1;
    }
  }
  emit(run);
  nextCode++; // The reader makes a code for the last run too, which may widen the next.
  emit(END);
  if (pendingBits > 0) out[length++] = pending;
  return out.subarray(0, length);
}

const BLOCK_BYTES = 255;

function inBlocks(data: Uint8Array): Uint8Array {
  const out = new Uint8Array(data.length + Math.ceil(data.length / BLOCK_BYTES) + 1);
  for (let from = 0, at = 0; from < data.length; from += BLOCK_BYTES, at += BLOCK_BYTES + 1) {
    const block = data.subarray(from, from + BLOCK_BYTES);
    out[at] = block.length;
    out.set(block, at + 1);
  }
  return out;
}

function bytes(text: string, ...rest: number[]): Uint8Array {
  return Uint8Array.of(...Array.from(text, (letter) => letter.charCodeAt(0)), ...rest);
}

function short(value: number): [number, number] {
  return [value & 0xff, value >> 8];
}
