import type { Point } from "./rules.ts";

/** Sets out to the unit vector at an angle, to the same bits as core.SinCos. Math.sin differs between browsers. */
export function direction(angle: number, out: Point): void {
  const quarters = Math.floor(angle * (2 / Math.PI) + 0.5);
  const a = angle - quarters * (Math.PI / 2);
  const a2 = a * a;
  const sin = Math.fround(a * (((((1 / 362880) * a2 - 1 / 5040) * a2 + 1 / 120) * a2 - 1 / 6) * a2 + 1));
  const cos = Math.fround(((((1 / 40320) * a2 - 1 / 720) * a2 + 1 / 24) * a2 - 1 / 2) * a2 + 1);
  const odd = (quarters & 1) !== 0;
  const sign = quarters & 2 ? -1 : 1;
  out.x = sign * (odd ? -sin : cos);
  out.y = sign * (odd ? cos : sin);
}

/** The number nearest to value from low to high, or low if they cross: core.Clamp. */
export function clamp(value: number, low: number, high: number): number {
  return Math.max(low, Math.min(value, high));
}

/** The share of a gap that is left after dtMs, if it shrinks by e every lifeMs, whatever the frame rate. */
export function decay(dtMs: number, lifeMs: number): number {
  return Math.exp(-dtMs / lifeMs);
}
