import { BitReader, BitWriter } from "./bits.ts";
import * as format from "./format.ts";
import { isState, MalformedError, Op } from "./messages.ts";
import { WideSlots } from "./wide-slots.ts";

export const MAX_SLOTS = 1 << 16;
export const NO_EATER = -1;

/** The values of `State.known`. */
export const Known = { no: 0, moving: 1, fixed: 2 } as const;

/** Hears what a state message changes, in the order removed, added, effect. The columns show the moves. */
export interface StateListener {
  /** An entity went; its columns are still intact. `eater` is NO_EATER or a slot, perhaps not a known one. */
  removed?(slot: number, eater: number): void;
  /** An entity came. Its slot may have had another holder until this same message. */
  added?(slot: number): void;
  /** One of the game's own effects happened in view. */
  effect?(kind: number, player: number, other: number, x: number, y: number, value: number): void;
}

// A slot's row of `quanta`. The step is its last move, which it is expected to repeat.
const [X, Y, SIZE, STEP_X, STEP_Y, ROW] = [0, 1, 2, 3, 4, 5];
const TWO_TO_32 = 2 ** 32;

/** What the viewer knows of the world. It takes some megabytes, and decoding makes no garbage. */
export class State {
  /** Counts the room's sends. */
  frame = 0;
  /** The room's clock, which never wraps. */
  timeMs = 0;
  /** The sequence number of the last input that the world has consumed. */
  ack = 0;
  /** A batch of inputs was not applied, so prediction must snap back. */
  refused = false;
  /** The last message started from nothing. */
  fresh = false;
  readonly view = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  /** The first `ownLength` bytes are what the game packed for this viewer alone. */
  readonly own = new DataView(new ArrayBuffer(format.MAX_OWN_BYTES));
  ownLength = 0;

  // Columns by slot, in the world's units.
  readonly known = new Uint8Array(MAX_SLOTS);
  readonly kind = new Uint8Array(MAX_SLOTS);
  readonly owner = new Uint16Array(MAX_SLOTS);
  readonly x = new Float32Array(MAX_SLOTS);
  readonly y = new Float32Array(MAX_SLOTS);
  readonly size = new Float32Array(MAX_SLOTS);
  readonly extra = new Uint32Array(MAX_SLOTS);

  // The known slots, oldest first. Do not reorder them: the server keeps the same list.
  readonly moving = new Uint16Array(MAX_SLOTS);
  movingCount = 0;
  readonly fixed = new Uint16Array(MAX_SLOTS);
  fixedCount = 0;

  /** Zero until a fresh message. */
  private quantum = 0;
  private readonly quanta = new Int32Array(MAX_SLOTS * ROW);
  private readonly corners = new Int32Array(4);
  /** Set in a world that has more slots than these columns. */
  private wide: WideSlots | undefined;

  // These last for one message.
  private readonly bits = new BitReader();
  private slotBits = 0;
  private readonly last = { x: 0, y: 0, size: 0, extra: 0, kind: 0, owner: 0, eater: 0 };
  private readonly absolute = new Uint16Array(MAX_SLOTS);
  private readonly removes = new Uint16Array(MAX_SLOTS);

  /** Applies a state message. After a MalformedError it knows nothing, and needs a fresh one. */
  decode(message: Uint8Array, listener?: StateListener): void {
    try {
      this.readHeader(message);
      if (this.fresh) this.start(message[0] === Op.wideState, listener);
      this.readChanges(listener);
      this.readFixedRemoves(listener);
      while (this.bits.flag()) this.readAdd(Known.moving, listener);
      while (this.bits.flag()) this.readAdd(Known.fixed, listener);
      this.readEffects(listener);
      if ((this.bits.at + 7) >>> 3 !== message.length) throw new MalformedError("a state of the wrong size");
    } catch (error) {
      this.reset(listener);
      throw error;
    }
  }

  /** Forgets everything, as when the connection is lost. */
  reset(listener?: StateListener): void {
    this.removeAll(listener);
    this.quantum = this.ownLength = 0;
  }

  /** Returns a fresh message that gives this state, and that the stream's later messages apply to. */
  snapshot(): Uint8Array<ArrayBuffer> {
    const bits = new BitWriter();
    const { corners, quanta, wide } = this;
    const slotBits = wide ? format.MAX_WIDE_SLOT_BITS : 16;
    bits.put(wide ? Op.wideState : Op.state, 8);
    bits.put(this.ownLength, 8);
    for (let i = 0; i < this.ownLength; i++) bits.put(this.own.getUint8(i), 8);
    bits.flag(true);
    bits.flag(this.refused);
    bits.put(slotBits - 1, format.SLOT_WIDTH_BITS + (wide ? 1 : 0));
    bits.float(this.quantum);
    for (const value of [Math.floor(this.timeMs / TWO_TO_32), this.frame, this.timeMs, this.ack]) bits.number(value);
    bits.pair(corners[0], corners[1]);
    bits.pair(corners[2], corners[3]);
    bits.flag(false); // No fixed entity goes.

    let [x, y] = corners;
    for (const list of [this.moving.subarray(0, this.movingCount), this.fixed.subarray(0, this.fixedCount)]) {
      for (const slot of list) {
        const row = slot * ROW;
        bits.flag(true);
        bits.put(wide ? wide.worldSlot[slot] : slot, slotBits);
        bits.flag(true);
        bits.put(this.kind[slot], format.KIND_BITS);
        bits.put(this.owner[slot], format.OWNER_BITS);
        bits.pair(quanta[row + X] - x, quanta[row + Y] - y);
        x = quanta[row + X];
        y = quanta[row + Y];
        bits.put(0b11, 2);
        bits.number(quanta[row + SIZE]);
        bits.number(this.extra[slot]);
        if (this.known[slot] === Known.moving) bits.pair(quanta[row + STEP_X], quanta[row + STEP_Y]);
      }
      bits.flag(false);
    }
    bits.flag(false); // No effects.
    return bits.bytes();
  }

  private start(wide: boolean, listener?: StateListener): void {
    this.removeAll(listener);
    this.wide = wide ? (this.wide ?? new WideSlots(this.known)) : undefined;
  }

  /** Returns the index in the columns that a slot of the world has, or would get if it came now. */
  private local(worldSlot: number): number {
    return this.wide ? this.wide.find(worldSlot) : worldSlot;
  }

  private removeAll(listener?: StateListener): void {
    while (this.movingCount > 0) this.remove(this.moving[--this.movingCount], NO_EATER, listener);
    while (this.fixedCount > 0) this.remove(this.fixed[--this.fixedCount], NO_EATER, listener);
  }

  private remove(slot: number, eater: number, listener?: StateListener): void {
    if (this.known[slot] === Known.no) return;
    this.known[slot] = Known.no;
    this.wide?.release(slot);
    listener?.removed?.(slot, eater);
  }

  private readHeader(message: Uint8Array): void {
    const { bits, corners, view, last } = this;
    if (!isState(message) || !(message.length >= 2 + message[1])) throw new MalformedError("not a state");
    this.ownLength = message[1];
    for (let i = 0; i < this.ownLength; i++) this.own.setUint8(i, message[2 + i]);
    bits.open(message, 2 + this.ownLength);
    this.fresh = bits.flag();
    this.refused = bits.flag();
    const wide = message[0] === Op.wideState;
    if (!this.fresh && wide !== (this.wide !== undefined)) throw new MalformedError("a state of another world");
    this.slotBits = 1 + bits.take(format.SLOT_WIDTH_BITS + (wide ? 1 : 0));
    if (this.slotBits > format.MAX_WIDE_SLOT_BITS) throw new MalformedError("a state has slots that are too wide");
    if (this.fresh) {
      this.quantum = bits.float();
      this.timeMs = bits.number() * TWO_TO_32;
      this.frame = this.ack = 0;
      corners.fill(0);
    } else if (bits.take(format.BASE_FRAME_BITS) !== (this.frame & 0xffff)) {
      throw new MalformedError("a state follows another frame");
    }
    const { quantum } = this;
    if (!(quantum > 0 && quantum < Infinity)) throw new MalformedError("a state has no quantum, or follows none");
    this.frame = (this.frame + bits.number()) >>> 0;
    this.timeMs += bits.number() >>> 0;
    this.ack = (this.ack + bits.number()) >>> 0;
    for (let i = 0; i < corners.length; i += 2) {
      const width = bits.width();
      corners[i] += bits.signed(width);
      corners[i + 1] += bits.signed(width);
    }
    view.minX = Math.fround(corners[0] * quantum);
    view.minY = Math.fround(corners[1] * quantum);
    view.maxX = Math.fround(corners[2] * quantum);
    view.maxY = Math.fround(corners[3] * quantum);
    last.x = corners[0];
    last.y = corners[1];
    last.size = last.extra = last.kind = last.owner = last.eater = 0;
  }

  private readChanges(listener?: StateListener): void {
    const { bits, quanta, moving } = this;
    let kept = 0;
    let absolute = 0;
    let removes = 0;
    for (let i = 0; i < this.movingCount; i++) {
      const slot = moving[i];
      const row = slot * ROW;
      if (bits.flag()) {
        let width = format.SMALL_ACCEL_BITS;
        if (bits.flag()) {
          const changeClass = bits.take(format.CLASS_BITS);
          if (changeClass === format.CLASS_GONE) {
            this.removes[removes++] = slot;
            continue;
          }
          if (changeClass !== format.CLASS_OTHER) {
            width = format.ACCEL_BITS[changeClass];
          } else if (bits.flag()) {
            moving[kept++] = this.absolute[absolute++] = slot;
            continue;
          } else {
            quanta[row + SIZE] += bits.signed(bits.take(format.SHORT_WIDTH_BITS));
            width = bits.take(format.SHORT_WIDTH_BITS);
          }
        }
        quanta[row + STEP_X] += bits.signed(width);
        quanta[row + STEP_Y] += bits.signed(width);
      }
      moving[kept++] = slot;
      quanta[row + X] += quanta[row + STEP_X];
      quanta[row + Y] += quanta[row + STEP_Y];
      this.scale(slot);
    }
    this.movingCount = kept;
    for (let i = 0; i < absolute; i++) {
      this.readPlace(this.absolute[i]);
      this.readStep(this.absolute[i]);
    }
    for (let i = 0; i < removes; i++) this.remove(this.removes[i], this.readEater(), listener);
  }

  private readFixedRemoves(listener?: StateListener): void {
    const { bits, known, fixed } = this;
    if (!bits.flag()) return;
    do {
      const slot = this.local(bits.take(this.slotBits));
      if (known[slot] !== Known.fixed) throw new MalformedError(`a state removes slot ${slot}, which is not fixed`);
      this.remove(slot, this.readEater(), listener);
    } while (bits.flag());
    let kept = 0;
    for (let i = 0; i < this.fixedCount; i++) {
      if (known[fixed[i]] !== Known.no) fixed[kept++] = fixed[i];
    }
    this.fixedCount = kept;
  }

  private readEater(): number {
    if (!this.bits.flag()) return NO_EATER;
    if (this.bits.flag()) this.last.eater = this.bits.take(this.slotBits);
    return this.local(this.last.eater);
  }

  private readAdd(known: number, listener?: StateListener): void {
    const { bits, last } = this;
    const worldSlot = bits.take(this.slotBits);
    const slot = this.local(worldSlot);
    if (this.known[slot] !== Known.no) throw new MalformedError(`a state adds slot ${worldSlot}, which is taken`);
    this.wide?.take(slot, worldSlot);
    if (bits.flag()) {
      last.kind = bits.take(format.KIND_BITS);
      last.owner = bits.take(format.OWNER_BITS);
    }
    this.known[slot] = known;
    this.kind[slot] = last.kind;
    this.owner[slot] = last.owner;
    this.readPlace(slot);
    if (known === Known.moving) {
      this.readStep(slot);
      this.moving[this.movingCount++] = slot;
    } else {
      this.fixed[this.fixedCount++] = slot;
    }
    listener?.added?.(slot);
  }

  private readPlace(slot: number): void {
    const { bits, last, quanta } = this;
    const width = bits.width();
    quanta[slot * ROW + X] = last.x = (last.x + bits.signed(width)) | 0;
    quanta[slot * ROW + Y] = last.y = (last.y + bits.signed(width)) | 0;
    const resized = bits.flag();
    const hasExtra = bits.flag();
    if (resized) last.size = bits.number();
    if (hasExtra) last.extra = bits.number();
    quanta[slot * ROW + SIZE] = last.size;
    this.extra[slot] = last.extra;
    this.scale(slot);
  }

  private readStep(slot: number): void {
    const width = this.bits.width();
    this.quanta[slot * ROW + STEP_X] = this.bits.signed(width);
    this.quanta[slot * ROW + STEP_Y] = this.bits.signed(width);
  }

  private scale(slot: number): void {
    const { quanta, quantum } = this;
    this.x[slot] = quanta[slot * ROW + X] * quantum;
    this.y[slot] = quanta[slot * ROW + Y] * quantum;
    this.size[slot] = quanta[slot * ROW + SIZE] * quantum;
  }

  private readEffects(listener?: StateListener): void {
    const { bits } = this;
    for (let count = 0; bits.flag(); count++) {
      if (count === format.MAX_EFFECTS) throw new MalformedError("a state has too many effects");
      const kind = bits.take(8);
      const player = bits.take(16);
      const other = bits.take(16);
      const x = bits.float();
      const y = bits.float();
      const value = bits.float();
      listener?.effect?.(kind, player, other, x, y, value);
    }
  }
}
