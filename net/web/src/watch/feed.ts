import type { Source } from "../netcode/loop.ts";
import { clamp } from "../netcode/maths.ts";
import { Mirror } from "../netcode/mirror.ts";
import type { Playable } from "../replay/bar.ts";

/** A longer gap between frames, as after a hidden tab, does not skip ahead. */
const MAX_FRAME_MS = 250;
/** States are asked for this long, in real time, before they are shown. */
const LEAD_MS = 60;

/** What to see: a player's view, or the leader's for 0, with its centre and half sizes replaced if they are set. */
export interface Shot {
  follow: number;
  centre?: [number, number];
  half?: [number, number];
}

/** The server's messages that are not the game protocol's. net/replay/watch/viewer.go describes them. */
interface WatchMessage {
  stamp?: { atMs: number; player: number };
  answer?: { atMs: number; durationMs: number; seeking: boolean; checking: boolean; stopped: boolean };
  error?: string;
}

/** Feeds a mirror from "morula replay --watch". The clock is here: the server simulates as far as it is asked to. */
export class Feed implements Source, Playable {
  readonly mirror = new Mirror();
  durationMs = 0;
  positionMs = 0;
  speed = 1;
  paused = false;
  shot: Shot = { follow: 0 };
  /** The player whose view the last state had. */
  shown = 0;
  /** Whether the log is still being simulated to find its length, and whether its end cannot be watched. */
  checking = true;
  stopped = false;
  /** Called after each seek, when the world has jumped. */
  onJump: (() => void) | undefined;

  private readonly socket: WebSocket;
  /** The time of the newest state. */
  private receivedMs = 0;
  private wantsSeek = true;
  /** The request that has not been answered yet. */
  private pending: { seek: boolean; toMs: number } | undefined;
  private sentShot = "";
  private lastMs: number | undefined;

  /** onEnd gets the server's reason, if it gave one. */
  constructor(onEnd: (reason: string | undefined) => void) {
    let reason: string | undefined;
    this.socket = new WebSocket(new URL("watch", location.href).href.replace(/^http/, "ws"));
    this.socket.binaryType = "arraybuffer";
    this.socket.onopen = () => this.ask();
    this.socket.onclose = () => onEnd(reason);
    this.socket.onmessage = ({ data }) => {
      const { stamp, answer, error }: WatchMessage = typeof data === "string" ? JSON.parse(data) : {};
      // Frames are drawn as the followed player's, but states are read as nobody's, so that no game says "You win".
      this.mirror.player = 0;
      if (stamp) [this.receivedMs, this.shown] = [stamp.atMs, stamp.player];
      else if (answer) this.onAnswer(answer);
      else if (error) reason = error;
      else this.mirror.receive(typeof data === "string" ? data : new Uint8Array(data), this.receivedMs);
    };
  }

  get seeking(): boolean {
    return this.wantsSeek;
  }

  get ended(): boolean {
    return !this.checking && this.positionMs >= this.durationMs;
  }

  close(): void {
    this.socket.onclose = null;
    this.socket.close();
  }

  /** Pauses, or plays on: from the start if the end was reached. */
  toggle(): void {
    if (this.paused && this.ended) this.seek(0);
    this.paused = !this.paused;
  }

  seek(toMs: number): void {
    this.positionMs = clamp(toMs, 0, this.durationMs);
    this.wantsSeek = true;
    this.ask();
  }

  advance(nowMs: number): void {
    const dtMs = clamp(nowMs - (this.lastMs ?? nowMs), 0, MAX_FRAME_MS);
    this.lastMs = nowMs;
    if (!this.paused && !this.wantsSeek) {
      // If the server cannot keep up, the clock waits for it.
      const limitMs = Math.min(this.receivedMs + this.sendMs, this.durationMs);
      this.positionMs = Math.max(this.positionMs, Math.min(this.positionMs + dtMs * this.speed, limitMs));
      this.paused = this.ended;
    }
    this.ask(dtMs);
    // In a pause the camera may still move, and what it uncovers comes in states of one and the same time.
    this.mirror.switches.interpolation = !this.paused && !this.wantsSeek;
    this.mirror.show(this.positionMs);
  }

  private get sendMs(): number {
    return this.mirror.spec?.sendMs ?? 0;
  }

  private ask(frameMs = 0): void {
    if (this.pending || this.socket.readyState !== WebSocket.OPEN) return;
    const { wantsSeek: seek, receivedMs } = this;
    const shot = JSON.stringify(this.shot);
    const wantedMs = this.positionMs + (frameMs + LEAD_MS) * this.speed;
    let toMs = receivedMs;
    if (seek) toMs = this.positionMs;
    else if (!this.paused && wantedMs > receivedMs) toMs = Math.max(wantedMs, receivedMs + this.sendMs);
    else if (!this.paused || (shot === this.sentShot && !this.checking)) return;
    this.pending = { seek, toMs };
    this.sentShot = shot;
    this.socket.send(JSON.stringify({ ...this.shot, seek, toMs }));
  }

  private onAnswer({ durationMs, seeking, checking, stopped }: NonNullable<WatchMessage["answer"]>): void {
    const { pending } = this;
    Object.assign(this, { durationMs, checking, stopped, pending: undefined });
    if (pending?.seek && !seeking) {
      this.wantsSeek = pending.toMs !== this.positionMs;
      this.onJump?.();
    }
    if (this.wantsSeek) this.ask();
  }
}
