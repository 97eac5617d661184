import { clamp, DrawOrder, drawGround, type Frame, type GameContext, type Spec, WHITE } from "morula";
import { CROWN, FACES, GEM_COLORS, GEMS, TRAP, TRAP_COLOR } from "./art.ts";
import { angleOf, Kind, speedOf, VIEW_MARGIN } from "./protocol.ts";

const GRID_SPACING = 60;
/** A gem that one's own predicted body touches is swallowed at once, and comes back if the server does not agree. */
const GULP_MS = 110;
const DOUBT_MS = 700;
/** The camera follows one's own body closely, and glides to anyone else. */
const OWN_LAG_MS = 25;
const WATCHING_LAG_MS = 160;
const DUST_PER_MS = 0.02;

/** Draws the world. */
export class Scene {
  private readonly order = new DrawOrder();
  /** By slot: the gem that one's own body touched, and when. */
  private readonly gulpedId = new Uint32Array(1 << 16);
  private readonly gulpedAtMs = new Float64Array(1 << 16);
  private lastGulpMs = Number.NEGATIVE_INFINITY;

  constructor(
    private readonly context: GameContext,
    private readonly spec: Spec,
  ) {}

  draw(frame: Frame, dtMs: number, nowMs: number): void {
    const { painter, mirror } = this.context;
    let own = -1;
    for (let row = 0; row < frame.living; row++) {
      if (frame.kind[row] === Kind.player && frame.owner[row] === mirror.player) own = row;
    }
    painter.camera.follow(frame.cameraX, frame.cameraY, dtMs, own < 0 ? WATCHING_LAG_MS : OWN_LAG_MS);
    painter.camera.cover(frame.halfWidth - VIEW_MARGIN, frame.halfHeight - VIEW_MARGIN, dtMs);
    drawGround(painter, this.spec.halfWidth, this.spec.halfHeight, GRID_SPACING);

    for (let row = 0; row < frame.count; row++) {
      painter.alpha = frame.alpha[row];
      if (frame.kind[row] === Kind.gem) this.drawGem(frame, row, own, nowMs);
      else if (frame.kind[row] === Kind.trap) this.drawTrap(frame, row, nowMs);
    }
    const rows = this.order.sort(frame);
    for (let i = 0; i < frame.count; i++) {
      if (frame.kind[rows[i]] === Kind.player) this.drawPlayer(frame, rows[i], own, dtMs, nowMs);
    }
    painter.alpha = 1;
  }

  private drawGem(frame: Frame, row: number, own: number, nowMs: number): void {
    const { painter } = this.context;
    const slot = frame.id[row] & 0xffff;
    const look = slot % GEMS.length;
    const gulped = own < 0 ? 0 : this.gulp(frame, row, own, nowMs);
    if (gulped >= 1) return;
    const x = gulped > 0 ? frame.x[row] + (frame.x[own] - frame.x[row]) * gulped : frame.x[row];
    const y = gulped > 0 ? frame.y[row] + (frame.y[own] - frame.y[row]) * gulped : frame.y[row];
    const shimmer = Math.sin(nowMs / 420 + slot * 1.7);
    const size = frame.size[row] * (1.15 + 0.06 * shimmer);
    painter.alpha = frame.alpha[row] * (0.3 + 0.1 * shimmer);
    painter.glow(x, y, size * 2.6, GEM_COLORS[look]);
    painter.alpha = frame.alpha[row];
    painter.sprite(GEMS[look], x, y, size, 0.25 * Math.sin(nowMs / 900 + slot));
  }

  /** Returns how far one's own body has swallowed a gem, from 0 to 1 and beyond. */
  private gulp(frame: Frame, row: number, own: number, nowMs: number): number {
    const slot = frame.id[row] & 0xffff;
    const sinceMs = nowMs - this.gulpedAtMs[slot];
    if (this.gulpedId[slot] === frame.id[row] && sinceMs < DOUBT_MS) return sinceMs / GULP_MS;
    const gap2 = (frame.x[row] - frame.x[own]) ** 2 + (frame.y[row] - frame.y[own]) ** 2;
    if (this.context.mirror.predicting && row < frame.living && gap2 < (frame.size[row] + frame.size[own]) ** 2) {
      this.gulpedId[slot] = frame.id[row];
      this.gulpedAtMs[slot] = this.lastGulpMs = nowMs;
      this.context.particles.burst(frame.x[row], frame.y[row], GEM_COLORS[slot % GEMS.length], 6, 34, 2.2, 400);
    }
    return 0;
  }

  private drawTrap(frame: Frame, row: number, nowMs: number): void {
    const { painter } = this.context;
    const phase = frame.id[row] & 0xffff;
    painter.alpha = frame.alpha[row] * (0.32 + 0.14 * Math.sin(nowMs / 240 + phase));
    painter.glow(frame.x[row], frame.y[row], frame.size[row] * 2.6, TRAP_COLOR);
    painter.alpha = frame.alpha[row];
    painter.sprite(TRAP, frame.x[row], frame.y[row], frame.size[row] * 1.15, nowMs / 1500 + phase);
  }

  private drawPlayer(frame: Frame, row: number, own: number, dtMs: number, nowMs: number): void {
    const { painter, particles, mirror } = this.context;
    const x = frame.x[row];
    const y = frame.y[row];
    const size = frame.size[row];
    const owner = frame.owner[row];
    const angle = angleOf(frame.extra[row]);
    const color = this.context.colorOf(owner);
    const moving = speedOf(frame.extra[row]) > 0;
    if (moving && Math.random() < dtMs * DUST_PER_MS) {
      const behind = angle + Math.PI + (Math.random() - 0.5);
      particles.emit(x + Math.cos(behind) * size, y + Math.sin(behind) * size, 0, 0, color, 2 + size / 14, 450);
    }

    // Sizes that are close are hard to judge by eye, and the bigger one wins.
    const threat = own >= 0 && size > frame.size[own];
    painter.alpha = frame.alpha[row] * (threat ? 0.55 : 0.25);
    painter.glow(x, y, size * 1.5 + 14, threat ? TRAP_COLOR : color);
    painter.alpha = frame.alpha[row];
    if (threat) painter.ring(x, y, size + 5, 2, TRAP_COLOR);
    painter.circle(x, y, size, color, 1.5 + size / 16);
    const chew = moving ? Math.round(0.5 + 0.5 * Math.sin(nowMs / 130 + owner)) : 0;
    painter.sprite(FACES[row === own && nowMs - this.lastGulpMs < 2 * GULP_MS ? 2 : chew], x, y, size, angle);

    const textSize = clamp(size * 0.4, 14, 34);
    const { board } = mirror;
    const player = mirror.players.get(owner);
    painter.text(
      player ? this.context.label(player) : "",
      x,
      y + size + 6 + textSize * 0.6,
      textSize,
      WHITE,
      textSize * 12,
    );
    if (board.count > 0 && board.player[0] === owner && board.score[0] > 0) {
      painter.sprite(CROWN, x, y - size - 6 - textSize * 0.6, textSize * 0.8);
    }
  }
}
