import type { Hello, Problem } from "../netcode/index.ts";
import type { Socket } from "../netcode/session.ts";
import { PlacedSocket, type Placer } from "./socket.ts";

/** A dead server is listed for up to five seconds, and another may take a little longer to start. */
const PATIENCE_MS = 15_000;
const RETRY_MS = 500;
/** After these, another server of a fleet may do. */
const SERVER_GONE = ["REASON_DROPPED", "REASON_SHUTDOWN", "REASON_BAD_TOKEN", "REASON_NO_SERVER"];

/** A player's way to a game: straight to the page's server or, if that is a gateway, to wherever it leads. */
export class Line implements Placer {
  /** The game server that a gateway last named. */
  private server: string | undefined;
  private gatewayOwesAnswer = false;
  private seated = false;
  private giveUpMs: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly identify: () => Partial<Hello>,
    readonly dial: (url: string) => Socket = (url) => new WebSocket(url),
  ) {}

  get extras(): Partial<Hello> {
    return Object.fromEntries(Object.entries(this.identify()).filter(([, value]) => value));
  }

  /** A resume asks the gateway, which knows whether the server lives, but does without one that did not answer. */
  readonly connect = (url: string): Socket => {
    const direct = this.seated && this.gatewayOwesAnswer ? this.server : undefined;
    this.gatewayOwesAnswer = !direct;
    return new PlacedSocket(direct ?? url, this);
  };

  onPlaced(url: string): void {
    this.server = url;
    this.gatewayOwesAnswer = false;
  }

  onSeated(): void {
    this.seated = true;
    this.giveUpMs = undefined;
  }

  /** Calls join in a moment if the gateway may have another server to offer, and returns whether it will. */
  tryElsewhere(problem: Problem | undefined, join: () => void): boolean {
    this.giveUpMs ??= performance.now() + PATIENCE_MS;
    const inFleet = this.server !== undefined || problem?.reason === "REASON_NO_SERVER";
    if (!inFleet || !SERVER_GONE.includes(problem?.reason ?? "") || performance.now() > this.giveUpMs) return false;
    this.seated = false;
    // A whole server's players come back, and should not all do so at once.
    this.timer = setTimeout(join, RETRY_MS * (0.5 + Math.random()));
    return true;
  }

  cancel(): void {
    clearTimeout(this.timer);
  }
}
