import type * as api from "../api.ts";
import { Atlas } from "./atlas.ts";
import { Batch } from "./batch.ts";
import { Camera } from "./camera.ts";
import { type Color, WHITE } from "./color.ts";
import { Lettering, LINE_HEIGHT } from "./lettering.ts";
import type { Picture } from "./picture.ts";
import { Shape } from "./shaders.ts";
import { THEMES, type Theme } from "./themes.ts";

/** Text under this many CSS pixels cannot be read, and is left out. */
const MIN_TEXT_PX = 7;
/** Denser screens cost fill rate, for no gain that shows in play. */
const MAX_PIXEL_RATIO = 2;

/** api.ts describes the members that games use. */
export class Painter implements api.Painter {
  readonly camera = new Camera();
  theme: Theme = THEMES.midnight;
  alpha = 1;
  /** How many shapes this frame has had so far. */
  drawn = 0;
  private readonly batch: Batch;
  private readonly atlas: Atlas;
  private readonly lettering = new Lettering();
  private pixelRatio = 1;

  /** Returns undefined where the browser has no WebGL2. */
  static on(canvas: HTMLCanvasElement): Painter | undefined {
    const gl = canvas.getContext("webgl2", { alpha: false, antialias: false, depth: false });
    return gl ? new Painter(canvas, gl) : undefined;
  }

  private constructor(
    readonly canvas: HTMLCanvasElement,
    private readonly gl: WebGL2RenderingContext,
  ) {
    const large = screen.width * screen.height * devicePixelRatio ** 2 > 2e6;
    this.atlas = new Atlas(gl, Math.min(large ? 4096 : 2048, gl.getParameter(gl.MAX_TEXTURE_SIZE) ?? 2048));
    this.batch = new Batch(gl);
    const restore = () => {
      this.batch.restore(this.atlas.size);
      this.atlas.restore();
    };
    restore();
    // Unless the loss is handled, the browser never gives the context back.
    canvas.addEventListener("webglcontextlost", (event) => event.preventDefault());
    canvas.addEventListener("webglcontextrestored", restore);
  }

  /** Starts a frame on a screen of this size in CSS pixels. A sharpness under 1 draws fewer pixels. */
  begin(width: number, height: number, sharpness = 1): void {
    const { camera, canvas, gl } = this;
    camera.width = width;
    camera.height = height;
    this.pixelRatio = Math.min(devicePixelRatio, MAX_PIXEL_RATIO) * sharpness;
    const widthPx = Math.max(Math.round(width * this.pixelRatio), 1);
    const heightPx = Math.max(Math.round(height * this.pixelRatio), 1);
    if (canvas.width !== widthPx) canvas.width = widthPx;
    if (canvas.height !== heightPx) canvas.height = heightPx;
    this.alpha = 1;
    this.drawn = 0;
    this.atlas.begin();
    this.batch.begin(widthPx, heightPx);
    const { ground } = this.theme;
    gl.clearColor((ground >> 16) / 255, ((ground >> 8) & 255) / 255, (ground & 255) / 255, 1);
    gl.clear(gl.COLOR_BUFFER_BIT);
  }

  end(): void {
    this.batch.flush();
  }

  sees(x: number, y: number, reach: number): boolean {
    const { camera } = this;
    return (
      (Math.abs(x - camera.x) - reach) * camera.zoom * 2 < camera.width &&
      (Math.abs(y - camera.y) - reach) * camera.zoom * 2 < camera.height
    );
  }

  circle(x: number, y: number, radius: number, color: Color, rim = 0): void {
    if (this.sees(x, y, radius)) this.add(Shape.circle, x, y, radius, radius, 0, rim * this.scale, color);
  }

  jelly(x: number, y: number, radius: number, color: Color, rim: number, phase: number): void {
    if (!this.sees(x, y, radius)) return;
    this.add(Shape.jelly, x, y, radius, radius, phase % (2 * Math.PI), rim * this.scale, color);
  }

  ring(x: number, y: number, radius: number, width: number, color: Color): void {
    if (this.sees(x, y, radius)) this.add(Shape.ring, x, y, radius, radius, 0, width * this.scale, color);
  }

  glow(x: number, y: number, radius: number, color: Color): void {
    if (this.sees(x, y, radius)) this.add(Shape.glow, x, y, radius, radius, 0, 0, color);
  }

  spikes(x: number, y: number, radius: number, teeth: number, color: Color, angle = 0): void {
    if (this.sees(x, y, radius)) this.add(Shape.spikes, x, y, radius, radius, angle, teeth, color);
  }

  rect(x: number, y: number, halfWidth: number, halfHeight: number, color: Color, angle = 0, corner = 0): void {
    if (!this.sees(x, y, halfWidth + halfHeight)) return;
    this.add(Shape.rect, x, y, halfWidth, halfHeight, angle, corner * this.scale, color);
  }

  line(x1: number, y1: number, x2: number, y2: number, width: number, color: Color): void {
    const halfLength = (Math.hypot(x2 - x1, y2 - y1) + width) / 2;
    this.rect((x1 + x2) / 2, (y1 + y2) / 2, halfLength, width / 2, color, Math.atan2(y2 - y1, x2 - x1), width / 2);
  }

  sprite(picture: Picture, x: number, y: number, halfHeight: number, angle = 0, tint: Color = WHITE): void {
    this.addPicture(Shape.picture, picture, x, y, halfHeight, angle, tint);
  }

  roundSprite(picture: Picture, x: number, y: number, radius: number, angle = 0): void {
    this.addPicture(Shape.roundPicture, picture, x, y, radius, angle, WHITE);
  }

  text(text: string, x: number, y: number, size: number, color: Color = WHITE, maxWidth = Infinity): void {
    if (text === "" || size * this.camera.zoom < MIN_TEXT_PX) return;
    const picture = this.lettering.picture(text);
    this.sprite(picture, x, y, Math.min(size * LINE_HEIGHT, maxWidth / picture.aspect) / 2, 0, color);
  }

  number(value: number, x: number, y: number, size: number, color: Color = WHITE): void {
    if (size * this.camera.zoom < MIN_TEXT_PX) return;
    const { digits, digitStep } = this.lettering;
    let left = Math.max(Math.round(value) | 0, 0);
    let digitX = x;
    for (let rest = left; rest >= 10; rest /= 10) digitX += (digitStep * size) / 2;
    do {
      this.sprite(digits[left % 10], digitX, y, (size * LINE_HEIGHT) / 2, 0, color);
      digitX -= digitStep * size;
      left = (left / 10) | 0;
    } while (left > 0);
  }

  shortNumber(value: number, x: number, y: number, size: number, color: Color = WHITE): void {
    if (value < 999.5) this.number(value, x, y, size, color);
    else if (size * this.camera.zoom >= MIN_TEXT_PX) this.text(this.lettering.short(value), x, y, size, color);
  }

  /** Device pixels to a world unit. */
  private get scale(): number {
    return this.camera.zoom * this.pixelRatio;
  }

  private addPicture(shape: number, picture: Picture, x: number, y: number, half: number, angle: number, tint: Color) {
    const halfWidth = half * picture.aspect;
    if (!this.sees(x, y, halfWidth + half)) return;
    const region = this.atlas.find(picture, 2 * half * this.scale);
    if (!region) return;
    const at = this.add(shape, x, y, halfWidth, half, angle, 0, tint);
    this.batch.words[at + 8] = region.start;
    this.batch.words[at + 9] = region.end;
  }

  private add(shape: number, x: number, y: number, hw: number, hh: number, angle: number, detail: number, rgb: Color) {
    const { batch, camera, scale } = this;
    const { floats } = batch;
    const at = batch.next();
    floats[at] = (x - camera.x) * scale;
    floats[at + 1] = (y - camera.y) * scale;
    floats[at + 2] = hw * scale;
    floats[at + 3] = hh * scale;
    floats[at + 4] = shape;
    floats[at + 5] = angle;
    floats[at + 6] = detail;
    batch.words[at + 7] = rgb | ((this.alpha * 255) << 24);
    this.drawn++;
    return at;
  }
}
