import type { Input } from "../wire/messages.ts";

/** The actions that every game has. A game's own start at 16. */
export const Action = { none: 0, spawn: 1, spectate: 2, roam: 3 } as const;

export interface Point {
  x: number;
  y: number;
}

/** What a game tells the netcode. With none of it, everything is interpolated. */
export interface Rules {
  /** Blends two values of an entity's Extra. Without it, the later one is shown. */
  blendExtra?(kind: number, from: number, to: number, share: number): number;
  /** Predicts one's own body exactly, in a game whose inputs move it. */
  motion?: Motion;
  /** Shows other players where they are now, not where they were. */
  heading?: Heading;
  /** Predicts one's own bodies roughly, in a game whose inputs only set a course. */
  steering?: Steering;
}

/** How many numbers a predicted state has. The first two are x and y; the rest are the game's own. */
export const STATE_LENGTH = 16;

export interface Motion {
  /** The kind of one's own entity. */
  kind: number;
  /** Fills state from the server's View.Own, or returns false if one has no body. */
  read(own: DataView, state: Float32Array): boolean;
  /** Applies one input, to the same bits as the server does. */
  step(state: Float32Array, input: Readonly<Input>): void;
  /** Returns the Extra to draw one's own entity with. */
  extra?(state: Float32Array, extra: number): number;
  /** Set if the camera stays where the server put it, rather than following one's own body. */
  fixedCamera?: boolean;
}

export interface Heading {
  /** The kind of the entities to extrapolate. */
  kind: number;
  /** Sets out to the velocity, a millisecond, of an entity with this Extra. */
  velocity(extra: number, out: Point): void;
}

export interface Steering {
  /** A bit for each kind of one's own that heads for the aim now, or 0. It is read every frame. */
  readonly kinds: number;
  /** Where they head, in world coordinates. It is read every frame. */
  readonly aim: Readonly<Point>;
  /** The share of the map within which they stay, if it is not all of it. It is read every frame. */
  readonly border?: number;
  /** The distance that a body of this size covers in a millisecond. */
  speed(size: number): number;
}

/** Blends two angles the short way round, where `turn` is a full circle in their unit. */
export function blendAngle(from: number, to: number, share: number, turn: number): number {
  const change = to - from;
  const angle = from + (change - turn * Math.round(change / turn)) * share;
  return angle - turn * Math.floor(angle / turn);
}
