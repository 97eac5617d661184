import type { Picture, Region } from "./picture.ts";

/** Copies are 16 to 512 pixels high, doubling. Each is shown at half its size or more, so it needs no mipmaps. */
const MIN_HEIGHT = 16;
const LEVELS = 6;
/** A clear border keeps neighbours out of each other's filtering. */
const BORDER = 1;
/** New copies a frame. The rest wait, so that walking into a crowd never stalls. */
const COPIES_A_FRAME = 8;

/** Keeps pictures in one texture, on shelves of equal height. When it is full, it starts again. */
export class Atlas {
  private readonly pen = document.createElement("canvas").getContext("2d", {
    willReadFrequently: true,
  }) as CanvasRenderingContext2D;
  private shelves: ({ x: number; y: number } | undefined)[] = [];
  private nextShelfY = 0;
  private edition = 0;
  private allowance = 0;
  private full = false;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly size: number,
  ) {}

  /** Makes the texture: at the start, and again after a lost context. */
  restore(): void {
    const { gl } = this;
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA8, this.size, this.size);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
    this.full = true;
  }

  /** Starts a frame. Copies are dropped only here, when no instance refers to them. */
  begin(): void {
    this.allowance = COPIES_A_FRAME;
    if (!this.full) return;
    this.full = false;
    this.shelves = [];
    this.nextShelfY = 0;
    this.edition++;
    this.allowance *= 16; // Better one slow frame than a blink of every name.
  }

  /** Returns the best copy that there is for showing a picture this many device pixels high. */
  find(picture: Picture, heightPx: number): Region | undefined {
    if (picture.edition !== this.edition) {
      picture.edition = this.edition;
      picture.copies = [];
    }
    let level = Math.min(32 - Math.clz32(heightPx / MIN_HEIGHT), LEVELS - 1);
    while (level > 0 && (MIN_HEIGHT << level) * picture.aspect > this.size / 2) level--;
    picture.copies[level] ??= this.copy(picture, level);
    return picture.copies[level] ?? picture.copies[level + 1] ?? picture.copies[Math.max(level - 1, 0)];
  }

  private copy(picture: Picture, level: number): Region | undefined {
    if (this.allowance === 0) return undefined;
    this.allowance--;
    const height = MIN_HEIGHT << level;
    const width = Math.min(Math.ceil(height * picture.aspect), this.size / 2);
    const place = this.reserve(level, width + 2 * BORDER, height + 2 * BORDER);
    if (!place) return undefined;

    const { gl, pen } = this;
    pen.canvas.width = width + 2 * BORDER;
    pen.canvas.height = height + 2 * BORDER;
    pen.setTransform(width / 2 / picture.aspect, 0, 0, height / 2, BORDER + width / 2, BORDER + height / 2);
    picture.paint(pen);
    gl.texSubImage2D(gl.TEXTURE_2D, 0, place.x, place.y, gl.RGBA, gl.UNSIGNED_BYTE, pen.canvas);
    const start = (place.x + BORDER) | ((place.y + BORDER) << 16);
    return { start, end: start + (width | (height << 16)) };
  }

  private reserve(level: number, width: number, height: number): { x: number; y: number } | undefined {
    let shelf = this.shelves[level];
    if (!shelf || shelf.x + width > this.size) {
      if (this.nextShelfY + height > this.size) {
        this.full = true;
        return undefined;
      }
      shelf = { x: 0, y: this.nextShelfY };
      this.shelves[level] = shelf;
      this.nextShelfY += height;
    }
    shelf.x += width;
    return { x: shelf.x - width, y: shelf.y };
  }
}
