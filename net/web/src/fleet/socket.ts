import type { Hello, ServerMessage } from "../netcode/index.ts";
import type { Socket } from "../netcode/session.ts";

/** What a placed socket needs from its owner. */
export interface Placer {
  dial(url: string): Socket;
  /** Goes into the hello. */
  readonly extras: Partial<Hello>;
  onPlaced(url: string): void;
}

/** A socket that follows a gateway's placement, so that its user sees only the game server. */
export class PlacedSocket implements Socket {
  binaryType: BinaryType = "arraybuffer";
  onopen: ((event: Event) => void) | null = null;
  onmessage: ((event: MessageEvent) => void) | null = null;
  onclose: ((event: CloseEvent) => void) | null = null;
  private inner: Socket;
  private hello: Hello | undefined;

  constructor(
    url: string,
    private readonly placer: Placer,
  ) {
    this.inner = this.dial(url);
    this.inner.onopen = (event) => this.onopen?.(event);
    this.inner.onmessage = (event) => this.onFirstMessage(event);
  }

  send(data: Parameters<Socket["send"]>[0]): void {
    if (this.hello) {
      this.inner.send(data);
      return;
    }
    this.hello = { ...JSON.parse(String(data)).hello, ...this.placer.extras };
    this.inner.send(JSON.stringify({ hello: this.hello }));
  }

  close(code?: number): void {
    this.inner.onopen = this.inner.onmessage = this.inner.onclose = null;
    this.inner.close(code);
  }

  private dial(url: string): Socket {
    const socket = this.placer.dial(url);
    socket.binaryType = this.binaryType;
    socket.onclose = (event) => this.onclose?.(event);
    return socket;
  }

  private onFirstMessage(event: MessageEvent): void {
    const placement = placementIn(event.data);
    if (placement) {
      this.close();
      this.placer.onPlaced(placement.url);
      try {
        this.inner = this.dial(placement.url);
      } catch (error) {
        // An https page may not open ws://, and only the console can tell the operator so.
        console.error(error);
        this.onclose?.(new CloseEvent("close"));
        return;
      }
      const hello = { ...this.hello, seatTicket: placement.seatTicket };
      this.inner.onopen = () => this.inner.send(JSON.stringify({ hello }));
    }
    this.inner.onmessage = (later) => this.onmessage?.(later);
    if (!placement) this.onmessage?.(event);
  }
}

function placementIn(data: unknown): ServerMessage["placement"] {
  try {
    return typeof data === "string" ? JSON.parse(data).placement : undefined;
  } catch {
    return undefined; // The session says that it is unreadable.
  }
}
