// What core/asteroids sends. Its show.go has the same numbers.
import { FIRST_FIELDS } from "morula/arcade";

export const Kind = { ship: 0, rock: 1, shot: 2 } as const;
export const Effect = { shatter: 16, wreck: 17, shield: 18 } as const;
/** During the countdown it takes the previous hull or, with an argument of 1, the next. */
export const ACTION_BROWSE = 18;

/** The fields of View.Own. Those up to `topSpeed` are also the predicted state. */
export const Own = {
  ...FIRST_FIELDS,
  vx: 3,
  vy: 4,
  heading: 5,
  thrust: 6,
  turn: 7,
  topSpeed: 8,
  hull: 9,
  shields: 10,
  rocksShot: 11,
  countdownMs: 12,
  seconds: 13,
  shipsAlive: 14,
  lastWreck: 15,
} as const;

/** How much more the server sends, on each side, than is meant to be on the screen. */
export const VIEW_MARGIN = 96;

/** By number. */
export const HULLS = ["arrow", "needle", "manta", "bulwark"] as const;

// A ship's Extra has these above its heading.
export const THRUSTING = 1 << 14;
export const IMMUNE = 1 << 15;
export const hullOf = (extra: number): number => (extra >> 12) & 3;
export const shieldsOf = (extra: number): number => extra >>> 16;

// A rock's Extra has its shape and its spin. Its angle follows from its place.
export const shapeOf = (extra: number): number => extra & 0xff;
export const rockAngle = (extra: number, x: number, y: number): number => ((x + y) * ((extra << 16) >> 24)) / 4096;

export const ACTION_CHOOSE = 17;
