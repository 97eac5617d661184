import type { Source } from "../netcode/loop.ts";
import { clamp } from "../netcode/maths.ts";
import { Mirror } from "../netcode/mirror.ts";
import { type Recorded, ReplayError } from "./file.ts";

/** A longer gap between frames, as after a hidden tab, does not skip ahead. */
const MAX_FRAME_MS = 250;

/** Feeds a mirror from recorded packets, on a clock that can be paused, moved and sped up. */
export class Playback implements Source {
  readonly mirror = new Mirror();
  /** The name of the game, which is safe to put in an address. */
  readonly game: string;
  readonly durationMs: number;
  positionMs = 0;
  speed = 1;
  paused = false;

  private next = 0;
  private lastMs: number | undefined;

  /** Plays all the records once, so that any fault in them is thrown now, as a ReplayError. */
  constructor(private readonly records: readonly Recorded[]) {
    this.durationMs = records.at(-1)?.atMs ?? 0;
    try {
      this.seek(this.durationMs);
      this.mirror.show(this.durationMs);
      this.seek(0);
      this.game = this.mirror.welcome?.room.game ?? "";
    } catch {
      throw new ReplayError("altered");
    }
    if (!/^[a-z][\w-]*$/.test(this.game) || this.mirror.snapshot().length === 0) throw new ReplayError("altered");
  }

  /** Pauses, or plays on: from the start if the end was reached. */
  toggle(): void {
    if (this.paused && this.positionMs === this.durationMs) this.seek(0);
    this.paused = !this.paused;
  }

  seek(toMs: number): void {
    if (toMs < this.positionMs) this.next = 0;
    // What is skipped over should not all go off at once.
    const { onEffect } = this.mirror;
    const listeners = [...onEffect];
    onEffect.clear();
    this.playTo(toMs);
    for (const listener of listeners) onEffect.add(listener);
  }

  advance(nowMs: number): void {
    const dtMs = clamp(nowMs - (this.lastMs ?? nowMs), 0, MAX_FRAME_MS);
    this.lastMs = nowMs;
    if (!this.paused) this.playTo(this.positionMs + dtMs * this.speed);
    if (this.positionMs === this.durationMs) this.paused = true;
    this.mirror.show(this.positionMs);
  }

  private playTo(toMs: number): void {
    const { records } = this;
    this.positionMs = clamp(toMs, 0, this.durationMs);
    for (; this.next < records.length && records[this.next].atMs <= this.positionMs; this.next++) {
      this.mirror.receive(records[this.next].packet, records[this.next].atMs);
    }
  }
}
