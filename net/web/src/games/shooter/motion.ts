import { clamp, type Rules, type Spec } from "morula";
import { axis, blendAngles, Held, readOwnFields } from "morula/arcade";
import { Kind, Own, SHIP_SIZE } from "./protocol.ts";

const { fround } = Math;
const GRIP = 0.25;
const MIN_SPEED = 1 / 64;

/** Returns the netcode of shooter on a field of this size. */
export function rulesFor({ halfWidth, halfHeight }: Pick<Spec, "halfWidth" | "halfHeight">): Rules {
  return {
    motion: {
      kind: Kind.ship,
      fixedCamera: true,
      read: (own, state) => readOwnFields(own, state, Own.stride + 1),
      // This is fly in core/shooter/ships.go. Storing in the state rounds to float32.
      step(state, { held }) {
        const x = axis(held, Held.left, Held.right);
        const y = axis(held, Held.up, Held.down);
        const stride = fround(state[Own.stride] * (x && y ? fround(Math.SQRT1_2) : 1));
        glide(state, Own.x, Own.vx, x * stride, fround(halfWidth) - SHIP_SIZE);
        glide(state, Own.y, Own.vy, y * stride, fround(halfHeight) - SHIP_SIZE);
      },
    },
    blendExtra: (_kind, from, to, share) => blendAngles(from, to, share),
  };
}

function glide(state: Float32Array, at: number, velocity: number, wanted: number, edge: number): void {
  state[velocity] += fround(wanted - state[velocity]) * GRIP;
  if (Math.abs(state[velocity]) < MIN_SPEED) state[velocity] = 0;
  state[at] = clamp(state[at] + state[velocity], -edge, edge);
}
