import { BLACK, type Frame, type GameContext, mix, type Spec } from "morula";
import { type Blasts, drawName, drawShield, lifeOf, ownField, radiansOf, Shots } from "morula/arcade";
import { HULL, SCORCH, TRACK, TREADS, TURRET } from "./art.ts";
import { drawGround, drawWall } from "./ground.ts";
import { BOOSTING, healthOf, Kind, Own, SHIELDED, TURRET_SHIFT, trackAgeMs, VIEW_MARGIN } from "./protocol.ts";

const OWN_LAG_MS = 25;
const WATCHING_LAG_MS = 160;
const BULLET_COLOR = 0xffb84a;
const LOOK = 1.08;
const SCORCH_MS = 15_000;
const MAX_SCORCHES = 32;
const SMOKE_PER_MS = 0.03;
/** One's own tank shows a pip for each bullet, if it carries up to this many. */
const MAX_PIPS = 12;

/** Draws the map. */
export class Scene {
  private readonly bullets: Shots;
  private readonly scorches: { x: number; y: number; leftMs: number }[] = [];

  constructor(
    private readonly context: GameContext,
    private readonly spec: Spec,
    private readonly blasts: Blasts,
  ) {
    const speed = Number(context.mirror.settings.BULLET_SPEED);
    this.bullets = new Shots(context, blasts, { gunKind: Kind.tank, muzzle: 38, speed, length: 34, width: 5.5 });
  }

  /** Marks the ground where a tank blew up. */
  scorch(x: number, y: number): void {
    if (this.scorches.push({ x, y, leftMs: SCORCH_MS }) > MAX_SCORCHES) this.scorches.shift();
  }

  draw(frame: Frame, dtMs: number, nowMs: number): void {
    const { painter, mirror } = this.context;
    const lagMs = lifeOf(mirror.own) === "alive" ? OWN_LAG_MS : WATCHING_LAG_MS;
    painter.camera.follow(frame.cameraX, frame.cameraY, dtMs, lagMs);
    painter.camera.cover(frame.halfWidth - VIEW_MARGIN, frame.halfHeight - VIEW_MARGIN, dtMs);
    this.blasts.applyShake(dtMs);
    drawGround(painter, this.spec);
    this.drawMarks(frame, dtMs);
    for (let row = 0; row < frame.count; row++) {
      if (frame.kind[row] !== Kind.wall) continue;
      drawWall(painter, frame.x[row], frame.y[row], frame.extra[row] & 0xffff, frame.extra[row] >>> 16);
    }
    for (let row = 0; row < frame.count; row++) {
      if (frame.kind[row] === Kind.tank) this.drawTank(frame, row, dtMs, nowMs);
    }
    for (let row = 0; row < frame.count; row++) {
      if (frame.kind[row] === Kind.bullet) this.bullets.draw(frame, row, BULLET_COLOR, nowMs);
      else if (frame.kind[row] === Kind.tank) this.drawGauges(frame, row);
    }
    this.blasts.draw(dtMs);
  }

  private drawMarks(frame: Frame, dtMs: number): void {
    const { painter, mirror } = this.context;
    for (const scorch of this.scorches) {
      scorch.leftMs = Math.max(scorch.leftMs - dtMs, 0);
      painter.alpha = Math.min((3 * scorch.leftMs) / SCORCH_MS, 1);
      if (scorch.leftMs > 0) painter.sprite(SCORCH, scorch.x, scorch.y, 62, scorch.x);
    }
    const clock = ownField(mirror.own, Own.clock);
    const lifeMs = Number(mirror.settings.TRACK_TIME);
    for (let row = 0; row < frame.living; row++) {
      if (frame.kind[row] !== Kind.track) continue;
      painter.alpha = 0.5 * frame.alpha[row] * Math.max(1 - trackAgeMs(frame.extra[row], clock) / lifeMs, 0);
      painter.sprite(TRACK, frame.x[row], frame.y[row], frame.size[row], radiansOf(frame.extra[row]));
    }
  }

  private drawTank(frame: Frame, row: number, dtMs: number, nowMs: number): void {
    const { painter, particles } = this.context;
    const x = frame.x[row];
    const y = frame.y[row];
    const size = frame.size[row] * LOOK;
    const extra = frame.extra[row];
    const color = this.context.colorOf(frame.owner[row]);
    const heading = radiansOf(extra);
    const turret = radiansOf(extra >>> TURRET_SHIFT);
    const cos = Math.cos(heading);
    const sin = Math.sin(heading);

    painter.alpha = frame.alpha[row] * 0.3;
    painter.rect(x + 3, y + 5, size * 0.95, size * 0.86, BLACK, heading, 7);
    painter.alpha = frame.alpha[row];
    if (extra & BOOSTING) painter.glow(x - cos * size, y - sin * size, size * (1.2 + 0.4 * Math.random()), 0xff9a3d);
    const rolled = Math.floor((x * cos + y * sin) / 6 + 3e6);
    painter.sprite(TREADS[rolled % TREADS.length], x, y, size, heading);
    painter.sprite(HULL, x, y, size, heading, color);
    painter.alpha = frame.alpha[row] * 0.3;
    painter.sprite(TURRET, x + 2, y + 3, size, turret, BLACK);
    painter.alpha = frame.alpha[row];
    painter.sprite(TURRET, x, y, size, turret, color);
    if (extra & SHIELDED) drawShield(painter, x, y, size + 11, 0x9fe6ff, nowMs);

    if (Math.random() >= dtMs * SMOKE_PER_MS) return;
    const stray = 30 * (Math.random() - 0.5);
    if (extra & BOOSTING) {
      particles.emit(x - cos * size, y - sin * size, stray - cos * 30, stray - sin * 30, 0xc9b98a, 7, 500);
    } else if (healthOf(extra) < 0.3) {
      particles.emit(x - cos * size * 0.6, y - sin * size * 0.6, stray, -45, 0x2a2a2a, 7, 900);
    }
  }

  private drawGauges(frame: Frame, row: number): void {
    const { painter, mirror } = this.context;
    const x = frame.x[row];
    const top = frame.y[row] - frame.size[row] - 18;
    const bottom = frame.y[row] + frame.size[row] + 17;
    const health = healthOf(frame.extra[row]);
    painter.alpha = frame.alpha[row] * 0.6;
    painter.rect(x, top, 23, 3.5, BLACK, 0, 3.5);
    painter.alpha = frame.alpha[row];
    painter.rect(x - 22 * (1 - health), top, 22 * health, 2.5, mix(0xff4747, 0x7bea6a, health), 0, 2.5);
    drawName(this.context, frame.owner[row], x, top - 14);

    const capacity = Number(mirror.settings.AMMO_LIMIT);
    if (frame.owner[row] !== mirror.player || capacity > MAX_PIPS) return;
    const ammo = ownField(mirror.own, Own.ammo);
    for (let pip = 0; pip < capacity; pip++) {
      painter.alpha = pip + 1 <= ammo ? 1 : 0.4;
      painter.rect(x + (pip - (capacity - 1) / 2) * 7, bottom, 2.2, 4.5, pip + 1 <= ammo ? BULLET_COLOR : BLACK, 0, 2);
    }
  }
}
