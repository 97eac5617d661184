// The small hand-packed messages. docs/protocol.md describes their bytes.

export const VERSION = 1;

/** The first byte of a binary message. */
export const Op = {
  control: 1,
  inputs: 2,
  state: 3,
  leaderboard: 4,
  minimap: 5,
  ping: 6,
  pong: 7,
  latencies: 8,
  wideState: 10,
} as const;

/** Whether a message is a state, of a world of any size. */
export function isState(message: Uint8Array | string): boolean {
  return message[0] === Op.state || message[0] === Op.wideState;
}

export const MAX_INPUTS = 64;
const MAX_LEADERS = 10;
export const MAX_DOTS = 100;

/** Thrown by every decoder at bytes that the server would not have sent. */
export class MalformedError extends Error {
  constructor(cause: string) {
    super(`malformed message: ${cause}`);
  }
}

/** The state of the controls, with at most one press. */
export interface Input {
  x: number;
  y: number;
  held: number;
  action: number;
  arg: number;
}

const BATCH_HEADER_BYTES = 9;
const MAX_INPUT_BYTES = 13;
const HAS_X = 1;
const HAS_Y = 2;
const HAS_HELD = 4;
const HAS_ACTION = 8;

/** Packs batches of inputs: begin, add 1 to MAX_INPUTS of them, finish. */
export class InputWriter {
  /** How many inputs the batch has so far. */
  count = 0;

  private readonly bytes = new Uint8Array(BATCH_HEADER_BYTES + MAX_INPUTS * MAX_INPUT_BYTES);
  private readonly data = new DataView(this.bytes.buffer);
  /** Views of `bytes` by length, kept so that a batch makes no garbage. */
  private readonly prefixes: Uint8Array<ArrayBuffer>[] = [];
  private length = 0;
  private x = 0;
  private y = 0;
  private held = 0;

  /** Starts a batch whose first input has this sequence number. */
  begin(first: number, stampMs: number): void {
    this.bytes[0] = Op.inputs;
    this.data.setUint32(1, first, true);
    this.data.setUint32(5, stampMs, true);
    this.length = BATCH_HEADER_BYTES;
    this.count = this.x = this.y = this.held = 0;
  }

  /** Adds an input. The server sees x and y rounded by Math.fround, and they must be finite. */
  add(input: Readonly<Input>): void {
    if (this.count === MAX_INPUTS) throw new RangeError("the batch of inputs is full");
    const { data } = this;
    const x = Math.fround(input.x);
    const y = Math.fround(input.y);
    let flags = 0;
    let at = this.length + 1;
    if (!Object.is(x, this.x)) {
      flags |= HAS_X;
      data.setFloat32(at, x, true);
      at += 4;
    }
    if (!Object.is(y, this.y)) {
      flags |= HAS_Y;
      data.setFloat32(at, y, true);
      at += 4;
    }
    if (input.held !== this.held) {
      flags |= HAS_HELD;
      data.setUint8(at++, input.held);
    }
    if (input.action !== 0 || input.arg !== 0) {
      flags |= HAS_ACTION;
      data.setUint8(at, input.action);
      data.setUint16(at + 1, input.arg, true);
      at += 3;
    }
    data.setUint8(this.length, flags);
    this.length = at;
    this.x = x;
    this.y = y;
    this.held = input.held;
    this.count++;
  }

  /** Returns the message, which lasts until the next begin. */
  finish(): Uint8Array<ArrayBuffer> {
    this.prefixes[this.length] ??= this.bytes.subarray(0, this.length);
    return this.prefixes[this.length];
  }
}

const PING_BYTES = 5;

/** Returns a ping, or the pong that answers one. The stamp is kept modulo 2^32. */
export function encodeStamp(op: typeof Op.ping | typeof Op.pong, stamp: number): Uint8Array<ArrayBuffer> {
  return Uint8Array.of(op, stamp, stamp >>> 8, stamp >>> 16, stamp >>> 24);
}

/** Returns the stamp of a ping or a pong. */
export function decodeStamp(message: Uint8Array): number {
  if (message.length !== PING_BYTES) throw new MalformedError("a ping or pong of the wrong size");
  return dataOf(message).getUint32(1, true);
}

/** The best players, and where the viewer stands. */
export class Leaderboard {
  /** From 1 among `players`, or 0 for a viewer who is not ranked. */
  rank = 0;
  players = 0;
  /** How many entries of `player` and `score` are in use, best first. */
  count = 0;
  readonly player = new Uint16Array(MAX_LEADERS);
  readonly score = new Float32Array(MAX_LEADERS);

  decode(message: Uint8Array): void {
    this.count = countRows(message, "leaderboard", 5, 6, MAX_LEADERS);
    const data = dataOf(message);
    this.rank = data.getUint16(1, true);
    this.players = data.getUint16(3, true);
    for (let i = 0, at = 5; i < this.count; i++, at += 6) {
      this.player[i] = data.getUint16(at, true);
      this.score[i] = data.getFloat32(at + 2, true);
    }
  }
}

const DOT_STEPS = 127;

/** The best living players' places. */
export class Minimap {
  /** How many entries of each column are in use, best first. */
  count = 0;
  readonly player = new Uint16Array(MAX_DOTS);
  /** From -1 to 1 across the map. */
  readonly x = new Float32Array(MAX_DOTS);
  readonly y = new Float32Array(MAX_DOTS);
  /** Within 1%. */
  readonly score = new Float32Array(MAX_DOTS);
  private readonly scoreBits = new Uint32Array(this.score.buffer);

  decode(message: Uint8Array): void {
    this.count = countRows(message, "minimap", 1, 6, MAX_DOTS);
    const data = dataOf(message);
    for (let i = 0, at = 1; i < this.count; i++, at += 6) {
      this.player[i] = data.getUint16(at, true);
      this.x[i] = data.getInt8(at + 2) / DOT_STEPS;
      this.y[i] = data.getInt8(at + 3) / DOT_STEPS;
      this.scoreBits[i] = data.getUint16(at + 4, true) << 16;
    }
  }
}

const PLAYER_IDS = 1 << 16;

/** Players' round trips, as the server measured them. */
export class Latencies {
  /** By player; 0 for bots and others who are not listed. */
  readonly roundTripMs = new Uint16Array(PLAYER_IDS);

  decode(message: Uint8Array): void {
    const count = countRows(message, "table of latencies", 1, 4, PLAYER_IDS - 1);
    const data = dataOf(message);
    this.roundTripMs.fill(0);
    for (let i = 0, at = 1; i < count; i++, at += 4) {
      this.roundTripMs[data.getUint16(at, true)] = data.getUint16(at + 2, true);
    }
  }
}

function dataOf(message: Uint8Array): DataView {
  return new DataView(message.buffer, message.byteOffset, message.length);
}

function countRows(message: Uint8Array, name: string, headerBytes: number, rowBytes: number, maxRows: number): number {
  const count = (message.length - headerBytes) / rowBytes;
  if (!Number.isInteger(count) || count < 0 || count > maxRows) throw new MalformedError(`a ${name} of the wrong size`);
  return count;
}
