// Decides where and when a session connects next. It has no socket or clock of its own.
import type { Hello, Problem, Reason, Welcome } from "./control.gen.ts";
import { clamp } from "./maths.ts";

/** What it takes to get a seat back. The token is a secret. */
export interface Seat {
  token: string;
  /** The WebSocket of the seat's server. */
  url: string;
}

export interface Attempt {
  url: string;
  /** The hello's destination. */
  to: Hello;
  delayMs: number;
  /** The page's own server did not answer last time. */
  serverWasDown?: boolean;
}

/** How long a player who had a seat keeps trying. */
export const RECONNECT_TIMEOUT_MS = 10 * 60_000;
/** How long a newcomer does, if the server is restarting or a gateway may have another. */
const JOIN_TIMEOUT_MS = 15_000;
/** A gateway takes a restarting server for dead, so it is believed only after the time that a restart needs. */
const CRASH_GRACE_MS = 5000;
const RESTART_GRACE_MS = 20_000;
const MIN_RETRY_MS = 40;
/** In a fleet each try costs failed WebSockets, and a browser holds back a page that has many of those. */
const MIN_FLEET_RETRY_MS = 300;
const MAX_RETRY_MS = 3000;

/** The connection failed, and the server did not mean to end the seat. */
const LOST: Reason[] = ["REASON_DROPPED", "REASON_TOO_SLOW", "REASON_IDLE"];
/** A later try, or another server of the fleet, may do better. */
const TEMPORARY: Reason[] = [...LOST, "REASON_SHUTDOWN", "REASON_NO_SERVER"];
/** These limits may still count the connection that was lost. */
const BUSY: Reason[] = ["REASON_FULL", "REASON_CROWDED"];
/** The end of the name of a public copy of a room, such as ffa~2. */
const COPY_NUMBER = /~\d+(?=@|$)/;

/** Tries to resume a seat for as long as it may exist, and then to join its room afresh. */
export class Reconnector {
  seat: Seat | undefined;
  /** The goodbye or the failure that began the present outage. */
  cause: Problem | undefined;
  private hadSeat: boolean;
  private beganMs = 0;
  private restarting = false;
  private inFleet = false;
  /** The try under way, or undefined once it has been welcomed. */
  private attempt: Attempt | undefined;
  /** The server that a gateway named in this try. */
  private placedAt: string | undefined;

  /** entryUrl is the WebSocket of the page's own server, which may be a gateway. */
  constructor(
    private readonly entryUrl: string,
    private destination: Hello,
    seat?: Seat,
  ) {
    this.seat = seat;
    this.hadSeat = seat !== undefined;
  }

  /** Returns a try to make at once. */
  first(): Attempt {
    return this.plan(this.seat?.url ?? this.entryUrl, 0);
  }

  onPlaced(url: string): void {
    this.placedAt = url;
    this.inFleet = true;
  }

  onWelcome({ token, room }: Welcome): void {
    this.seat = { token, url: this.placedAt ?? this.attempt?.url ?? this.entryUrl };
    if (!this.destination.waitingRoom) this.destination = { room: room.name };
    this.hadSeat = true;
    this.restarting = false;
    this.cause = this.attempt = undefined;
  }

  /** Returns what to try after a connection has ended so, or undefined if it is no use. */
  next(problem: Problem, nowMs: number): Attempt | undefined {
    if (!this.cause) this.beganMs = nowMs;
    this.cause ??= problem;
    const elapsedMs = nowMs - this.beganMs;
    if (elapsedMs > (this.hadSeat ? RECONNECT_TIMEOUT_MS : JOIN_TIMEOUT_MS)) return undefined;
    if (!this.mayRecover(problem, elapsedMs)) return undefined;

    const { attempt, entryUrl, seat } = this;
    const unanswered = problem.reason === "REASON_DROPPED" && attempt !== undefined;
    // A seat's server that does not answer is looked up at the gateway, every other try.
    const url = !seat || (unanswered && attempt.url === seat.url) ? entryUrl : seat.url;
    const minMs = unanswered && (this.inFleet || (seat && seat.url !== entryUrl)) ? MIN_FLEET_RETRY_MS : MIN_RETRY_MS;
    // An eighth of the time so far ends a short gap soon, and makes a long one cheap. Jitter spreads out the players.
    const delayMs = clamp(elapsedMs / 8, minMs, MAX_RETRY_MS) * (0.5 + Math.random());
    const serverWasDown = unanswered && !this.placedAt && attempt.url === entryUrl && url === entryUrl;
    return { ...this.plan(url, delayMs), serverWasDown };
  }

  /** Takes note of what a problem says about the seat, and returns whether another try is worth it. */
  private mayRecover({ reason, resumable, url }: Problem, elapsedMs: number): boolean {
    const { attempt, seat, destination } = this;
    if (resumable) {
      this.restarting = true;
      if (seat && url) this.seat = { ...seat, url };
      return true;
    }
    if (!attempt) {
      if (reason === "REASON_SHUTDOWN") this.seat = undefined; // The server saved nothing.
      return TEMPORARY.includes(reason);
    }
    if (seat && reason === "REASON_BAD_TOKEN") {
      const fromGateway = attempt.url !== seat.url && attempt.url === this.entryUrl && !this.placedAt;
      if (!fromGateway || elapsedMs >= (this.restarting ? RESTART_GRACE_MS : CRASH_GRACE_MS)) this.seat = undefined;
      return true;
    }
    if (!this.hadSeat) {
      const mayPass = this.restarting || this.inFleet || reason === "REASON_NO_SERVER";
      return mayPass && (TEMPORARY.includes(reason) || reason === "REASON_BAD_TOKEN");
    }
    if (reason === "REASON_NO_SUCH_ROOM" && destination.room && COPY_NUMBER.test(destination.room)) {
      this.destination = { room: destination.room.replace(COPY_NUMBER, "") };
      return true;
    }
    if (BUSY.includes(reason)) return seat !== undefined;
    return TEMPORARY.includes(reason) || reason === "REASON_BAD_TOKEN" || reason === "REASON_JOINS_TOO_FAST";
  }

  private plan(url: string, delayMs: number): Attempt {
    this.placedAt = undefined;
    this.attempt = { url, delayMs, to: this.seat ? { resume: this.seat.token } : this.destination };
    return this.attempt;
  }
}
