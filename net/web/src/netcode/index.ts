export type * from "./control.gen.ts";
export { Frame } from "./frame.ts";
export { runLoop, type Screen, type Source } from "./loop.ts";
export { clamp, decay, direction } from "./maths.ts";
export { type EffectListener, Mirror, type Packet } from "./mirror.ts";
export type { Seat } from "./reconnector.ts";
export { Action, blendAngle, type Heading, type Motion, type Point, type Rules, type Steering } from "./rules.ts";
export { releaseSeat, Session, type Status } from "./session.ts";
export type { Stats, Switches } from "./stats.ts";
