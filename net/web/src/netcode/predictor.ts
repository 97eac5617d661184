import type { Input } from "../wire/index.ts";
import { decay } from "./maths.ts";
import { type Motion, STATE_LENGTH } from "./rules.ts";
import type { Stats, Switches } from "./stats.ts";

/** How much input is kept to be replayed. */
export const HISTORY_MS = 300;
/** A correction shrinks by e in this time. */
const SMOOTHING_MS = 80;
/** After a snap, the server must keep up for this long, so that a round trip near the limit does not flicker. */
const RECOVERY_MS = 500;

/** Runs one's own body ahead of the server, and squares it with each state that the server sends. */
export class Predictor {
  /** The body after the newest input. It counts only while `active`. */
  readonly state = new Float32Array(STATE_LENGTH);
  active = false;
  /** Where to draw the body. */
  x = 0;
  y = 0;

  private readonly history: Input[];
  /** Inputs made so far. The low 16 bits are the newest one's sequence number. */
  private made = 0;
  private madeAtLastState = 0;
  private recoveredAt = 0;
  private lastStepX = 0;
  private lastStepY = 0;
  private errorX = 0;
  private errorY = 0;

  constructor(
    private readonly motion: Motion,
    private readonly inputMs: number,
    private readonly switches: Switches,
    private readonly stats: Stats,
  ) {
    const length = Math.floor(HISTORY_MS / inputMs);
    this.history = Array.from({ length }, () => ({ x: 0, y: 0, held: 0, action: 0, arg: 0 }));
  }

  /** Takes the input with the given number, which counts up from 1 without wrapping. */
  step(number: number, input: Readonly<Input>): void {
    // Inputs made before this predictor was cannot be replayed.
    if (number !== this.made + 1) this.recoveredAt = number + this.history.length;
    this.made = number;
    Object.assign(this.history[number % this.history.length], input);
    if (!this.active) return;
    if (number - this.madeAtLastState > this.history.length) {
      this.snap();
      return;
    }
    const x = this.state[0];
    const y = this.state[1];
    this.motion.step(this.state, input);
    this.lastStepX = this.state[0] - x;
    this.lastStepY = this.state[1] - y;
  }

  /** Starts again from the server's state, and replays the inputs that it had not yet applied. */
  reconcile(acked: number, own: DataView): void {
    const { state, history } = this;
    const pending = (this.made - acked) & 0xffff;
    this.madeAtLastState = this.made;
    if (pending > history.length) {
      this.snap();
      return;
    }
    const wasActive = this.active;
    const x = state[0];
    const y = state[1];
    this.active = this.switches.prediction && this.made >= this.recoveredAt && this.motion.read(own, state);
    if (!this.active) return;
    if (this.switches.reconciliation) {
      for (let n = this.made - pending + 1; n <= this.made; n++) this.motion.step(state, history[n % history.length]);
    }
    if (wasActive) this.correct(x - state[0], y - state[1]);
    else this.errorX = this.errorY = this.lastStepX = this.lastStepY = 0;
  }

  /** Works out where to draw, when `share` of the time to the next input has passed. */
  show(dtMs: number, share: number): void {
    const left = decay(dtMs, SMOOTHING_MS);
    this.errorX *= left;
    this.errorY *= left;
    this.x = this.state[0] - this.lastStepX * (1 - share) + this.errorX;
    this.y = this.state[1] - this.lastStepY * (1 - share) + this.errorY;
  }

  private correct(dx: number, dy: number): void {
    if (dx === 0 && dy === 0) return;
    this.stats.corrections++;
    // More than the whole history could have covered is a jump, such as a respawn, and no mistake to glide over.
    const reach = Math.max(Math.hypot(this.lastStepX, this.lastStepY), 1) * this.history.length;
    const smooth = this.switches.reconciliation && Math.hypot(dx, dy) <= reach;
    this.errorX = smooth ? this.errorX + dx : 0;
    this.errorY = smooth ? this.errorY + dy : 0;
  }

  private snap(): void {
    if (this.active) this.stats.snaps++;
    this.active = false;
    this.recoveredAt = this.made + RECOVERY_MS / this.inputMs;
  }
}
