import { type Challenge, solve } from "../tickets/work.ts";
import { decodeStamp, encodeStamp, MalformedError, Op } from "../wire/index.ts";
import { type ClientMessage, CONTROL_VERSION, type Hello, type Problem, type ServerMessage } from "./control.ts";
import type { Source } from "./loop.ts";
import { Mirror, type Packet } from "./mirror.ts";
import { Pilot } from "./pilot.ts";

export type Status = "connecting" | "open" | "resuming" | "closed";

/** As much of a WebSocket as a session uses. */
export type Socket = Pick<WebSocket, "binaryType" | "onopen" | "onmessage" | "onclose" | "send" | "close">;

export interface SessionOptions {
  url: string;
  hello: Hello;
  /** These stand in for the browser's in tests. */
  connect?: (url: string) => Socket;
  now?: () => number;
}

const FIRST_RETRY_MS = 250;
const LONGEST_RETRY_MS = 2000;
/** A connection that is silent for this many seconds is dead, though the browser may take minutes to say so. */
const SILENT_SECONDS = 6;
/** Closing with 1000 gives up the seat. Any other code holds it. */
const CLOSE_LEAVING = 1000;
const CLOSE_RESUMING = 4000;
const RESUMABLE = ["REASON_TOO_SLOW", "REASON_IDLE"];

/** A seat in a room. It outlives a dropped connection for as long as the server holds the seat. */
export class Session implements Source {
  readonly mirror = new Mirror();
  status: Status = "connecting";
  /** Why it closed, unless it was by `leave`. */
  problem: Problem | undefined;
  readonly onStatus = new Set<(status: Status) => void>();

  private readonly pilot = new Pilot(this.mirror, (batch) => this.write(batch));
  /** Set these before each `advance`. */
  readonly controls = this.pilot.controls;

  private readonly now: () => number;
  private socket: Socket | undefined;
  private silentSeconds = 0;
  private readonly watchdog = setInterval(() => ++this.silentSeconds === SILENT_SECONDS && this.drop(), 1000);
  private retry: ReturnType<typeof setTimeout> | undefined;
  private retryMs = 0;
  private giveUpMs = 0;

  constructor(private readonly options: SessionOptions) {
    this.now = options.now ?? (() => performance.now());
    this.mirror.onMessage.add((message) => this.onMessage(message));
    this.open(options.hello);
  }

  /** Sends a control message, and returns false if there is no connection just now. */
  send(message: ClientMessage): boolean {
    return this.write(JSON.stringify(message));
  }

  press(action: number, arg = 0): void {
    this.pilot.press(action, arg, this.now());
  }

  advance(nowMs: number): void {
    this.mirror.show(nowMs, this.pilot.advance(nowMs));
  }

  /** Gives up the seat. */
  leave(): void {
    this.send({ leave: {} });
    this.close(undefined);
  }

  private open(hello: Hello): void {
    const socket = this.options.connect?.(this.options.url) ?? new WebSocket(this.options.url);
    this.socket = socket;
    this.silentSeconds = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(JSON.stringify({ hello: { ...hello, version: CONTROL_VERSION } }));
    socket.onmessage = ({ data }: MessageEvent) => this.receive(typeof data === "string" ? data : new Uint8Array(data));
    socket.onclose = () => this.drop();
  }

  private write(data: string | Uint8Array<ArrayBuffer>): boolean {
    if (this.status !== "open") return false;
    this.mirror.stats.bytesOut += data.length;
    this.socket?.send(data);
    return true;
  }

  private receive(packet: Packet): void {
    this.silentSeconds = 0;
    try {
      if (typeof packet !== "string" && packet[0] === Op.ping) this.write(encodeStamp(Op.pong, decodeStamp(packet)));
      else this.mirror.receive(packet, this.now());
    } catch (error) {
      if (!(error instanceof MalformedError || error instanceof SyntaxError)) throw error;
      this.close({ reason: "REASON_MALFORMED", text: `The server sent something unreadable: ${error.message}` });
    }
  }

  private onMessage({ welcome, world, goodbye, challenge }: ServerMessage): void {
    if (challenge) this.prove(challenge);
    if (welcome || world) this.pilot.restart((world ?? welcome?.world)?.spec);
    if (welcome) this.setStatus("open");
    if (goodbye && RESUMABLE.includes(goodbye.reason)) this.drop();
    else if (goodbye) this.close(goodbye);
  }

  private async prove(challenge: Challenge): Promise<void> {
    const { socket } = this;
    const proof = await solve(challenge, () => {
      this.silentSeconds = 0; // It is the server that waits.
      return this.socket === socket;
    });
    if (this.socket === socket) socket?.send(JSON.stringify({ proof: proof ?? 0 }));
  }

  /** Tries to take the seat back, for as long as it is held. */
  private drop(): void {
    if (!this.socket) return;
    this.hangUp(CLOSE_RESUMING);
    if (this.status === "open") {
      this.giveUpMs = this.now() + Number(this.mirror.settings.SOCKET_RECONNECT ?? 0);
      this.retryMs = 0;
    }
    const resume = this.mirror.welcome?.token;
    if (!resume || this.now() >= this.giveUpMs) {
      this.close({
        reason: "REASON_DROPPED",
        text: resume ? "The connection was lost." : "The server did not answer.",
      });
      return;
    }
    this.retry = setTimeout(() => this.open({ resume }), this.retryMs);
    this.retryMs = Math.min(this.retryMs * 2 || FIRST_RETRY_MS, LONGEST_RETRY_MS);
    this.setStatus("resuming");
  }

  private close(problem: Problem | undefined): void {
    if (this.status === "closed") return;
    this.problem = problem;
    clearInterval(this.watchdog);
    clearTimeout(this.retry);
    this.hangUp(CLOSE_LEAVING);
    this.setStatus("closed");
  }

  private hangUp(code: number): void {
    const { socket } = this;
    this.socket = undefined;
    this.pilot.restart(undefined);
    if (!socket) return;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close(code);
  }

  private setStatus(status: Status): void {
    if (status === this.status) return;
    this.status = status;
    for (const listener of this.onStatus) listener(status);
  }
}
