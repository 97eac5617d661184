import { MAX_SLOTS, NO_EATER, type State, type StateListener } from "../wire/index.ts";
import type { Frame } from "./frame.ts";
import { clamp } from "./maths.ts";
import type { Rules } from "./rules.ts";
import { NO_ROW, Segment } from "./segment.ts";

/** How much of the past is kept: a little more than the longest buffer. */
const KEPT_MS = 400;
const MAX_SEGMENTS = 48;
/** How long an entity takes to fade away or to slide into its eater. */
const EXIT_MS = 120;

/** Keeps the recent states, and shows any moment between them. */
export class Interpolator implements StateListener {
  private segments: Segment[] = [];
  private pushed = 0;
  /** The id of each slot's holder, or of its last one. */
  readonly idOfSlot = new Uint32Array(MAX_SLOTS);
  /** Each slot's row in the newest segment, or NO_ROW. */
  private readonly rowOfSlot = new Int32Array(MAX_SLOTS);
  /** What the state being decoded removes: rows of the newest segment, and their eaters' slots. */
  private readonly goneRows = new Int32Array(MAX_SLOTS);
  private readonly goneEaters = new Int32Array(MAX_SLOTS);
  private goneCount = 0;

  /** Forgets everything, and gets ready for states that come every sendMs. */
  reset(sendMs: number): void {
    const length = Math.min(Math.ceil(KEPT_MS / sendMs) + 2, MAX_SEGMENTS);
    if (length !== this.segments.length) this.segments = Array.from({ length }, () => new Segment());
    this.at(-1).clear(0);
    this.pushed = this.goneCount = 0;
    this.rowOfSlot.fill(NO_ROW);
  }

  added(slot: number): void {
    this.idOfSlot[slot] = ((this.idOfSlot[slot] & ~0xffff) + MAX_SLOTS) | slot;
  }

  removed(slot: number, eater: number): void {
    if (this.rowOfSlot[slot] === NO_ROW) return;
    this.goneRows[this.goneCount] = this.rowOfSlot[slot];
    this.goneEaters[this.goneCount++] = eater;
    this.rowOfSlot[slot] = NO_ROW;
  }

  /** Takes in a state that was just decoded with this as its listener. */
  push(state: State): void {
    const last = this.at(this.pushed - 1);
    const next = this.at(this.pushed);
    const cut = state.fresh || this.pushed === 0;
    this.pushed++;
    next.clear(state.fixedCount + state.movingCount + this.goneCount + last.to.count - last.living);
    next.startMs = cut ? state.timeMs : last.endMs;
    next.endMs = state.timeMs;
    this.pushLiving(next, last, state, state.fixed, state.fixedCount, cut);
    this.pushLiving(next, last, state, state.moving, state.movingCount, cut);
    next.living = next.to.count;
    if (!cut) this.pushLeaving(next, last);
    this.goneCount = 0;

    const { view } = state;
    next.toCamera[0] = (view.minX + view.maxX) / 2;
    next.toCamera[1] = (view.minY + view.maxY) / 2;
    next.toCamera[2] = (view.maxX - view.minX) / 2;
    next.toCamera[3] = (view.maxY - view.minY) / 2;
    next.fromCamera.set(cut ? next.toCamera : last.toCamera);
  }

  /** Fills the frame for a moment of the server's time, or the nearest one kept. It returns the segment used. */
  show(frame: Frame, serverMs: number, rules: Rules): Segment | undefined {
    if (this.pushed === 0) {
      frame.count = frame.living = 0;
      return undefined;
    }
    let n = this.pushed - 1;
    while (n > Math.max(this.pushed - this.segments.length, 0) && this.at(n - 1).endMs >= serverMs) n--;
    const segment = this.at(n);
    const spanMs = segment.endMs - segment.startMs;
    segment.blend(frame, spanMs > 0 ? clamp((serverMs - segment.startMs) / spanMs, 0, 1) : 1, rules);
    return segment;
  }

  private at(n: number): Segment {
    return this.segments[(n + this.segments.length) % this.segments.length];
  }

  private pushLiving(next: Segment, last: Segment, state: State, slots: Uint16Array, count: number, cut: boolean) {
    const { to } = next;
    for (let i = 0; i < count; i++) {
      const slot = slots[i];
      const row = to.count++;
      to.id[row] = this.idOfSlot[slot];
      to.kind[row] = state.kind[slot];
      to.owner[row] = state.owner[slot];
      to.x[row] = state.x[slot];
      to.y[row] = state.y[slot];
      to.size[row] = state.size[slot];
      to.extra[row] = state.extra[slot];
      to.alpha[row] = 1;
      const lastRow = this.rowOfSlot[slot];
      this.rowOfSlot[slot] = row;
      if (lastRow !== NO_ROW) {
        next.startAt(row, last.to, lastRow);
      } else {
        next.startAt(row, to, row);
        if (!cut) next.from.alpha[row] = 0;
      }
    }
  }

  private pushLeaving(next: Segment, last: Segment): void {
    for (let row = last.living; row < last.to.count; row++) {
      if (last.to.alpha[row] === 0) continue;
      const eaterId = last.eater[row] === NO_ROW ? 0 : last.to.id[last.eater[row]];
      const slot = eaterId & 0xffff;
      this.pushExit(next, last, row, eaterId !== 0 && this.idOfSlot[slot] === eaterId ? slot : NO_EATER);
    }
    for (let i = 0; i < this.goneCount; i++) this.pushExit(next, last, this.goneRows[i], this.goneEaters[i]);
  }

  private pushExit(next: Segment, last: Segment, lastRow: number, eaterSlot: number): void {
    const { to, from } = next;
    const row = to.count++;
    next.startAt(row, last.to, lastRow);
    to.id[row] = last.to.id[lastRow];
    to.kind[row] = last.to.kind[lastRow];
    to.owner[row] = last.to.owner[lastRow];
    to.x[row] = from.x[row];
    to.y[row] = from.y[row];
    to.size[row] = from.size[row];
    to.extra[row] = from.extra[row];
    // At least a millisecond, so that a clock that stands still cannot pile these up.
    to.alpha[row] = Math.max(from.alpha[row] - Math.max(next.endMs - next.startMs, 1) / EXIT_MS, 0);
    next.eater[row] = eaterSlot === NO_EATER ? NO_ROW : this.rowOfSlot[eaterSlot];
  }
}
