import { solve } from "../tickets/work.ts";
import { decodeStamp, encodeStamp, MalformedError, Op } from "../wire/index.ts";
import type {
  Challenge,
  ClientMessage,
  Hello,
  Party,
  Placement,
  Problem,
  Reason,
  ServerMessage,
} from "./control.gen.ts";
import { encodeGameMessage, SendLimiter } from "./game-messages.ts";
import { InputSender } from "./input-sender.ts";
import type { Source } from "./loop.ts";
import { Mirror, type Packet } from "./mirror.ts";
import { type Attempt, Reconnector, type Seat } from "./reconnector.ts";

export type Status = "connecting" | "open" | "resuming" | "closed";

/** As much of a WebSocket as a session uses. */
export type Socket = Pick<WebSocket, "binaryType" | "onopen" | "onmessage" | "onclose" | "send" | "close">;

export interface SessionOptions {
  /** The WebSocket of a server or a gateway. */
  url: string;
  /** Where to go. */
  hello: Hello;
  /** Returns who the player is. It is asked for each connection. */
  identify?: () => Hello;
  /** A seat to try first. */
  seat?: Seat;
  /**
   * Says whether the server at `url` answers at all. A browser delays a page's WebSockets by seconds once a few have
   * failed, so a server that is down is watched with this instead.
   */
  isUp?: () => Promise<boolean>;
  /** These stand in for the browser's in tests. */
  connect?: (url: string) => Socket;
  now?: () => number;
}

const CONTROL_VERSION = 1;
/** A connection that is silent for this many seconds is dead, though the browser may take minutes to say so. */
const SILENT_SECONDS = 6;
/** From this many on, a press would arrive too late to be what the player meant. */
const STALLED_SECONDS = 2;
/** Closing with 1000 gives up the seat. Any other code holds it. */
const CLOSE_LEAVING = 1000;
const CLOSE_RESUMING = 4000;

/** Makes a problem that the client found by itself. */
export function localProblem(reason: Reason, text: string): Problem {
  return { reason, text, remark: "", remainingSeconds: 0, resumable: false, url: "" };
}

function helloMessage(hello: Hello): string {
  return JSON.stringify({ hello: { ...hello, version: CONTROL_VERSION, wideStates: true, skipUnchanged: true } });
}

/** Gives up a seat that has no connection. If its server cannot be reached, the hold runs out. */
export function releaseSeat({ url, token }: Seat, connect = (url: string): Socket => new WebSocket(url)): void {
  const socket = connect(url);
  socket.onopen = () => socket.send(helloMessage({ resume: token }));
  socket.onmessage = () => socket.close(CLOSE_LEAVING);
}

/**
 * A player's place in a room. It follows a gateway to a server, and comes back after a drop, a restart or a move: to
 * the same seat if that is still held, and otherwise to a new one. The welcome's `resumed` says which.
 */
export class Session implements Source {
  readonly mirror = new Mirror();
  status: Status = "connecting";
  /** Why it closed, unless it was by `leave`. */
  problem: Problem | undefined;
  readonly onStatus = new Set<(status: Status) => void>();
  /** The part of the player's party that is in this room. */
  party: Party | undefined;
  watched = 0;
  private lobbyAtMs = 0;

  private readonly inputSender = new InputSender(this.mirror, (batch) => this.write(batch));
  /** Set these before each `advance`. */
  readonly controls = this.inputSender.controls;

  /** What the player asked for on joining. */
  get hello(): Hello {
    return this.options.hello;
  }

  get remainingMs(): number | undefined {
    const { lobby } = this.mirror;
    if (!lobby?.remainingMs) return undefined;
    return Math.max(lobby.remainingMs - (lobby.paused ? 0 : this.now() - this.lobbyAtMs), 0);
  }

  /** What would resume this seat just now. */
  get seat(): Seat | undefined {
    return this.reconnector.seat;
  }

  /** While it is resuming: why the connection ended. */
  get outage(): Problem | undefined {
    return this.reconnector.cause;
  }

  private readonly now: () => number;
  private readonly reconnector: Reconnector;
  private readonly gameLimiter = new SendLimiter();
  private socket: Socket | undefined;
  private sentHello: Hello = {};
  private silentSeconds = 0;
  private readonly watchdog = setInterval(() => ++this.silentSeconds === SILENT_SECONDS && this.drop(), 1000);
  private retry: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly options: SessionOptions) {
    this.now = options.now ?? (() => performance.now());
    this.reconnector = new Reconnector(options.url, options.hello, options.seat);
    this.mirror.onMessage.add((message) => this.onMessage(message));
    this.attempt(this.reconnector.first());
  }

  /** Sends a control message, and returns false if there is no connection just now. */
  send(message: ClientMessage): boolean {
    return this.write(JSON.stringify(message));
  }

  /** Sends a game's own message, and returns false if there is no connection or the game sends too fast. */
  sendGameMessage(type: string, data: unknown): boolean {
    const game = encodeGameMessage(type, data);
    return this.status === "open" && this.gameLimiter.allow(this.now()) && this.send({ game });
  }

  /** Asks for something once, and returns false if the press is dropped because the server is out of reach. */
  press(action: number, arg = 0): boolean {
    if (this.status !== "open" || this.silentSeconds >= STALLED_SECONDS) return false;
    this.inputSender.press(action, arg, this.now());
    return true;
  }

  advance(nowMs: number): void {
    this.mirror.show(nowMs, this.inputSender.advance(nowMs));
  }

  /** Gives up the seat. */
  leave(): void {
    const { seat, status } = this;
    const connected = this.send({ leave: {} });
    this.close(undefined);
    if (seat && !connected && status !== "closed") releaseSeat(seat, this.options.connect);
  }

  /** Drops the connection and stops trying, while the server holds the seat. */
  suspend(): void {
    if (this.status === "closed") return;
    this.hangUp(CLOSE_RESUMING);
    this.setStatus("resuming");
  }

  /** Ends a suspension. */
  wake(): void {
    if (this.status !== "closed" && !this.socket) this.attempt(this.reconnector.first());
  }

  private attempt({ url, to }: Attempt): void {
    const { team, options, password, spectate } = this.options.hello;
    this.open(url, { ...this.options.identify?.(), team, options, password, spectate, ...to });
  }

  private open(url: string, hello: Hello): void {
    let socket: Socket;
    try {
      socket = this.options.connect?.(url) ?? new WebSocket(url);
    } catch (error) {
      // An https page may not open ws://, and only the console can tell the operator so.
      console.error(error);
      this.retry = setTimeout(() => this.recover(localProblem("REASON_DROPPED", String(error))));
      return;
    }
    this.socket = socket;
    this.sentHello = hello;
    this.silentSeconds = 0;
    socket.binaryType = "arraybuffer";
    socket.onopen = () => socket.send(helloMessage(hello));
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
      this.close(localProblem("REASON_MALFORMED", `The server sent something unreadable: ${error.message}`));
    }
  }

  private onMessage(message: ServerMessage): void {
    const { welcome, world, goodbye, challenge, placement, party, watching, room, lobby } = message;
    if (party || (welcome && !welcome.resumed)) this.party = party?.code ? party : undefined;
    if (watching) this.watched = watching.player;
    if (lobby || welcome) this.lobbyAtMs = this.now();
    // In a fleet, only the welcome has the name by which the gateway finds the room.
    if (room && this.mirror.welcome) this.mirror.welcome.room = { ...room, name: this.mirror.welcome.room.name };
    if (challenge) this.prove(challenge);
    if (placement) this.follow(placement);
    if (welcome || world) this.inputSender.restart((world ?? welcome?.world)?.spec);
    if (welcome) {
      this.reconnector.onWelcome(welcome);
      this.setStatus("open");
    }
    if (goodbye) this.recover(goodbye);
  }

  private follow({ url, seatTicket }: Placement): void {
    this.hangUp(CLOSE_LEAVING);
    this.reconnector.onPlaced(url);
    this.open(url, { ...this.sentHello, seatTicket });
  }

  private async prove(challenge: Challenge): Promise<void> {
    const { socket } = this;
    const proof = await solve(challenge, () => {
      this.silentSeconds = 0; // It is the server that waits.
      return this.socket === socket;
    });
    if (this.socket === socket) socket?.send(JSON.stringify({ proof: proof ?? 0 }));
  }

  private drop(): void {
    if (this.socket) this.recover(localProblem("REASON_DROPPED", "The server cannot be reached."));
  }

  /** Plans the next connection after one has ended, or closes. */
  private recover(problem: Problem): void {
    this.hangUp(CLOSE_RESUMING);
    const attempt = this.reconnector.next(problem, this.now());
    if (!attempt) {
      this.close(problem);
      return;
    }
    const retry = setTimeout(async () => {
      const up = attempt.serverWasDown && this.options.isUp ? await this.options.isUp() : true;
      if (this.retry !== retry) return;
      if (up) this.attempt(attempt);
      else this.recover(problem);
    }, attempt.delayMs);
    this.retry = retry;
    if (this.mirror.welcome) this.setStatus("resuming");
  }

  private close(problem: Problem | undefined): void {
    if (this.status === "closed") return;
    this.problem = problem;
    clearInterval(this.watchdog);
    this.hangUp(CLOSE_LEAVING);
    this.setStatus("closed");
  }

  private hangUp(code: number): void {
    const { socket } = this;
    clearTimeout(this.retry);
    this.socket = this.retry = undefined;
    this.inputSender.restart(undefined);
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
