// What core/gems sends. Its show.go has the same numbers.

export const Kind = { player: 0, gem: 1, trap: 2 } as const;
export const Effect = { trap: 16, meal: 17 } as const;

/** Where each field of View.Own starts, after the life. They are about the player whom the camera follows. */
export const Own = {
  x: 1,
  y: 5,
  size: 9,
  stride: 13,
  score: 17,
  player: 21,
  killer: 23,
  meals: 25,
  gems: 27,
  seconds: 31,
} as const;

/** How much more the server sends, on each side, than is meant to be on the screen. */
export const VIEW_MARGIN = 96;

/** A player's Extra holds its angle in these parts of a turn, and above that its speed in units a second. */
export const TURN = 1 << 16;

export function angleOf(extra: number): number {
  return ((extra & (TURN - 1)) / TURN) * 2 * Math.PI;
}

export function speedOf(extra: number): number {
  return extra >>> 16;
}
