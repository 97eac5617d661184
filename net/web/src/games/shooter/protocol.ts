// What core/shooter sends. Its show.go has the same numbers.
import { FIRST_FIELDS } from "morula/arcade";

export const Kind = { ship: 0, laser: 1, bolt: 2, drone: 3, hunter: 4, gunner: 5, meteor: 6 } as const;
export const Effect = { enemyHit: 16, rivalHit: 17, wreck: 18, spark: 19 } as const;

/** The fields of View.Own. Those up to `stride` are also the predicted state. */
export const Own = { ...FIRST_FIELDS, vx: 3, vy: 4, stride: 5, countdownMs: 6, winner: 7 } as const;

/** In a ship's Extra. Any other entity's is its direction. */
export const SHIELDED = 1 << 12;
export const SHIP_SIZE = 20;
