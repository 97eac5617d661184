import { type Color, type Frame, type GameContext, mix, Sound, WHITE } from "morula";
import { radiansOf } from "./angle.ts";
import type { Blasts } from "./blasts.ts";

/** How long the netcode takes to fade an entity out. */
const EXIT_MS = 120;
/** A shot's way from the muzzle, as drawn, closes on its true one by e in this time. */
const MERGE_MS = 140;
/** A shot that is first seen further than this from its owner was not just fired. */
const NEAR = 220;

const SHOT = new Sound([{ wave: "square", hz: 1100, toHz: 220, ms: 110, gain: 0.22 }]);

export interface ShotLook {
  /** The kind of the entities that fire, and how far from their centres the muzzle is. */
  gunKind: number;
  muzzle: number;
  /** In units a second. */
  speed: number;
  length: number;
  width: number;
}

/**
 * Draws shots, whose Extra is their direction. One's own ship is drawn ahead of the server's, and states are far apart
 * for something so fast, so each shot is started from the muzzle that is on the screen and kept moving to its end.
 */
export class Shots {
  /** By slot. */
  private readonly seen: { id: number; dx: number; dy: number; atMs: number }[] = [];

  constructor(
    private readonly context: GameContext,
    private readonly blasts: Blasts,
    private readonly look: ShotLook,
  ) {}

  draw(frame: Frame, row: number, color: Color, nowMs: number): void {
    const { painter, mirror } = this.context;
    const { gunKind, muzzle, speed, length, width } = this.look;
    const sendMs = mirror.spec?.sendMs ?? 0;
    const angle = radiansOf(frame.extra[row]);
    const cos = Math.cos(angle);
    const sin = Math.sin(angle);
    // An entity stands still while it fades in or out, and its alpha tells for how long.
    const leaving = row >= frame.living;
    const aheadMs = (1 - frame.alpha[row]) * (leaving ? Math.max(EXIT_MS, sendMs) : -sendMs);
    let x = frame.x[row] + (cos * speed * aheadMs) / 1000;
    let y = frame.y[row] + (sin * speed * aheadMs) / 1000;

    const slot = frame.id[row] & 0xffff;
    this.seen[slot] ??= { id: 0, dx: 0, dy: 0, atMs: 0 };
    const seen = this.seen[slot];
    if (seen.id !== frame.id[row] && !leaving) {
      const gun = rowOf(frame, gunKind, frame.owner[row]);
      const fired = gun >= 0 && Math.hypot(frame.x[gun] - x, frame.y[gun] - y) < NEAR;
      seen.id = frame.id[row];
      seen.atMs = nowMs;
      seen.dx = fired ? frame.x[gun] + cos * muzzle - x : 0;
      seen.dy = fired ? frame.y[gun] + sin * muzzle - y : 0;
      if (fired) this.blasts.flash(x + seen.dx, y + seen.dy, 3 * width, color);
      if (fired) this.context.sound(SHOT, x, y);
    }
    const own = seen.id === frame.id[row];
    const ageMs = own ? nowMs - seen.atMs : Number.POSITIVE_INFINITY;
    x += seen.dx * Math.exp(-ageMs / MERGE_MS);
    y += seen.dy * Math.exp(-ageMs / MERGE_MS);

    const alpha = leaving ? Math.max(1 - (1.5 * aheadMs) / sendMs, 0) : 1;
    // A new shot's tail must not stick out behind its gun.
    const tail = seen.dx || seen.dy ? Math.min(length, muzzle / 2 + (ageMs * speed) / 2000) : length;
    painter.alpha = 0.7 * alpha;
    painter.glow(x, y, 4.5 * width, color);
    painter.alpha = 0.45 * alpha;
    painter.line(x - cos * tail, y - sin * tail, x, y, 1.7 * width, color);
    painter.alpha = alpha;
    painter.line(x - cos * tail * 0.6, y - sin * tail * 0.6, x, y, 0.8 * width, mix(color, WHITE, 0.75));
  }
}

/** Returns the row of a player's entity of some kind, or -1. */
function rowOf(frame: Frame, kind: number, player: number): number {
  for (let row = 0; row < frame.living; row++) {
    if (frame.kind[row] === kind && frame.owner[row] === player) return row;
  }
  return -1;
}
