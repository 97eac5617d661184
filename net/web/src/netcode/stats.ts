/** What the overlay can turn off, to show what each is good for. */
export interface Switches {
  prediction: boolean;
  reconciliation: boolean;
  interpolation: boolean;
  /** The player's choice of how much later than need be others are shown, to smooth over a bad connection. */
  extraDelayMs?: number;
}

const WINDOW_MS = 1000;

/** The overlay's figures. Rates are over the last second. */
export class Stats {
  /** The round trip, as the server measures it. */
  pingMs = 0;
  /** How far behind the newest state others are shown. */
  bufferMs = 0;
  framesPerSecond = 0;
  bytesInPerSecond = 0;
  bytesOutPerSecond = 0;
  /** How often the server's state differed from the prediction. */
  corrections = 0;
  /** How often prediction gave up, because the server was too far behind. */
  snaps = 0;

  /** These count up within the current second. */
  bytesIn = 0;
  bytesOut = 0;
  private frames = 0;
  private sinceMs = Number.NaN;

  countFrame(nowMs: number): void {
    this.frames++;
    const seconds = (nowMs - this.sinceMs) / 1000;
    if (seconds >= 0 && seconds < WINDOW_MS / 1000) return;
    if (seconds > 0) {
      this.framesPerSecond = this.frames / seconds;
      this.bytesInPerSecond = this.bytesIn / seconds;
      this.bytesOutPerSecond = this.bytesOut / seconds;
    }
    this.frames = this.bytesIn = this.bytesOut = 0;
    this.sinceMs = nowMs;
  }
}
