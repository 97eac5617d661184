import { blendAngle, clamp, direction, type Point, type Rules, type Spec } from "morula";
import { lifeOf } from "morula/arcade";
import { angleOf, Kind, Own, speedOf, TURN } from "./protocol.ts";

// Places in the predicted state.
const X = 0;
const Y = 1;
const SIZE = 2;
const STRIDE = 3;
const ANGLE = 4;

const { fround } = Math;

/** Returns the netcode of gems on a map of this size. */
export function rulesFor({ halfWidth, halfHeight }: Pick<Spec, "halfWidth" | "halfHeight">): Rules {
  const toward: Point = { x: 0, y: 0 };
  const width = fround(halfWidth);
  const height = fround(halfHeight);
  return {
    motion: {
      kind: Kind.player,
      read(own, state) {
        state[X] = own.getFloat32(Own.x, true);
        state[Y] = own.getFloat32(Own.y, true);
        state[SIZE] = own.getFloat32(Own.size, true);
        state[STRIDE] = own.getFloat32(Own.stride, true);
        return lifeOf(own) === "alive";
      },
      // This is walk and arrive in core/gems/player.go. Storing in the state rounds to float32.
      step(state, input) {
        direction(input.x, toward);
        state[X] = clamp(state[X] + fround(toward.x * state[STRIDE]), state[SIZE] - width, width - state[SIZE]);
        state[Y] = clamp(state[Y] + fround(toward.y * state[STRIDE]), state[SIZE] - height, height - state[SIZE]);
        state[ANGLE] = input.x;
      },
      extra: (state, extra) => withAngle(extra, (state[ANGLE] / (2 * Math.PI)) * TURN),
    },
    heading: {
      kind: Kind.player,
      velocity(extra, out) {
        direction(angleOf(extra), out);
        out.x *= speedOf(extra) / 1000;
        out.y *= speedOf(extra) / 1000;
      },
    },
    blendExtra: (_kind, from, to, share) => withAngle(to, blendAngle(from % TURN, to % TURN, share, TURN)),
  };
}

function withAngle(extra: number, angle: number): number {
  return (extra & ~(TURN - 1)) | (angle & (TURN - 1));
}
