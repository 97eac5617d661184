import { type Color, type GameContext, mix, type Painter, Sound, WHITE } from "morula";
import { noise } from "./pen.ts";

const MAX_SHOWN = 48;
const FIRE: Color = 0xffa23d;
const SHARDS = 9;
/** A shake shrinks by e in this time. */
const SHAKE_MS = 130;

const SPARK = new Sound([{ wave: "noise", hz: 5000, toHz: 1500, ms: 70, gain: 0.2 }]);
const THUD = new Sound([{ wave: "noise", hz: 1600, toHz: 200, ms: 240, gain: 0.4 }]);
const BOOM = new Sound([
  { wave: "noise", hz: 1200, toHz: 80, ms: 620, gain: 0.6 },
  { hz: 110, toHz: 36, ms: 450 },
]);
/** From this radius on, a blast booms. */
const BIG = 36;

interface Blast {
  x: number;
  y: number;
  size: number;
  color: Color;
  ageMs: number;
  lifeMs: number;
  /** Places the shards. A mere flash has none, and a seed of 0. */
  seed: number;
}

/** Flashes and explosions, and the shaking of the screen. */
export class Blasts {
  private readonly shown: Blast[] = [];
  private made = 0;
  private tremor = 0;
  private readonly calm = matchMedia("(prefers-reduced-motion: reduce)");

  constructor(private readonly context: GameContext) {}

  /** A short burst of light, as at a muzzle. */
  flash(x: number, y: number, size: number, color: Color): void {
    if (this.shown.length < MAX_SHOWN) this.shown.push({ x, y, size, color, ageMs: 0, lifeMs: 140, seed: 0 });
  }

  /** A flash and a few sparks, as where a shot strikes. */
  spark(x: number, y: number, color: Color): void {
    this.flash(x, y, 16, color);
    this.context.sound(SPARK, x, y);
    this.context.particles.burst(x, y, mix(color, WHITE, 0.5), 8, 38, 2.2, 320);
  }

  /** Blows up something of this radius and colour. */
  explode(x: number, y: number, size: number, color: Color): void {
    const lifeMs = 480 + 4 * size;
    this.context.sound(size < BIG ? THUD : BOOM, x, y);
    if (this.shown.length < MAX_SHOWN) this.shown.push({ x, y, size, color, ageMs: 0, lifeMs, seed: ++this.made });
    this.context.particles.burst(x, y, FIRE, 8 + size / 3, size * 3, 2.6, lifeMs);
  }

  /** Starts a shake of so many world units, unless the player prefers reduced motion. */
  shake(reach: number): void {
    if (!this.calm.matches) this.tremor = Math.max(this.tremor, reach);
  }

  /** Shakes the camera. Call it once the camera is placed, before drawing. */
  applyShake(dtMs: number): void {
    const { camera } = this.context.painter;
    this.tremor *= Math.exp(-dtMs / SHAKE_MS);
    camera.x += this.tremor * (Math.random() - 0.5);
    camera.y += this.tremor * (Math.random() - 0.5);
  }

  /** Ages the blasts and draws them. Call it once a frame. */
  draw(dtMs: number): void {
    const { painter } = this.context;
    let kept = 0;
    for (const blast of this.shown) {
      drawBlast(painter, blast);
      blast.ageMs += dtMs;
      if (blast.ageMs < blast.lifeMs) this.shown[kept++] = blast;
    }
    this.shown.length = kept;
    painter.alpha = 1;
  }
}

function drawBlast(painter: Painter, { x, y, size, color, ageMs, lifeMs, seed }: Blast): void {
  const left = 1 - ageMs / lifeMs;
  const spread = 1 - left ** 3;
  painter.alpha = left * left;
  painter.glow(x, y, size * (2 + 2 * spread), seed ? FIRE : color);
  painter.glow(x, y, size * (0.6 + left), WHITE);
  if (seed === 0) return;
  painter.ring(x, y, size * (0.8 + 2.2 * spread), 1 + (size / 6) * left, mix(color, WHITE, 0.6));
  painter.alpha = Math.min(2 * left, 1);
  for (let shard = 0; shard < SHARDS; shard++) {
    const angle = 2 * Math.PI * noise(seed, shard);
    const reach = size * (0.3 + spread * (1 + 2 * noise(seed, shard, 1)));
    const half = size * 0.22 * left * (0.5 + noise(seed, shard, 2));
    painter.rect(x + Math.cos(angle) * reach, y + Math.sin(angle) * reach, half, half / 2, color, angle + 7 * spread);
  }
}
