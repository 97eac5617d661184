import { clamp } from "morula";
import { SCREEN_UNIT } from "./protocol.ts";

/** A small screen is zoomed out until its longer side shows this much, so that no one is shot from beyond it. */
const MIN_SIDE = 1120;
const MAX_SIDE = 255 * SCREEN_UNIT;

/** Returns what tells the server of a screen of this size in CSS pixels. */
export function screenArgument(width: number, height: number): number {
  const longer = Math.max(width, height);
  const units = (side: number) => Math.ceil((side * clamp(longer, MIN_SIDE, MAX_SIDE)) / longer / SCREEN_UNIT);
  return (units(width) << 8) | units(height);
}
