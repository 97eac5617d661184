// View.Own, as the Go kit packs it: a byte for the life, two for a player, and then 32-bit floats about that player.
import type { Status } from "morula";

const LIVES = ["spectating", "alive", "dead", "spawning"] as const;
const FIELDS_AT = 3;

/** The fields that every such game starts with. */
export const FIRST_FIELDS = { x: 0, y: 1, score: 2 } as const;

/** Says whether the viewer is alive, dead, spawning or spectating. */
export function lifeOf(own: DataView): Status["life"] {
  return LIVES[own.getUint8(0)] ?? "spectating";
}

/** Returns the player whom the camera follows. */
export function followedPlayer(own: DataView): number {
  return own.getUint16(1, true);
}

/** Returns one of the floats, counting from 0. */
export function ownField(own: DataView, index: number): number {
  return own.getFloat32(FIELDS_AT + 4 * index, true);
}

/** Copies the first so many fields to a predicted state, and says whether the viewer is alive. */
export function readOwnFields(own: DataView, state: Float32Array, count: number): boolean {
  for (let i = 0; i < count; i++) state[i] = ownField(own, i);
  return lifeOf(own) === "alive";
}
