import {
  type Color,
  clamp,
  css,
  ease,
  type Figure,
  type Frame,
  formatDuration,
  type GameContext,
  type Point,
  type Rules,
  type Status,
  TEAMS,
  type Team,
  teamOf,
  type View,
} from "morula";
import { BORDER_COLOR, CellsArt } from "./art.ts";
import { Palette } from "./palette.ts";
import { Kind, type Own, Phase, readOwn } from "./protocol.ts";
import { bannerOf } from "./rounds.ts";
import { labelMinimap } from "./sectors.ts";
import { SOUNDS } from "./sounds.ts";

/** The server shows a wide view. The camera starts this much closer, and the wheel can draw it back. */
const CLOSENESS = 1.9;
/** As far as the view allows, it starts far enough back to show a split's reach, and this many of one's own radii. */
const MIN_REACH = 1250;
const MIN_RADII = 10;
const CAMERA_LAG_MS = 70;
/** The walls close in a step with each state, and are drawn gliding. */
const BORDER_LAG_MS = 80;
/** One's own cells stay within this part of the screen. */
const FRAMING = 0.85;

/** The cell game on the screen: the viewer's state, the camera and the steering. */
export class CellsView implements View {
  readonly rules: Rules;
  private readonly art: CellsArt;
  private readonly palette: Palette;
  private border = 1;
  private readonly pointer: Point = { x: 0, y: 0 };
  private own: Own = { life: "dead", steered: Kind.cell, score: 0, cells: 0 };

  constructor(private readonly context: GameContext) {
    const { mirror } = context;
    this.palette = new Palette(mirror);
    this.art = new CellsArt(context, this.palette);
    const view = this;
    this.rules = {
      steering: {
        get kinds() {
          return view.own.life === "alive" ? 1 << view.own.steered : 0;
        },
        get aim() {
          return view.own.lock ?? view.pointer;
        },
        get border() {
          return view.border;
        },
        speed: (radius) =>
          1.76 * radius ** -0.4396754 * Number(mirror.settings.PLAYER_SPEED) * Number(mirror.settings.TIME_SCALE),
      },
    };
  }

  aim(pointer: Point): void {
    this.pointer.x = pointer.x;
    this.pointer.y = pointer.y;
  }

  status(): Status {
    const { mirror, painter, particles } = this.context;
    const before = this.own;
    const wasAlive = before.life === "alive";
    this.own = readOwn(mirror.own, Number(mirror.settings.TEAMS ?? 0));
    const { life, watched, lastLife, round } = this.own;
    if (wasAlive && life === "alive" && before.steered === this.own.steered) this.soundChanges(before);
    if (wasAlive && life === "dead") {
      const { x, y, zoom } = painter.camera;
      particles.burst(x, y, this.playerColor(mirror.player), 60, 320 / zoom, 9 / zoom, 1100);
    }
    const banner = round && bannerOf(this.context, round);
    const closed = mirror.settings.LAST_MAN_STANDING === true && round !== undefined && round.phase >= Phase.playing;
    const delay = closed ? this.context.t("round.sitOut") : undefined;
    return { life, watched, delay, killer: lastLife?.killer, figures: this.figures(), banner, teams: this.teams() };
  }

  private soundChanges(before: Own): void {
    const gain = this.own.score - before.score;
    if (this.own.cells > before.cells) this.context.sound(SOUNDS.split);
    else if (gain > 0) this.context.sound(gain > Math.max(before.score / 20, 20) ? SOUNDS.meal : SOUNDS.pellet);
  }

  playerColor(player: number): Color {
    return this.palette.player(player);
  }

  drawMinimap(pen: CanvasRenderingContext2D): void {
    const { spec } = this.context.mirror;
    if (this.context.option("sectors")) labelMinimap(pen, spec);
    if (this.border >= 1) return;
    pen.beginPath();
    for (const share of [1, this.border]) {
      pen.rect(
        -spec.halfWidth * share,
        -spec.halfHeight * share,
        2 * spec.halfWidth * share,
        2 * spec.halfHeight * share,
      );
    }
    pen.fillStyle = `${css(BORDER_COLOR)}55`;
    pen.fill("evenodd");
  }

  draw(frame: Frame, dtMs: number, nowMs: number): void {
    const { camera } = this.context.painter;
    camera.follow(frame.cameraX, frame.cameraY, dtMs, CAMERA_LAG_MS);
    const filling = Math.max(camera.width / frame.halfWidth, camera.height / frame.halfHeight) / 2;
    const reach = Math.max(MIN_REACH, MIN_RADII * Math.sqrt(100 * this.own.score));
    const baseZoom = clamp(Math.max(camera.width, camera.height) / 2 / reach, filling, filling * CLOSENESS);
    camera.zoomTo(Math.min(Math.max(baseZoom * camera.magnification, filling), this.zoomToFit(frame)), dtMs);
    const border = this.own.border ?? 1;
    this.border = Math.max(border, this.border + (border - this.border) * ease(dtMs, BORDER_LAG_MS));
    this.palette.update(nowMs);
    this.art.draw(frame, this.own, this.border, nowMs);
  }

  /** Returns the closest zoom at which all of the followed player's cells are on the screen. */
  private zoomToFit(frame: Frame): number {
    const { mirror, painter } = this.context;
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

  private teams(): Team[] | undefined {
    const { mirror, t } = this.context;
    const own = teamOf(mirror.player, this.palette.teams);
    return this.own.teams?.map((share, team) => ({
      name: t(TEAMS[team].name),
      color: TEAMS[team].color,
      share,
      own: TEAMS[team] === own,
    }));
  }

  private figures(): Figure[] {
    const { life, score, cells, lastLife, minions } = this.own;
    if (life === "alive" || life === "spectating") {
      return [
        { label: "mass", value: score },
        { label: "cells", value: cells },
        ...(minions ? [{ label: minions.frozen ? "minionsFrozen" : "minions", value: minions.count }] : []),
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
