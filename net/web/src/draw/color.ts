/** A colour written as 0xRRGGBB. */
export type Color = number;

export const WHITE: Color = 0xffffff;
export const BLACK: Color = 0x000000;

/** Bright enough for a dark map, and deep enough for a light one. */
const PALETTE: readonly Color[] = [
  0xff5d8f, 0x35d6a8, 0xffa63d, 0x45b1ff, 0xb9dc3f, 0x9d7dff, 0xff6f59, 0x2fd0e0, 0xf7cd3a, 0xe56bf0, 0x5fd16a,
  0x6a85ff,
];

/** Returns the colour of a player or an entity. Neighbouring ids get very different hues. */
export function colorOf(id: number): Color {
  return PALETTE[id % PALETTE.length];
}

/** Returns the colour that lies the given part of the way between two others. */
export function mix(from: Color, to: Color, part: number): Color {
  let mixed = 0;
  for (let shift = 0; shift < 24; shift += 8) {
    const start = (from >> shift) & 255;
    mixed |= Math.round(start + (((to >> shift) & 255) - start) * part) << shift;
  }
  return mixed;
}

/** Writes a colour for CSS or a 2D canvas. */
export function css(color: Color): string {
  return `#${color.toString(16).padStart(6, "0")}`;
}
