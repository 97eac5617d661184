export const MAX_SLOTS = 1 << 16;
export const NO_EATER = -1;

/** Hears what a state message changes. The header is already read when it is called. */
export interface StateListener {
  /** An entity came. Its slot may have had another holder until this same message. */
  added?(slot: number): void;
  /** A moving entity is still there, whether or not it moved. */
  updated?(slot: number): void;
  /** An entity went; its columns are still intact. `eater` is NO_EATER or a slot, perhaps not a known one. */
  removed?(slot: number, eater: number): void;
  /** One of the game's own effects happened in view. */
  effect?(kind: number, player: number, other: number, x: number, y: number, value: number): void;
}

/** What the viewer knows of the world. */
export class State {
  frame = 0;
  timeMs = 0;
  ack = 0;
  refused = false;
  fresh = false;
  readonly view = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  readonly own = new DataView(new ArrayBuffer(255));
  ownLength = 0;
  readonly known = new Uint8Array(MAX_SLOTS);
  readonly kind = new Uint8Array(MAX_SLOTS);
  readonly owner = new Uint16Array(MAX_SLOTS);
  readonly x = new Float32Array(MAX_SLOTS);
  readonly y = new Float32Array(MAX_SLOTS);
  readonly size = new Float32Array(MAX_SLOTS);
  readonly extra = new Uint32Array(MAX_SLOTS);
  readonly moving = new Uint16Array(MAX_SLOTS);
  movingCount = 0;
  readonly fixed = new Uint16Array(MAX_SLOTS);
  fixedCount = 0;

  decode(_message: Uint8Array, _listener?: StateListener): void {}
  snapshot(): Uint8Array<ArrayBuffer> {
    return new Uint8Array(0);
  }
  reset(_listener?: StateListener): void {}
}
