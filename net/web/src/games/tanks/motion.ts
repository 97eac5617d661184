import { clamp, type Mirror, type Point, type Rules } from "morula";
import {
  angleDelta,
  angleOf,
  axis,
  blendAngles,
  Held,
  length,
  readOwnFields,
  TURN,
  vectorOf,
  withAngle,
} from "morula/arcade";
import { BOOSTING, Kind, Own, TANK_SIZE, TURRET_SHIFT } from "./protocol.ts";
import type { Walls } from "./walls.ts";

const { fround } = Math;
const SKIN = 1 / 16;
const HULL_TURN = 96;
const GRIP = 0.125;
const MIN_SPEED = 1 / 16;
/** The direction that the keys ask for, in eighths of a turn, by row and column. */
const EIGHTHS = [5, 6, 7, 4, 0, 0, 3, 2, 1];
// The places in the predicted state after those that the server sends.
const TURRET = Own.layout + 1;
const BURNING = Own.layout + 2;

/** Returns another tank that one's own would overlap at a place. */
export type TankFinder = (at: Point) => Point | undefined;

/** Returns the netcode of tanks. Its step is drive and slide in core/tanks/drive.go, to the same bits. */
export function rulesFor(settings: Mirror["settings"], walls: Walls, tankAt: TankFinder): Rules {
  const edgeX = fround(fround(Number(settings.MAP_HW)) - TANK_SIZE);
  const edgeY = fround(fround(Number(settings.MAP_HH)) - TANK_SIZE);
  const at: Point = { x: 0, y: 0 };
  const nearest: Point = { x: 0, y: 0 };

  const inWall = () => {
    const wall = walls.at(at.x, at.y);
    if (!wall) return false;
    nearest.x = clamp(at.x, wall.x - wall.halfWidth, wall.x + wall.halfWidth);
    nearest.y = clamp(at.y, wall.y - wall.halfHeight, wall.y + wall.halfHeight);
    return length(fround(at.x - nearest.x), fround(at.y - nearest.y)) < TANK_SIZE;
  };
  const clearOfWalls = () => {
    if (inWall()) pushOut(at, nearest, TANK_SIZE);
    at.x = clamp(at.x, -edgeX, edgeX);
    at.y = clamp(at.y, -edgeY, edgeY);
  };

  return {
    motion: {
      kind: Kind.tank,
      read(own, state) {
        const alive = readOwnFields(own, state, TURRET);
        walls.use(state[Own.layout]);
        return alive;
      },
      step(state, input) {
        state[TURRET] = angleOf(input.x);
        if (!steer(state, input.held)) return;
        vectorOf(state[Own.heading], at);
        at.x = fround(state[Own.x] + fround(at.x * state[Own.speed]));
        at.y = fround(state[Own.y] + fround(at.y * state[Own.speed]));
        clearOfWalls();
        const other = tankAt(at);
        if (other) {
          pushOut(at, other, 2 * TANK_SIZE);
          clearOfWalls();
          if (inWall() || tankAt(at)) return;
        }
        state[Own.x] = at.x;
        state[Own.y] = at.y;
      },
      extra(state, extra) {
        const flags = (extra & ~BOOSTING) | (state[BURNING] ? BOOSTING : 0);
        return withAngle(withAngle(flags, state[Own.heading]), state[TURRET], TURRET_SHIFT);
      },
    },
    blendExtra: (_kind, from, to, share) => blendAngles(from, blendAngles(from, to, share), share, TURRET_SHIFT),
  };
}

/** Applies the keys to the fuel, the heading and the speed, and says whether the tank moves. */
function steer(state: Float32Array, held: number): boolean {
  const x = axis(held, Held.left, Held.right);
  const y = axis(held, Held.up, Held.down);
  const steered = x !== 0 || y !== 0;
  state[BURNING] = held & Held.boost && steered && state[Own.fuel] > 0 ? 1 : 0;
  if (state[BURNING]) state[Own.fuel] = Math.max(state[Own.fuel] - state[Own.drain], 0);
  else if (!(held & Held.boost)) state[Own.fuel] = Math.min(state[Own.fuel] + state[Own.refill], 1);

  let wanted = 0;
  if (steered) {
    const goal = (EIGHTHS[3 * y + x + 4] * TURN) / 8;
    const turn = clamp(angleDelta(state[Own.heading], goal), -HULL_TURN, HULL_TURN);
    state[Own.heading] = (state[Own.heading] + turn) & (TURN - 1);
    if (Math.abs(angleDelta(state[Own.heading], goal)) < TURN / 4) {
      wanted = state[state[BURNING] ? Own.boostStride : Own.stride];
    }
  }
  state[Own.speed] += fround(wanted - state[Own.speed]) * GRIP;
  if (wanted === 0 && state[Own.speed] < MIN_SPEED) state[Own.speed] = 0;
  return state[Own.speed] > 0;
}

function pushOut(at: Point, from: Point, distance: number): void {
  const dx = fround(at.x - from.x);
  const dy = fround(at.y - from.y);
  const scale = fround((distance + SKIN) / Math.max(length(dx, dy), SKIN));
  at.x = fround(from.x + fround(dx * scale));
  at.y = fround(from.y + fround(dy * scale));
}

/** Finds other tanks where the newest state has them, which is as good a guess as there is. */
export function tankFinder(mirror: Mirror): TankFinder {
  const found: Point = { x: 0, y: 0 };
  return (at) => {
    const { state } = mirror;
    for (let i = 0; i < state.movingCount; i++) {
      const slot = state.moving[i];
      if (state.kind[slot] !== Kind.tank || state.owner[slot] === mirror.player) continue;
      found.x = state.x[slot];
      found.y = state.y[slot];
      if (length(at.x - found.x, at.y - found.y) < 2 * TANK_SIZE) return found;
    }
    return undefined;
  };
}
