import {
  colorOf,
  type Figure,
  type Frame,
  formatDuration,
  type Point,
  type Rules,
  type Stage,
  type Status,
  type View,
} from "morula";
import { CellsArt } from "./art.ts";
import { Kind, type Own, readOwn } from "./protocol.ts";

/** The server shows a wide view. The camera starts this much closer, and the wheel can draw it back. */
const CLOSENESS = 1.9;
const CAMERA_LAG_MS = 70;
/** One's own cells stay within this part of the screen. */
const FRAMING = 0.85;

/** The cell game on the screen: the viewer's state, the camera and the steering. */
export class CellsView implements View {
  readonly rules: Rules;
  private readonly art: CellsArt;
  private readonly pointer: Point = { x: 0, y: 0 };
  private own: Own = { life: "dead", steered: Kind.cell, score: 0, cells: 0 };

  constructor(private readonly stage: Stage) {
    this.art = new CellsArt(stage);
    const view = this;
    const { settings } = stage.mirror;
    this.rules = {
      steering: {
        get kinds() {
          return view.own.life === "alive" ? 1 << view.own.steered : 0;
        },
        get aim() {
          return view.own.lock ?? view.pointer;
        },
        speed: (radius) => 1.76 * radius ** -0.4396754 * Number(settings.PLAYER_SPEED) * Number(settings.TIME_SCALE),
      },
    };
  }

  aim(pointer: Point): void {
    this.pointer.x = pointer.x;
    this.pointer.y = pointer.y;
  }

  status(): Status {
    const { mirror, painter, particles } = this.stage;
    const wasAlive = this.own.life === "alive";
    this.own = readOwn(mirror.own);
    const { life, watched, lastLife } = this.own;
    if (wasAlive && life === "dead") {
      const { x, y, zoom } = painter.camera;
      particles.burst(x, y, colorOf(mirror.player), 60, 320 / zoom, 9 / zoom, 1100);
    }
    return { life, watched, killer: lastLife?.killer, figures: this.figures() };
  }

  draw(frame: Frame, dtMs: number, nowMs: number): void {
    const { camera } = this.stage.painter;
    camera.follow(frame.cameraX, frame.cameraY, dtMs, CAMERA_LAG_MS);
    const filling = Math.max(camera.width / frame.halfWidth, camera.height / frame.halfHeight) / 2;
    camera.zoomTo(Math.min(filling * Math.max(CLOSENESS * camera.magnification, 1), this.zoomToFit(frame)), dtMs);
    this.art.draw(frame, this.own, nowMs);
  }

  /** Returns the closest zoom at which all of the followed player's cells are on the screen. */
  private zoomToFit(frame: Frame): number {
    const { mirror, painter } = this.stage;
    const followed = this.own.watched ?? mirror.player;
    let reachX = 0;
    let reachY = 0;
    for (let row = 0; row < frame.living; row++) {
      if (frame.owner[row] !== followed || frame.kind[row] > Kind.secondHalf) continue;
      reachX = Math.max(reachX, Math.abs(frame.x[row] - frame.cameraX) + frame.size[row]);
      reachY = Math.max(reachY, Math.abs(frame.y[row] - frame.cameraY) + frame.size[row]);
    }
    return (FRAMING * Math.min(painter.camera.width / reachX, painter.camera.height / reachY)) / 2;
  }

  private figures(): Figure[] {
    const { life, score, cells, lastLife } = this.own;
    if (life === "alive" || life === "spectating") {
      return [
        { label: "mass", value: score },
        { label: "cells", value: cells },
      ];
    }
    if (life === "spawning" || !lastLife) return [];
    return [
      { label: "peakMass", value: lastLife.peakMass },
      { label: "timeAlive", value: formatDuration(lastLife.livedMs) },
      { label: "kills", value: lastLife.kills },
      { label: "cellsEaten", value: lastLife.cellsEaten },
    ];
  }
}
