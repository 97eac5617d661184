import { clamp, ease, type Frame, type GameContext, type Spec } from "morula";
import {
  type Blasts,
  drawFlame,
  drawName,
  drawShield,
  drawSky,
  NIGHT,
  ownField,
  radiansOf,
  Shots,
} from "morula/arcade";
import { ENEMIES, FUSELAGE, METEORS, WINGS } from "./art.ts";
import { Kind, Own, SHIELDED } from "./protocol.ts";

/** How fast the sky goes by, in units a millisecond. */
const SCROLL = 0.42;
/** Pictures are drawn a little bigger than what collides, so that a graze is forgiven. */
const LOOK = 1.35;
const TILT_MS = 90;
const BOLT_COLOR = 0xff5df0;
/** A ship shows a pip for each point, in a match of up to this many. */
const MAX_PIPS = 10;

/** Draws the field, which is all on the screen. */
export class Scene {
  private readonly lasers: Shots;
  private readonly bolts: Shots;
  /** By player. */
  private readonly tilts: { y: number; angle: number }[] = [];

  constructor(
    private readonly context: GameContext,
    private readonly spec: Spec,
    private readonly blasts: Blasts,
  ) {
    const { LASER_SPEED, ENEMY_SHOT_SPEED } = context.mirror.settings;
    const look = { gunKind: Kind.ship, muzzle: 28 };
    this.lasers = new Shots(context, blasts, { ...look, speed: Number(LASER_SPEED), length: 62, width: 5 });
    this.bolts = new Shots(context, blasts, { ...look, speed: Number(ENEMY_SHOT_SPEED), length: 9, width: 8 });
  }

  draw(frame: Frame, dtMs: number, nowMs: number): void {
    const { painter } = this.context;
    painter.camera.follow(0, 0, dtMs, 0);
    painter.camera.contain(this.spec.halfWidth, this.spec.halfHeight, dtMs);
    this.blasts.applyShake(dtMs);
    drawSky(painter, nowMs * SCROLL, 0, nowMs);
    for (let row = 0; row < frame.count; row++) {
      const kind = frame.kind[row];
      painter.alpha = frame.alpha[row];
      if (kind === Kind.laser) this.lasers.draw(frame, row, this.context.colorOf(frame.owner[row]), nowMs);
      else if (kind === Kind.bolt) this.bolts.draw(frame, row, BOLT_COLOR, nowMs);
      else if (kind !== Kind.ship) this.drawEnemy(frame, row);
    }
    for (let row = 0; row < frame.count; row++) {
      if (frame.kind[row] === Kind.ship) this.drawShip(frame, row, dtMs, nowMs);
    }
    this.drawSurround();
    this.blasts.draw(dtMs);
  }

  private drawEnemy(frame: Frame, row: number): void {
    const { painter } = this.context;
    const x = frame.x[row];
    const y = frame.y[row];
    const size = frame.size[row];
    if (frame.kind[row] === Kind.meteor) {
      const slot = frame.id[row] & 0xffff;
      painter.sprite(METEORS[slot % METEORS.length], x, y, size * 1.05, x / (slot % 2 ? 160 : -220), 0xe8d8d0);
      return;
    }
    const { picture, color } = ENEMIES[frame.kind[row]];
    const angle = radiansOf(frame.extra[row]);
    if (frame.kind[row] === Kind.hunter) {
      drawFlame(painter, x - Math.cos(angle) * size, y - Math.sin(angle) * size, size * 0.6, angle);
    }
    painter.alpha = frame.alpha[row] * 0.5;
    painter.glow(x, y, size * 2.8, color);
    painter.alpha = frame.alpha[row];
    painter.sprite(picture, x, y, size * LOOK, angle);
  }

  private drawShip(frame: Frame, row: number, dtMs: number, nowMs: number): void {
    const { painter, mirror } = this.context;
    const x = frame.x[row];
    const y = frame.y[row];
    const size = frame.size[row] * LOOK;
    const owner = frame.owner[row];
    const color = this.context.colorOf(owner);
    this.tilts[owner] ??= { y, angle: 0 };
    const tilt = this.tilts[owner];
    tilt.angle += (clamp((y - tilt.y) / Math.max(dtMs, 1) / 2, -0.2, 0.2) - tilt.angle) * ease(dtMs, TILT_MS);
    tilt.y = y;

    painter.alpha = frame.alpha[row] * 0.35;
    painter.glow(x, y, size * 2.2, color);
    painter.alpha = frame.alpha[row];
    drawFlame(painter, x - size * 0.85, y - size * 0.85 * tilt.angle, size * 0.5, tilt.angle);
    painter.sprite(WINGS, x, y, size, tilt.angle, color);
    painter.sprite(FUSELAGE, x, y, size, tilt.angle);
    if (frame.extra[row] & SHIELDED) drawShield(painter, x, y, size + 6, color, nowMs);
    drawName(this.context, owner, x, y + size + 16);
    this.drawPips(owner, x, y - size - 10);
    if (owner === mirror.player && ownField(mirror.own, Own.countdownMs) > 0) {
      const pulse = (nowMs % 800) / 800;
      painter.alpha = pulse;
      painter.ring(x, y, size * (3.2 - 2 * pulse), 3, 0xffe27a);
    }
  }

  private drawPips(player: number, x: number, y: number): void {
    const { painter, mirror } = this.context;
    const { board, settings } = mirror;
    const goal = Number(settings.WIN_SCORE);
    const rank = board.player.indexOf(player);
    const score = rank >= 0 && rank < board.count ? board.score[rank] : 0;
    for (let pip = 0; goal <= MAX_PIPS && pip < goal; pip++) {
      painter.alpha = pip < score ? 1 : 0.25;
      painter.circle(x + (pip - (goal - 1) / 2) * 9, y, 3, pip < score ? 0xffe27a : 0xffffff);
    }
  }

  /** Dims what a screen of another shape shows beyond the field. */
  private drawSurround(): void {
    const { painter } = this.context;
    const { halfWidth, halfHeight } = this.spec;
    const far = Math.max(painter.camera.width, painter.camera.height) / painter.camera.zoom;
    for (let side = -1; side <= 1; side += 2) {
      painter.alpha = 0.72;
      painter.rect(0, side * (halfHeight + far), far, far, NIGHT);
      painter.rect(side * (halfWidth + far), 0, far, halfHeight, NIGHT);
      painter.alpha = 0.5;
      painter.rect(0, side * (halfHeight + 2), halfWidth, 1, 0x5a8cff);
      painter.rect(side * (halfWidth + 2), 0, 1, halfHeight, 0x5a8cff);
    }
  }
}
