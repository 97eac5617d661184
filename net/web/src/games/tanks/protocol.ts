// What core/tanks sends. Its show.go has the same numbers.
import { FIRST_FIELDS } from "morula/arcade";

export const Kind = { tank: 0, bullet: 1, wall: 2, track: 3 } as const;
export const Effect = { spark: 16, hit: 17, kill: 18 } as const;

/** Its argument is the screen's size in SCREEN_UNITs: the width in the high byte, and the height in the low one. */
export const ACTION_RESIZE = 17;
export const SCREEN_UNIT = 16;

/** The fields of View.Own. Those up to `layout` are also the predicted state. */
export const Own = {
  ...FIRST_FIELDS,
  speed: 3,
  heading: 4,
  fuel: 5,
  stride: 6,
  boostStride: 7,
  drain: 8,
  refill: 9,
  layout: 10,
  health: 11,
  ammo: 12,
  killer: 13,
  clock: 14,
} as const;

export const TANK_SIZE = 22;
/** How much more the server sends, on each side, than is meant to be on the screen. */
export const VIEW_MARGIN = 64;

// A tank's Extra has these above its heading.
export const TURRET_SHIFT = 12;
export const BOOSTING = 1 << 30;
export const SHIELDED = 1 << 31;
export const healthOf = (extra: number): number => ((extra >> 24) & 63) / 63;

/** A track's Extra has, above its heading, the clock when it was laid. */
export function trackAgeMs(extra: number, clock: number): number {
  return ((clock - (extra >> 12)) & 0xfff) * 50;
}
