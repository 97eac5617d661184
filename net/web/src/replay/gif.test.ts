import assert from "node:assert/strict";
import { test } from "node:test";
import { pack } from "./file.ts";
import { writeGif } from "./gif.ts";
import { choosePalette, toShades } from "./palette.ts";
import { decodeWithGo } from "./testing/gifdump.ts";

test("Go reads back every pixel, whichever code the picture ends on", () => {
  const [width, height] = [80, 60];
  let seed = 1;
  const noise = Uint16Array.from({ length: width * height }, () => {
    seed = (seed * 48271) % 0x7fffffff;
    return (seed % 256) * 127;
  });
  // A flat picture with ever more noise ends on each side of the steps from 9 bits to 10, and of a full table.
  const amounts = [0, noise.length, ...Array.from({ length: 80 }, (_, i) => [130 + i, 4075 - i * 2]).flat()];
  const stills = amounts.map((amount, i) => ({ atMs: i * 130, shades: noise.slice().fill(0, amount) }));
  const frames = decodeWithGo(pack(writeGif(width, height, stills), []));
  assert.equal(frames.length, stills.length);
  assert.equal(frames[0].delayMs, 130);
  for (const [i, { rgb }] of frames.entries()) {
    const rgba = new Uint8ClampedArray(4 * noise.length).map((_, at) => rgb[3 * (at >> 2) + (at & 3)]);
    assert.deepEqual(toShades(rgba), stills[i].shades, `still ${i}`);
  }
});

test("a speck of a bright colour survives among hundreds of dull ones", () => {
  const red = 31 << 10;
  const dull = (i: number) => ((i & 7) << 10) | (((i >> 3) & 7) << 5) | ((i >> 6) & 7);
  const { rgb, indexOf } = choosePalette([Uint16Array.from({ length: 50_000 }, (_, i) => (i === 0 ? red : dull(i)))]);
  assert.deepEqual([...rgb.subarray(3 * indexOf[red]).subarray(0, 3)], [255, 0, 0]);
});
