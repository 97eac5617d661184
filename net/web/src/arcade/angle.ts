// Angles as whole numbers, which fit in an entity's Extra. The Go kit has the same ones.
import { blendAngle, direction, type Point } from "morula";

/** A full circle. An angle takes 12 bits. */
export const TURN = 1 << 12;

/** Converts the angle in the low 12 bits of a number to radians. */
export function radiansOf(angle: number): number {
  return Math.fround((angle & (TURN - 1)) * ((2 * Math.PI) / TURN));
}

/** Converts radians to the nearest angle. */
export function angleOf(radians: number): number {
  return Math.round((radians * TURN) / (2 * Math.PI)) & (TURN - 1);
}

/** Sets out to an angle's unit vector, to the server's bits. */
export function vectorOf(angle: number, out: Point): void {
  direction(radiansOf(angle), out);
}

/** Returns the signed difference from one angle to another, the short way round. */
export function angleDelta(from: number, to: number): number {
  return ((to - from + TURN / 2) & (TURN - 1)) - TURN / 2;
}

/** Returns an Extra with another angle in the bits from shift. */
export function withAngle(extra: number, angle: number, shift = 0): number {
  return ((extra & ~((TURN - 1) << shift)) | ((angle & (TURN - 1)) << shift)) >>> 0;
}

/** Returns the Extra `to`, with the angle in the bits from shift blended from that of `from`. */
export function blendAngles(from: number, to: number, share: number, shift = 0): number {
  return withAngle(to, blendAngle((from >>> shift) % TURN, (to >>> shift) % TURN, share, TURN), shift);
}

/** Returns a vector's length, to the same bits as core.Length. */
export function length(x: number, y: number): number {
  const { fround } = Math;
  return fround(Math.sqrt(fround(fround(x * x) + fround(y * y))));
}
