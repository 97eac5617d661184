import type { Spec } from "./control.gen.ts";
import type { Frame } from "./frame.ts";
import { clamp, decay } from "./maths.ts";
import { HISTORY_MS } from "./predictor.ts";
import type { Steering } from "./rules.ts";

/** Enough frames for HISTORY_MS at 500 frames a second. */
const FRAMES = 256;
const MAX_KINDS = 16;
/** A new measure of the delay takes effect over about this time. */
const DELAY_SMOOTHING_MS = 500;

/** The way that one kind of body has been steered, and how much of it the server has yet to show. */
class Lead {
  x = 0;
  y = 0;
  private readonly timesMs = new Float64Array(FRAMES).fill(Number.NEGATIVE_INFINITY);
  private readonly spansMs = new Float64Array(FRAMES);
  private readonly movesX = new Float64Array(FRAMES);
  private readonly movesY = new Float64Array(FRAMES);
  private newest = 0;

  /** Notes a frame's move, and sums the moves of the last delayMs. */
  add(nowMs: number, dtMs: number, dx: number, dy: number, delayMs: number): void {
    this.newest = (this.newest + 1) % FRAMES;
    this.timesMs[this.newest] = nowMs;
    this.spansMs[this.newest] = dtMs;
    this.movesX[this.newest] = dx;
    this.movesY[this.newest] = dy;
    this.x = this.y = 0;
    for (let i = 0; i < FRAMES; i++) {
      const withinMs = this.timesMs[i] - (nowMs - delayMs);
      if (withinMs <= 0) continue;
      const share = Math.min(withinMs / this.spansMs[i], 1);
      this.x += this.movesX[i] * share;
      this.y += this.movesY[i] * share;
    }
  }
}

/**
 * Makes steering answer at once where the server does the moving. One's own bodies are shifted by the travel that
 * has been asked for but is not yet shown. All of a kind shift together, so they keep the server's formation.
 */
export class Steerer {
  private readonly leads: (Lead | undefined)[] = new Array(MAX_KINDS).fill(undefined);
  private delayMs = 0;
  private bodies = 0;
  private shiftX = 0;
  private shiftY = 0;

  constructor(
    private readonly steering: Steering,
    private readonly spec: Spec,
    private readonly player: number,
  ) {}

  /** delayMs is the time from a change of aim until the interpolated frame shows it. */
  apply(frame: Frame, nowMs: number, dtMs: number, delayMs: number): void {
    const wantedMs = Math.min(delayMs, HISTORY_MS);
    this.delayMs = wantedMs + (this.delayMs - wantedMs) * decay(dtMs, DELAY_SMOOTHING_MS);
    this.bodies = this.shiftX = this.shiftY = 0;
    const { kinds } = this.steering;
    for (let kind = 0; kind < MAX_KINDS; kind++) {
      const steered = ((kinds >> kind) & 1) === 1;
      if (steered) this.leads[kind] ??= new Lead();
      const lead = this.leads[kind];
      if (!lead) continue;
      this.steer(frame, kind, lead, nowMs, dtMs, steered);
      this.shift(frame, kind, lead);
    }
    if (this.bodies === 0) return;
    frame.cameraX += this.shiftX / this.bodies;
    frame.cameraY += this.shiftY / this.bodies;
  }

  private steer(frame: Frame, kind: number, lead: Lead, nowMs: number, dtMs: number, steered: boolean): void {
    const { aim } = this.steering;
    let sumX = 0;
    let sumY = 0;
    let bodies = 0;
    for (let i = 0; steered && i < frame.living; i++) {
      if (frame.owner[i] !== this.player || frame.kind[i] !== kind) continue;
      const dx = aim.x - frame.x[i] - lead.x;
      const dy = aim.y - frame.y[i] - lead.y;
      const share = Math.min((this.steering.speed(frame.size[i]) * dtMs) / (Math.sqrt(dx * dx + dy * dy) || 1), 1);
      sumX += dx * share;
      sumY += dy * share;
      bodies++;
    }
    lead.add(nowMs, dtMs, sumX / (bodies || 1), sumY / (bodies || 1), this.delayMs);
  }

  private shift(frame: Frame, kind: number, lead: Lead): void {
    const { border = 1 } = this.steering;
    for (let i = 0; i < frame.living; i++) {
      if (frame.owner[i] !== this.player || frame.kind[i] !== kind) continue;
      const dx = withinWalls(frame.x[i], lead.x, this.spec.halfWidth * border - frame.size[i] / 2);
      const dy = withinWalls(frame.y[i], lead.y, this.spec.halfHeight * border - frame.size[i] / 2);
      frame.x[i] += dx;
      frame.y[i] += dy;
      this.shiftX += dx;
      this.shiftY += dy;
      this.bodies++;
    }
  }
}

/** Cuts a shift short where it would take a body further into a wall than the server has it. */
function withinWalls(at: number, shift: number, limit: number): number {
  return clamp(at + shift, Math.min(at, -limit), Math.max(at, limit)) - at;
}
