// Fields are packed from the lowest bit of each byte up. A number is its width, then that many bits.

const WIDTH_BITS = 5;
/** The last width stands for 32. */
const FULL_WIDTH = 31;
/** The widest field that always lies within four bytes. */
const WORD_BITS = 25;

/** Unfolds 0, 1, 2, 3 to 0, -1, 1, -2. */
function unzigzag(folded: number): number {
  return (folded >>> 1) ^ -(folded & 1);
}

function zigzag(value: number): number {
  return (value << 1) ^ (value >> 31);
}

const NO_BYTES = new Uint8Array(0);

/** Reads 32-bit fields as signed integers. Past the end it reads zeros, which end every list. */
export class BitReader {
  /** In bits. */
  at = 0;
  private bytes: Uint8Array = NO_BYTES;
  private readonly scratch = new DataView(new ArrayBuffer(4));

  open(bytes: Uint8Array, atByte: number): void {
    this.bytes = bytes;
    this.at = 8 * atByte;
  }

  take(width: number): number {
    if (width > WORD_BITS) return this.take(16) | (this.take(width - 16) << 16);
    const { bytes, at } = this;
    const first = at >>> 3;
    let word = 0;
    if (first + 3 < bytes.length) {
      word = bytes[first] | (bytes[first + 1] << 8) | (bytes[first + 2] << 16) | (bytes[first + 3] << 24);
    } else {
      for (let i = bytes.length - 1; i >= first; i--) word = (word << 8) | bytes[i];
    }
    this.at = at + width;
    return (word >> (at & 7)) & ((1 << width) - 1);
  }

  flag(): boolean {
    const { bytes } = this;
    const at = this.at++;
    return at >>> 3 < bytes.length && ((bytes[at >>> 3] >> (at & 7)) & 1) === 1;
  }

  width(): number {
    const width = this.take(WIDTH_BITS);
    return width === FULL_WIDTH ? 32 : width;
  }

  number(): number {
    return this.take(this.width());
  }

  signed(width: number): number {
    return unzigzag(this.take(width));
  }

  float(): number {
    this.scratch.setInt32(0, this.take(32));
    return this.scratch.getFloat32(0);
  }
}

/** Undoes a BitReader. A recorder writes a whole state with it once a second, between two frames. */
export class BitWriter {
  private written = new Uint8Array(1024);
  private at = 0;

  put(value: number, width: number): void {
    if (this.at + width > 8 * this.written.length) {
      const longer = new Uint8Array(4 * this.written.length);
      longer.set(this.written);
      this.written = longer;
    }
    const { written, at } = this;
    for (let done = 0; done < width; ) {
      const shift = (at + done) & 7;
      const count = Math.min(8 - shift, width - done);
      written[(at + done) >>> 3] |= ((value >>> done) & ((1 << count) - 1)) << shift;
      done += count;
    }
    this.at = at + width;
  }

  flag(yes: boolean): void {
    this.put(Number(yes), 1);
  }

  number(value: number): void {
    this.put(value, this.widthFor(value));
  }

  pair(x: number, y: number): void {
    const width = this.widthFor(zigzag(x) | zigzag(y));
    this.put(zigzag(x), width);
    this.put(zigzag(y), width);
  }

  float(value: number): void {
    this.put(new Int32Array(Float32Array.of(value).buffer)[0], 32);
  }

  bytes(): Uint8Array<ArrayBuffer> {
    return this.written.slice(0, (this.at + 7) >>> 3);
  }

  private widthFor(value: number): number {
    const width = Math.min(32 - Math.clz32(value), FULL_WIDTH);
    this.put(width, WIDTH_BITS);
    return width === FULL_WIDTH ? 32 : width;
  }
}
