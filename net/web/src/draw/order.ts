/** Sizes from 1 to 65,536 fall into 256 buckets for each doubling, by the top bits of their floats. */
const SIZE_BUCKETS = 4096;
const BUCKET_OF_ONE = 0x3f800000 >> 15;
const ID_BUCKETS = 256;

/** Sorts rows by size in linear time, so that bigger things are drawn over smaller ones. */
export class DrawOrder {
  private rows = new Uint32Array(0);
  private spare = new Uint32Array(0);
  private keys = new Uint16Array(0);
  private readonly starts = new Uint32Array(SIZE_BUCKETS + 1);
  private readonly size = new Float32Array(1);
  private readonly sizeBits = new Int32Array(this.size.buffer);

  /** Returns the row numbers, smallest first. Sizes within 0.4% go by id, so that equals never flicker. */
  sort({ count, id, size }: { count: number; id: Uint32Array; size: Float32Array }): Uint32Array {
    if (this.rows.length < count) {
      this.rows = new Uint32Array(id.length);
      this.spare = new Uint32Array(id.length);
      this.keys = new Uint16Array(id.length);
    }
    const { keys, rows, spare } = this;
    for (let row = 0; row < count; row++) {
      rows[row] = row;
      keys[row] = id[row] % ID_BUCKETS;
    }
    this.distribute(rows, spare, count, ID_BUCKETS);
    for (let row = 0; row < count; row++) {
      this.size[0] = size[row];
      keys[row] = Math.max(0, Math.min((this.sizeBits[0] >> 15) - BUCKET_OF_ONE, SIZE_BUCKETS - 1));
    }
    this.distribute(spare, rows, count, SIZE_BUCKETS);
    return rows;
  }

  /** One pass of a radix sort. */
  private distribute(from: Uint32Array, to: Uint32Array, count: number, buckets: number): void {
    const { keys, starts } = this;
    starts.fill(0, 0, buckets + 1);
    for (let row = 0; row < count; row++) starts[keys[row] + 1]++;
    for (let bucket = 1; bucket < buckets; bucket++) starts[bucket] += starts[bucket - 1];
    for (let i = 0; i < count; i++) to[starts[keys[from[i]]]++] = from[i];
  }
}
