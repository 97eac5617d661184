/**
 * Gives the entities of a wide world, whose slots have 20 bits, slots of 16. A view never holds more
 * than those can name, so the rest of the client, and every game, works as in any other world.
 */
export class WideSlots {
  readonly worldSlot: Uint32Array;
  /** Most entities get their own low bits. This has the others, by the world's slot. */
  private readonly displaced = new Map<number, number>();

  /** `known` is 0 for each slot that is free. */
  constructor(private readonly known: Uint8Array) {
    this.worldSlot = new Uint32Array(known.length);
  }

  /** Returns the slot that an entity has, or else a free one if there is any. */
  find(worldSlot: number): number {
    const { known } = this;
    const low = worldSlot % known.length;
    if (known[low] !== 0 && this.worldSlot[low] === worldSlot) return low;
    const displaced = this.displaced.get(worldSlot);
    if (displaced !== undefined) return displaced;
    const next = known.indexOf(0, low);
    return next >= 0 ? next : Math.max(known.indexOf(0), 0);
  }

  take(slot: number, worldSlot: number): void {
    this.worldSlot[slot] = worldSlot;
    if (slot !== worldSlot % this.known.length) this.displaced.set(worldSlot, slot);
  }

  release(slot: number): void {
    this.displaced.delete(this.worldSlot[slot]);
  }
}
