import { type Frame, Rows } from "./frame.ts";
import type { Rules } from "./rules.ts";

export const NO_ROW = -1;
/** How much of its size an eaten entity has lost when it is gone. */
const SWALLOWED_SHRINK = 0.6;

/** The way from one state to the next, row by row, so that a frame is one pass with no look-ups. */
export class Segment {
  startMs = 0;
  endMs = 0;
  /** Only its numbers that blend are used. */
  readonly from = new Rows();
  readonly to = new Rows();
  /** The rows below this are in the later state. The rest are on their way out. */
  living = 0;
  /** For a row on its way out, the row of its eater, or NO_ROW. */
  eater = new Int32Array(0);
  /** The camera's x, y, half width and half height. */
  readonly fromCamera = new Float64Array(4);
  readonly toCamera = new Float64Array(4);

  /** Empties the segment, and makes room for so many rows. */
  clear(rows: number): void {
    this.to.count = this.living = 0;
    this.from.reserve(rows);
    if (this.to.reserve(rows)) this.eater = new Int32Array(this.to.id.length);
  }

  /** Starts a row at the values that a row of `source` has. */
  startAt(row: number, source: Rows, sourceRow: number): void {
    const { from } = this;
    from.x[row] = source.x[sourceRow];
    from.y[row] = source.y[sourceRow];
    from.size[row] = source.size[sourceRow];
    from.extra[row] = source.extra[sourceRow];
    from.alpha[row] = source.alpha[sourceRow];
  }

  blend(frame: Frame, share: number, rules: Rules): void {
    const { from, to, fromCamera, toCamera } = this;
    const { count } = to;
    frame.reserve(to.id.length);
    frame.count = count;
    frame.living = this.living;
    const { id, kind, owner, extra } = frame;
    // Copying whole arrays, unused rows and all, is quicker than a loop and makes no garbage.
    id.set(to.id);
    kind.set(to.kind);
    owner.set(to.owner);
    extra.set(to.extra);
    mix(frame.x, from.x, to.x, count, share);
    mix(frame.y, from.y, to.y, count, share);
    mix(frame.size, from.size, to.size, count, share);
    mix(frame.alpha, from.alpha, to.alpha, count, share);
    for (let i = 0; rules.blendExtra && i < count; i++) {
      if (from.extra[i] !== extra[i]) extra[i] = rules.blendExtra(kind[i], from.extra[i], extra[i], share);
    }
    frame.cameraX = fromCamera[0] + (toCamera[0] - fromCamera[0]) * share;
    frame.cameraY = fromCamera[1] + (toCamera[1] - fromCamera[1]) * share;
    frame.halfWidth = fromCamera[2] + (toCamera[2] - fromCamera[2]) * share;
    frame.halfHeight = fromCamera[3] + (toCamera[3] - fromCamera[3]) * share;
  }

  /** Slides the eaten into their eaters. Call it once prediction has put the eaters where they are drawn. */
  swallow(frame: Frame): void {
    const { x, y, size, alpha } = frame;
    for (let i = this.living; i < frame.count; i++) {
      const eater = this.eater[i];
      if (eater === NO_ROW) continue;
      const progress = 1 - alpha[i];
      x[i] += (x[eater] - x[i]) * progress;
      y[i] += (y[eater] - y[i]) * progress;
      size[i] *= 1 - SWALLOWED_SHRINK * progress;
    }
  }
}

function mix(out: Float32Array, from: Float32Array, to: Float32Array, count: number, share: number): void {
  for (let i = 0; i < count; i++) out[i] = from[i] + (to[i] - from[i]) * share;
}
