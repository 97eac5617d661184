// A game's own reliable messages. The limits on sending are core's and the server's.
import type { GameMessage } from "./control.gen.ts";

export type GameMessageListener = (type: string, data: unknown) => void;

const TYPE = /^[\w.:-]{1,32}$/;
const MAX_DATA_BYTES = 1024;
/** The server closes a connection that sends over 30 a second, or 120 at once. The margin is for uneven delays. */
const SENDS_PER_SECOND = 28;
const SEND_BURST = 100;
/** Far more than a game sends while its client loads. Past this, the oldest waiting messages are dropped. */
const MAX_WAITING_CHARACTERS = 8 << 20;

/** Turns a message into its form on the wire. It throws a RangeError for one that the server would refuse. */
export function encodeGameMessage(type: string, data: unknown): GameMessage {
  if (typeof type !== "string" || !TYPE.test(type)) {
    throw new RangeError(`the message type "${type}" must be 1 to 32 ASCII letters, digits or any of _-.:`);
  }
  const json = JSON.stringify(data) ?? "null";
  const bytes = new TextEncoder().encode(json).length;
  if (bytes > MAX_DATA_BYTES) {
    throw new RangeError(`a message of type ${type} has ${bytes} bytes: the limit is ${MAX_DATA_BYTES}`);
  }
  return { type, data: json };
}

/** A token bucket for the messages that a game sends. */
export class SendLimiter {
  private tokens = SEND_BURST;
  private lastMs = 0;

  allow(nowMs: number): boolean {
    this.tokens = Math.min(this.tokens + ((nowMs - this.lastMs) * SENDS_PER_SECOND) / 1000, SEND_BURST);
    this.lastMs = nowMs;
    if (this.tokens < 1) return false;
    this.tokens--;
    return true;
  }
}

/** Passes the server's messages to a game. Those that come while its client is still loading wait here. */
export class Inbox {
  private listener: GameMessageListener | undefined;
  private waiting: { type: string; data: unknown; characters: number }[] = [];
  private characters = 0;

  /** Throws a SyntaxError if the data is not JSON. */
  receive(message: GameMessage): void {
    const entry = {
      type: message.type,
      data: JSON.parse(message.data || "null"),
      characters: message.type.length + message.data.length,
    };
    if (this.listener) {
      deliver(this.listener, entry.type, entry.data);
      return;
    }
    this.waiting.push(entry);
    this.characters += entry.characters;
    while (this.characters > MAX_WAITING_CHARACTERS) this.characters -= this.waiting.shift()?.characters ?? 0;
  }

  /** Sets who gets the messages, starting with those that are waiting. */
  listen(listener: GameMessageListener | undefined): void {
    this.listener = listener;
    if (!listener) return;
    for (const { type, data } of this.waiting) deliver(listener, type, data);
    this.clear();
  }

  /** Forgets the messages of a world that has ended. */
  clear(): void {
    this.waiting = [];
    this.characters = 0;
  }
}

/** A game's bug must cost neither the later messages nor the connection. */
function deliver(listener: GameMessageListener, type: string, data: unknown): void {
  try {
    listener(type, data);
  } catch (error) {
    console.error(error);
  }
}
