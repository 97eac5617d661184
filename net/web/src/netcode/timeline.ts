import { clamp } from "./maths.ts";

/** How many of the latest states the jitter is judged from. */
const SAMPLES = 64;
/** The share of states that should arrive before they are needed. */
const IN_TIME = 0.95;
/** The most jitter that the buffer makes room for. */
const MAX_JITTER_MS = 300;
/** Playback runs at most this much slower to grow the buffer, and this much faster to shrink it. */
const GROW_RATE = 0.15;
const SHRINK_RATE = 0.04;
/** Further off than this, playback jumps. */
const JUMP_MS = 500;

/** Decides which moment of the server's time to show: as late as jitter allows, and never in jerks. */
export class Timeline {
  /** How far the moment shown is behind a state that came by the quickest trip. */
  bufferMs = 0;

  // A transit is our clock at arrival less the server's at sending. The clocks' zeros differ, which cancels out.
  private readonly transits = new Float64Array(SAMPLES);
  private readonly sorted = new Float64Array(SAMPLES);
  private seen = 0;
  private quickestMs = 0;
  private wantedLagMs = 0;
  private lagMs = 0;

  constructor(private readonly sendMs: number) {}

  arrived(serverMs: number, nowMs: number): void {
    const { transits, sorted } = this;
    if (this.seen === 0) transits.fill(nowMs - serverMs);
    transits[this.seen % SAMPLES] = nowMs - serverMs;
    sorted.set(transits);
    sorted.sort();
    this.quickestMs = sorted[0];
    const jitterMs = Math.min(sorted[Math.floor(SAMPLES * IN_TIME)] - sorted[0], MAX_JITTER_MS);
    this.wantedLagMs = sorted[0] + jitterMs + this.sendMs;
    if (this.seen++ === 0) this.lagMs = this.wantedLagMs;
  }

  /** Returns the server's time to show in a frame. */
  advance(nowMs: number, dtMs: number, extraDelayMs = 0): number {
    const gapMs = this.wantedLagMs + extraDelayMs - this.lagMs;
    this.lagMs += Math.abs(gapMs) > JUMP_MS ? gapMs : clamp(gapMs, -dtMs * SHRINK_RATE, dtMs * GROW_RATE);
    this.bufferMs = Math.max(this.lagMs - this.quickestMs, 0);
    return nowMs - this.lagMs;
  }
}
