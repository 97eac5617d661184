import { clamp, type Point, type Rules, type Spec } from "morula";
import { axis, blendAngles, Held, length, ownField, readOwnFields, TURN, vectorOf, withAngle } from "morula/arcade";
import { Kind, Own, THRUSTING } from "./protocol.ts";

const { fround } = Math;
const DRAG = fround(0.994);
const BOUNCE = 0.5;
/** The place in the predicted state after those that the server sends. */
const BURNING = Own.topSpeed + 1;

/** Returns the netcode of asteroids on a field of this size. */
export function rulesFor({ halfWidth, halfHeight }: Pick<Spec, "halfWidth" | "halfHeight">): Rules {
  const toward: Point = { x: 0, y: 0 };
  return {
    motion: {
      kind: Kind.ship,
      read: (own, state) => readOwnFields(own, state, BURNING) && ownField(own, Own.countdownMs) === 0,
      // This is fly in core/asteroids/ships.go. Storing in the state rounds to float32.
      step(state, { held }) {
        state[Own.heading] = (state[Own.heading] + state[Own.turn] * axis(held, Held.left, Held.right)) & (TURN - 1);
        state[Own.vx] *= DRAG;
        state[Own.vy] *= DRAG;
        state[BURNING] = held & Held.up;
        if (state[BURNING]) {
          vectorOf(state[Own.heading], toward);
          state[Own.vx] += fround(toward.x * state[Own.thrust]);
          state[Own.vy] += fround(toward.y * state[Own.thrust]);
        }
        const speed = length(state[Own.vx], state[Own.vy]);
        if (speed > state[Own.topSpeed]) {
          state[Own.vx] *= fround(state[Own.topSpeed] / speed);
          state[Own.vy] *= fround(state[Own.topSpeed] / speed);
        }
        advance(state, Own.x, Own.vx, fround(halfWidth));
        advance(state, Own.y, Own.vy, fround(halfHeight));
      },
      extra: (state, extra) => withAngle((extra & ~THRUSTING) | (state[BURNING] ? THRUSTING : 0), state[Own.heading]),
    },
    blendExtra: (_kind, from, to, share) => blendAngles(from, to, share),
  };
}

function advance(state: Float32Array, at: number, velocity: number, edge: number): void {
  state[at] += state[velocity];
  if (Math.abs(state[at]) <= edge) return;
  state[at] = clamp(state[at], -edge, edge);
  state[velocity] *= -BOUNCE;
}
