const COLOURS = 256;
const SHADES = 1 << 15;

/** Packs RGBA pixels into five bits each of red, green and blue, which is all that a palette tells apart. */
export function toShades(rgba: Uint8ClampedArray): Uint16Array {
  const shades = new Uint16Array(rgba.length / 4);
  for (let i = 0; i < shades.length; i++) {
    shades[i] = ((rgba[4 * i] >> 3) << 10) | ((rgba[4 * i + 1] >> 3) << 5) | (rgba[4 * i + 2] >> 3);
  }
  return shades;
}

export interface Palette {
  /** 256 colours, as red, green and blue bytes. */
  rgb: Uint8Array;
  /** The colour nearest to each shade that the pictures have. */
  indexOf: Uint8Array;
}

/**
 * Picks one palette for all the pictures. Each colour in turn is the shade that is served worst so far, by its
 * distance and the root of its count, so that a small bright gem is not lost among the shades of the ground.
 */
export function choosePalette(pictures: readonly Uint16Array[]): Palette {
  const counts = new Float64Array(SHADES);
  for (const picture of pictures) for (let i = 0; i < picture.length; i++) counts[picture[i]]++;
  const shades = [...counts.keys()].filter((shade) => counts[shade] > 0);
  const weights = shades.map((shade) => Math.sqrt(counts[shade]));
  const distances = shades.map(() => SHADES);
  const palette: Palette = { rgb: new Uint8Array(3 * COLOURS), indexOf: new Uint8Array(SHADES) };
  for (let index = 0; index < Math.min(COLOURS, shades.length); index++) {
    let worst = 0;
    for (let i = 1; i < shades.length; i++)
      if (distances[i] * weights[i] > distances[worst] * weights[worst]) worst = i;
    const chosen = shades[worst];
    palette.rgb.set([chosen >> 10, (chosen >> 5) & 31, chosen & 31].map(widen), 3 * index);
    for (let i = 0; i < shades.length; i++) {
      const gap = distance(shades[i], chosen);
      if (gap >= distances[i]) continue;
      distances[i] = gap;
      palette.indexOf[shades[i]] = index;
    }
  }
  return palette;
}

function distance(a: number, b: number): number {
  return ((a >> 10) - (b >> 10)) ** 2 + (((a >> 5) & 31) - ((b >> 5) & 31)) ** 2 + ((a & 31) - (b & 31)) ** 2;
}

function widen(fiveBits: number): number {
  return (fiveBits << 3) | (fiveBits >> 2);
}
