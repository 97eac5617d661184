import type { Mirror } from "../netcode/mirror.ts";
import { REPLAY_MS, ReplayBuffer } from "./buffer.ts";
import { type Job, PREVIEW_HEIGHT, PREVIEW_WIDTH, STILL_EVERY_MS } from "./preview.ts";

const WORKER = "replay-worker.js";

/** Keeps the last 20 seconds of a live game, as packets and as small stills, and makes a GIF of them on demand. */
export class Recorder {
  private readonly buffer: ReplayBuffer;
  private readonly worker = new Worker(WORKER, { type: "module" });
  private readonly thumbnail = new OffscreenCanvas(PREVIEW_WIDTH, PREVIEW_HEIGHT);
  private readonly context = this.thumbnail.getContext("2d", { alpha: false });
  private stillAtMs: number | undefined;
  private saving: { resolve(file: Blob): void; reject(error: Error): void } | undefined;
  private failure: Error | undefined;
  private stopped = false;

  constructor(mirror: Mirror) {
    this.buffer = new ReplayBuffer(mirror);
    this.worker.onmessage = ({ data }: MessageEvent<Blob>) => {
      this.saving?.resolve(data);
      this.saving = undefined;
      if (this.stopped) this.worker.terminate();
    };
    this.worker.onerror = (event) => {
      this.failure = new Error(`the replay's worker failed: ${event.message}`);
      this.saving?.reject(this.failure);
      this.stop();
    };
  }

  /** While it is frozen, the replay stays as it is. Afterwards a new one begins. */
  set frozen(frozen: boolean) {
    this.buffer.freeze(frozen);
  }

  /** Call this right after drawing, while a WebGL canvas still holds its picture. */
  onDrawn(canvas: HTMLCanvasElement, nowMs: number): void {
    if (this.stopped || this.buffer.frozen || !this.context || canvas.width * canvas.height === 0) return;
    if (this.stillAtMs !== undefined && nowMs - this.stillAtMs < STILL_EVERY_MS) return;
    this.stillAtMs = nowMs;
    const scale = Math.max(PREVIEW_WIDTH / canvas.width, PREVIEW_HEIGHT / canvas.height);
    const width = canvas.width * scale;
    const height = canvas.height * scale;
    this.context.imageSmoothingQuality = "medium";
    this.context.drawImage(canvas, (PREVIEW_WIDTH - width) / 2, (PREVIEW_HEIGHT - height) / 2, width, height);
    const still = this.thumbnail.transferToImageBitmap();
    const job: Job = { startMs: Math.max(this.buffer.startMs, nowMs - REPLAY_MS), still, atMs: nowMs };
    this.worker.postMessage(job, [still]);
  }

  /** Resolves to the file, or to undefined if nothing has been seen yet or a save is under way. */
  async save(): Promise<Blob | undefined> {
    if (this.failure) throw this.failure;
    const records = this.buffer.records();
    if (this.saving || records.length === 0 || this.stillAtMs === undefined) return undefined;
    this.worker.postMessage({ startMs: this.buffer.startMs, records } satisfies Job);
    return new Promise((resolve, reject) => {
      this.saving = { resolve, reject };
    });
  }

  /** Stops recording. A save that is under way still finishes. */
  stop(): void {
    this.stopped = true;
    this.buffer.stop();
    if (!this.saving || this.failure) this.worker.terminate();
  }
}
