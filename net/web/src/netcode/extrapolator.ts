import { type Latencies, MAX_SLOTS, type State } from "../wire/index.ts";
import type { Spec } from "./control.gen.ts";
import type { Frame } from "./frame.ts";
import { clamp, decay } from "./maths.ts";
import type { Heading, Point } from "./rules.ts";

/** The furthest that anyone is guessed ahead. */
const MAX_AHEAD_MS = 300;
/** The gap between where a player is drawn and the guess shrinks by e in this time. */
const CATCH_UP_MS = 60;

/** Draws other players where their heading has probably taken them, so that a chaser looks as close as it is. */
export class Extrapolator {
  /** Where each slot's holder was drawn, and in which frame. */
  private readonly x = new Float32Array(MAX_SLOTS);
  private readonly y = new Float32Array(MAX_SLOTS);
  private readonly drawnIn = new Uint32Array(MAX_SLOTS);
  private readonly id = new Uint32Array(MAX_SLOTS);
  private frames = 1;
  private readonly velocity: Point = { x: 0, y: 0 };

  constructor(
    private readonly state: State,
    private readonly idOfSlot: Uint32Array,
    private readonly latencies: Latencies,
  ) {}

  /** Notes a frame in which nobody was extrapolated. */
  skip(): void {
    this.frames++;
  }

  /** ageMs is the time since the newest state arrived. */
  apply(frame: Frame, heading: Heading, spec: Spec, player: number, ageMs: number, dtMs: number): void {
    const { state, velocity } = this;
    const { roundTripMs } = this.latencies;
    const left = decay(dtMs, CATCH_UP_MS);
    this.frames++;
    for (let i = 0; i < frame.living; i++) {
      if (frame.kind[i] !== heading.kind || frame.owner[i] === player) continue;
      const slot = frame.id[i] & 0xffff;
      const known = this.id[slot] === frame.id[i] && this.drawnIn[slot] === this.frames - 1;
      let x = known ? this.x[slot] : frame.x[i];
      let y = known ? this.y[slot] : frame.y[i];
      // The frame runs behind the state, so it may still show one who is gone: they stay where they were.
      if (state.known[slot] && this.idOfSlot[slot] === frame.id[i]) {
        const aheadMs = (roundTripMs[frame.owner[i]] + roundTripMs[player]) / 2 + ageMs;
        heading.velocity(state.extra[slot], velocity);
        const guessX = state.x[slot] + velocity.x * Math.min(aheadMs, MAX_AHEAD_MS);
        const guessY = state.y[slot] + velocity.y * Math.min(aheadMs, MAX_AHEAD_MS);
        // Moving along with the guess first leaves no steady lag for the easing to cause.
        const alongMs = aheadMs < MAX_AHEAD_MS ? dtMs : 0;
        x = guessX + (x + velocity.x * alongMs - guessX) * left;
        y = guessY + (y + velocity.y * alongMs - guessY) * left;
      }
      const reachX = Math.max(spec.halfWidth - frame.size[i], 0);
      const reachY = Math.max(spec.halfHeight - frame.size[i], 0);
      frame.x[i] = this.x[slot] = clamp(x, -reachX, reachX);
      frame.y[i] = this.y[slot] = clamp(y, -reachY, reachY);
      this.id[slot] = frame.id[i];
      this.drawnIn[slot] = this.frames;
    }
  }
}
