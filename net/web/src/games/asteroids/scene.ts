import { type Frame, type GameContext, mix, type Spec, WHITE } from "morula";
import {
  type Blasts,
  drawFlame,
  drawName,
  drawShield,
  drawSky,
  lifeOf,
  ownField,
  radiansOf,
  Shots,
} from "morula/arcade";
import { BODIES, ROCKS, TRIMS } from "./art.ts";
import { HULLS, hullOf, IMMUNE, Kind, Own, rockAngle, shapeOf, shieldsOf, THRUSTING, VIEW_MARGIN } from "./protocol.ts";

const OWN_LAG_MS = 60;
const WATCHING_LAG_MS = 220;
const EDGE_COLOR = 0x5a8cff;
const SHIELD_COLOR = 0x56d6ff;
const EXHAUST_PER_MS = 0.05;
/** Tints by shape, so that the field is not one grey. */
const ORES = [0xffffff, 0xffe2c4, 0xd5deff, 0xffd2c0, 0xe9e9e9, 0xdcf0e6];
/** The ships to choose from are on cards this wide, in CSS pixels, if the screen has room. */
const CARD_PX = 124;
/** On a screen that is less high, the top is taken by the figures, so the cards go to the bottom. */
const SHORT_PX = 560;

/** Draws the field. */
export class Scene {
  private readonly shots: Shots;

  constructor(
    private readonly context: GameContext,
    private readonly spec: Spec,
    private readonly blasts: Blasts,
  ) {
    const speed = Number(context.mirror.settings.SHOT_SPEED);
    this.shots = new Shots(context, blasts, { gunKind: Kind.ship, muzzle: 22, speed, length: 30, width: 3.6 });
  }

  draw(frame: Frame, dtMs: number, nowMs: number): void {
    const { painter, mirror } = this.context;
    const { camera } = painter;
    camera.follow(frame.cameraX, frame.cameraY, dtMs, lifeOf(mirror.own) === "alive" ? OWN_LAG_MS : WATCHING_LAG_MS);
    camera.cover(frame.halfWidth - VIEW_MARGIN, frame.halfHeight - VIEW_MARGIN, dtMs);
    this.blasts.applyShake(dtMs);
    drawSky(painter, camera.x, camera.y, nowMs);
    this.drawEdge(nowMs);

    for (let row = 0; row < frame.count; row++) {
      if (frame.kind[row] !== Kind.rock) continue;
      const shape = shapeOf(frame.extra[row]);
      const angle = rockAngle(frame.extra[row], frame.x[row], frame.y[row]);
      painter.alpha = frame.alpha[row];
      painter.sprite(ROCKS[shape], frame.x[row], frame.y[row], frame.size[row], angle, ORES[shape]);
    }
    for (let row = 0; row < frame.count; row++) {
      if (frame.kind[row] === Kind.shot) this.shots.draw(frame, row, this.context.colorOf(frame.owner[row]), nowMs);
    }
    for (let row = 0; row < frame.count; row++) {
      if (frame.kind[row] === Kind.ship) this.drawShip(frame, row, dtMs, nowMs);
    }
    this.blasts.draw(dtMs);
    if (this.choosing) this.drawHangar(ownField(mirror.own, Own.hull));
  }

  /** A spectator has no ship to choose. */
  private get choosing(): boolean {
    const { own, player } = this.context.mirror;
    return player !== 0 && ownField(own, Own.countdownMs) > 0;
  }

  private drawEdge(nowMs: number): void {
    const { painter } = this.context;
    const { halfWidth, halfHeight } = this.spec;
    for (let band = 0; band < 4; band++) {
      const half = 1.5 + 7 * band;
      painter.alpha = band === 0 ? 0.7 + 0.2 * Math.sin(nowMs / 300) : 0.07;
      for (let side = -1; side <= 1; side += 2) {
        painter.rect(side * (halfWidth + half), 0, half, halfHeight, EDGE_COLOR);
        painter.rect(0, side * (halfHeight + half), halfWidth + 2 * half, half, EDGE_COLOR);
      }
    }
  }

  private drawShip(frame: Frame, row: number, dtMs: number, nowMs: number): void {
    const { painter, particles } = this.context;
    const x = frame.x[row];
    const y = frame.y[row];
    const size = frame.size[row];
    const extra = frame.extra[row];
    const color = this.context.colorOf(frame.owner[row]);
    const angle = radiansOf(extra);
    painter.alpha = frame.alpha[row] * 0.3;
    painter.glow(x, y, size * 2.6, color);
    painter.alpha = frame.alpha[row];
    if (extra & THRUSTING) {
      const backX = -Math.cos(angle) * size;
      const backY = -Math.sin(angle) * size;
      drawFlame(painter, x + backX * 0.75, y + backY * 0.75, size * 0.6, angle);
      if (Math.random() < dtMs * EXHAUST_PER_MS) {
        const drift = 20 * (Math.random() - 0.5);
        particles.emit(x + backX * 1.5, y + backY * 1.5, backX + drift, backY - drift, color, 2.5, 600);
      }
    }
    this.drawHull(hullOf(extra), x, y, size, angle, color);
    if (extra & IMMUNE) drawShield(painter, x, y, size + 9, SHIELD_COLOR, nowMs);
    painter.alpha = frame.alpha[row] * 0.4;
    for (let shield = 0; shield < Math.min(shieldsOf(extra), 3); shield++) {
      painter.ring(x, y, size + 6 + 4 * shield, 1.2, SHIELD_COLOR);
    }
    painter.alpha = frame.alpha[row];
    drawName(this.context, frame.owner[row], x, y + size + 24);
  }

  private drawHull(hull: number, x: number, y: number, size: number, angle: number, color: number): void {
    this.context.painter.sprite(BODIES[hull], x, y, size, angle, color);
    this.context.painter.sprite(TRIMS[hull], x, y, size, angle);
  }

  /** Returns the ship whose card is at a place, or -1. */
  hullAt(x: number, y: number): number {
    const { card, y: cardY } = this.hangar();
    const hull = Math.floor((x - this.context.painter.camera.x) / card + HULLS.length / 2);
    return this.choosing && Math.abs(y - cardY) < card / 2 && hull >= 0 && hull < HULLS.length ? hull : -1;
  }

  /** Returns the size of a ship's card, and the height of their row. */
  private hangar(): { card: number; y: number } {
    const { camera } = this.context.painter;
    const card = Math.min(CARD_PX, camera.width / 4.4, camera.height / 4) / camera.zoom;
    return {
      card,
      y: camera.height < SHORT_PX ? camera.worldY(camera.height) - card * 0.6 : camera.y - card * 0.5 - 48,
    };
  }

  /** Shows the ships to choose from, in a row. */
  private drawHangar(chosen: number): void {
    const { painter, mirror, t } = this.context;
    const { camera } = painter;
    const { card, y } = this.hangar();
    const half = card * 0.46;
    const color = this.context.colorOf(mirror.player);
    for (const [hull, name] of HULLS.entries()) {
      const x = camera.x + (hull - (HULLS.length - 1) / 2) * card;
      painter.alpha = hull === chosen ? 1 : 0.25;
      painter.rect(x, y, half + 2, half + 2, hull === chosen ? color : WHITE, 0, card * 0.1 + 2);
      painter.alpha = 1;
      painter.rect(x, y, half, half, mix(0x111830, color, hull === chosen ? 0.2 : 0), 0, card * 0.1);
      painter.alpha = hull === chosen ? 1 : 0.7;
      this.drawHull(hull, x, y - card * 0.08, card * 0.27, -Math.PI / 2, color);
      painter.text(t(`hull.${name}`), x, y + card * 0.31, card * 0.125, WHITE, card * 0.85);
    }
    painter.alpha = 1;
  }
}
