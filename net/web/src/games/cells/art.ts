import { DrawOrder, drawGround, type Frame, type GameContext, type Spec, WHITE } from "morula";
import { drawMarkers } from "./markers.ts";
import type { Palette } from "./palette.ts";
import { Kind, type Own } from "./protocol.ts";
import { drawSectors } from "./sectors.ts";
import { SOUNDS } from "./sounds.ts";

export const VIRUS_COLOR = 0x4be06a;
export const VIRUS_TEETH = 20;
const MOTHER_COLOR = 0xe0607e;
const MOTHER_TEETH = 36;
export const BORDER_COLOR = 0xff4d5e;
const GRID_SPACING = 100;
/** The time in which the ripple of a cell's edge moves on by a radian. */
const JELLY_MS = 420;
/** Sizes on the screen, in CSS pixels. */
const MIN_PELLET_PX = 2;
const MIN_SKIN_PX = 6;
const MIN_LABEL_PX = 14;
/** Under this, only a player's biggest cell is labelled, or a popped player would be a heap of names. */
const CROWDED_PX = 26;
const MIN_NAME_PX = 12;
const MIN_MASS_PX = 9;
const ROOMY_PX = 64;

/** Draws the cell game's world. */
export class CellsArt {
  private readonly order = new DrawOrder();
  /** By player: the row of their biggest cell. */
  private readonly biggest = new Int32Array(1 << 16);
  /** The viruses that have burst and are still fading. */
  private readonly burst = new Set<number>();
  private showNames = true;
  private showMass = true;
  private shortMass = false;
  private showSkins = true;
  private phase: number | undefined;

  constructor(
    private readonly context: GameContext,
    private readonly palette: Palette,
  ) {}

  /** The border is the share of the map that lies within the walls. */
  draw(frame: Frame, own: Own, border: number, nowMs: number): void {
    const { context, palette } = this;
    const { painter, mirror } = context;
    if (!mirror.spec) return;
    this.showNames = context.option("names");
    this.showMass = context.option("mass");
    this.shortMass = context.option("shortMass");
    const showPellets = context.option("pellets");
    this.showSkins = context.option("skins") && palette.teams === 0;
    this.phase = context.option("jelly") ? nowMs / JELLY_MS : undefined;
    drawGround(painter, mirror.spec.halfWidth, mirror.spec.halfHeight, context.option("grid") ? GRID_SPACING : 0);
    if (context.option("sectors")) drawSectors(painter, mirror.spec);
    if (border < 1) this.drawBorder(mirror.spec, border);
    drawMarkers(painter, frame);
    const marked = this.drawGuides(frame, own);
    this.burstViruses(frame);

    const { count, id, kind, owner, x, y, size, alpha } = frame;
    const minPellet = MIN_PELLET_PX / painter.camera.zoom;
    const rows = this.order.sort(frame);
    for (let i = 0; i < count; i++) if (kind[rows[i]] <= Kind.secondHalf) this.biggest[owner[rows[i]]] = rows[i];
    for (let i = 0; i < count; i++) {
      const row = rows[i];
      const radius = size[row];
      if (!painter.sees(x[row], y[row], radius * 1.2 + minPellet)) continue;
      painter.alpha = alpha[row];
      switch (kind[row]) {
        case Kind.pellet:
          if (showPellets) painter.circle(x[row], y[row], Math.max(radius, minPellet), palette.any(id[row] & 0xffff));
          break;
        case Kind.ejected:
          painter.circle(x[row], y[row], radius, palette.player(owner[row]), radius * 0.16);
          break;
        case Kind.virus:
          painter.spikes(x[row], y[row], radius * 1.1, VIRUS_TEETH, VIRUS_COLOR, nowMs / 6000 + (id[row] & 0xff));
          painter.circle(x[row], y[row], radius * 0.42, 0x2aa94d);
          break;
        case Kind.mother:
          painter.spikes(x[row], y[row], radius * 1.05, MOTHER_TEETH, MOTHER_COLOR, -nowMs / 14000 + (id[row] & 0xff));
          painter.circle(x[row], y[row], radius * (0.5 + 0.03 * Math.sin(nowMs / 500)), 0xc24a68);
          painter.circle(x[row], y[row], radius * 0.22, 0xf59ab0);
          break;
        case Kind.dead:
          painter.circle(x[row], y[row], radius, painter.theme.dark ? 0x59607a : 0xb4bacb, rimOf(radius));
          break;
        case Kind.marker:
          break;
        default:
          this.drawCell(frame, row, owner[row] === mirror.player && kind[row] === marked);
      }
    }
    painter.alpha = 1;
  }

  /** Tints what the closing walls have taken, and draws the walls. */
  private drawBorder({ halfWidth, halfHeight }: Spec, share: number): void {
    const { painter } = this.context;
    const middle = (1 + share) / 2;
    const depth = (1 - share) / 2;
    const wall = 2 / painter.camera.zoom;
    for (let side = -1; side <= 1; side += 2) {
      painter.alpha = 0.16;
      painter.rect(side * middle * halfWidth, 0, depth * halfWidth, halfHeight, BORDER_COLOR);
      painter.rect(0, side * middle * halfHeight, share * halfWidth, depth * halfHeight, BORDER_COLOR);
      painter.alpha = 1;
      painter.rect(side * share * halfWidth, 0, wall, share * halfHeight + wall, BORDER_COLOR);
      painter.rect(0, side * share * halfHeight, share * halfWidth, wall, BORDER_COLOR);
    }
  }

  /** Draws a locked line. It returns the kind of cell to mark as steered, or -1 if the player has only one half. */
  private drawGuides(frame: Frame, { lock, steered }: Own): number {
    const { painter, mirror } = this.context;
    let marked = -1;
    let guided = -1;
    for (let row = 0; row < frame.living; row++) {
      if (frame.owner[row] !== mirror.player || frame.kind[row] > Kind.secondHalf) continue;
      if (frame.kind[row] === steered) guided = row;
      else marked = steered;
    }
    if (lock && guided >= 0) {
      const { camera, theme } = painter;
      const angle = Math.atan2(lock.y - frame.y[guided], lock.x - frame.x[guided]);
      painter.alpha = 0.35;
      painter.rect(
        frame.x[guided],
        frame.y[guided],
        (camera.width + camera.height) / camera.zoom,
        1 / camera.zoom,
        theme.ink,
        angle,
      );
      painter.ring(lock.x, lock.y, 9 / camera.zoom, 2 / camera.zoom, theme.ink);
    }
    return marked;
  }

  private burstViruses(frame: Frame): void {
    let fading = false;
    for (let row = frame.living; row < frame.count; row++) {
      if (frame.kind[row] !== Kind.virus) continue;
      fading = true;
      if (this.burst.has(frame.id[row])) continue;
      this.burst.add(frame.id[row]);
      const radius = frame.size[row];
      // A virus also fades when it leaves the view, which is off the screen.
      if (!this.context.painter.sees(frame.x[row], frame.y[row], -radius)) continue;
      this.context.particles.burst(frame.x[row], frame.y[row], VIRUS_COLOR, 24, radius * 6, radius * 0.22);
      this.context.sound(SOUNDS.virus, frame.x[row], frame.y[row]);
    }
    if (!fading && this.burst.size > 0) this.burst.clear();
  }

  private drawCell(frame: Frame, row: number, marked: boolean): void {
    const { painter, mirror } = this.context;
    const x = frame.x[row];
    const y = frame.y[row];
    const radius = frame.size[row];
    const radiusPx = radius * painter.camera.zoom;
    const color = this.palette.player(frame.owner[row]);
    const rim = rimOf(radius);
    if (this.phase === undefined || radiusPx < MIN_LABEL_PX) painter.circle(x, y, radius, color, rim);
    else painter.jelly(x, y, radius, color, rim, this.phase + (frame.id[row] & 0xffff));
    const player = radiusPx < MIN_SKIN_PX ? undefined : mirror.players.get(frame.owner[row]);
    const skinName = (frame.kind[row] === Kind.secondHalf && player?.secondSkin) || player?.skin;
    const skin = this.showSkins && skinName ? this.context.skin(skinName) : undefined;
    if (skin) painter.roundSprite(skin, x, y, radius - rim);
    if (marked) painter.ring(x, y, radius, Math.max(rim, 2 / painter.camera.zoom), painter.theme.ink);
    if (radiusPx < (row === this.biggest[frame.owner[row]] ? MIN_LABEL_PX : CROWDED_PX)) return;

    const pixel = 1 / painter.camera.zoom;
    const name = this.showNames && player ? this.context.label(player) : "";
    const nameSize = Math.max(radius * (skin ? 0.24 : 0.34), MIN_NAME_PX * pixel);
    // A name makes way for a skin's face, and hangs under a small one.
    const nameY = skin ? y + Math.max(radius * 0.56, Math.min(radius, ROOMY_PX * pixel * 0.56)) : y;
    painter.text(name, x, nameY, nameSize, WHITE, Math.max(radius * 1.7, ROOMY_PX * pixel));
    if (!this.showMass) return;
    const massSize = Math.max(nameSize * 0.62, MIN_MASS_PX * pixel);
    const massY = name ? nameY + (nameSize + massSize) * 0.6 : nameY;
    if (this.shortMass) painter.shortNumber((radius * radius) / 100, x, massY, massSize);
    else painter.number((radius * radius) / 100, x, massY, massSize);
  }
}

function rimOf(radius: number): number {
  return 4 + radius * 0.045;
}
