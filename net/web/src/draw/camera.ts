/** How quickly the zoom closes on its goal. */
const ZOOM_MS = 220;

/** Which part of the world is on the screen. */
export class Camera {
  /** The world's point at the middle of the screen. */
  x = 0;
  y = 0;
  /** CSS pixels to a world unit. */
  zoom = 1;
  /** How much closer the player has asked to be, with the wheel. A game may work it into its zoom. */
  magnification = 1;
  /** The screen's size in CSS pixels. */
  width = 1;
  height = 1;
  private placed = false;

  /** Moves part of the way to a point, with the given time constant. Zero goes there at once. */
  follow(x: number, y: number, dtMs: number, lagMs: number): void {
    const part = this.placed ? ease(dtMs, lagMs) : 1;
    this.x += (x - this.x) * part;
    this.y += (y - this.y) * part;
  }

  /** Eases the zoom until a view of these half extents fills the screen, so that nothing beyond it shows. */
  cover(halfWidth: number, halfHeight: number, dtMs: number): void {
    this.zoomTo(Math.max(this.width / halfWidth, this.height / halfHeight) / 2, dtMs);
  }

  /** Eases the zoom until all of a view of these half extents is on the screen. */
  contain(halfWidth: number, halfHeight: number, dtMs: number): void {
    this.zoomTo(Math.min(this.width / halfWidth, this.height / halfHeight) / 2, dtMs);
  }

  /** Eases the zoom toward a goal. The camera's first frame needs no easing. */
  zoomTo(zoom: number, dtMs: number): void {
    if (!(zoom > 0 && zoom < Infinity)) return;
    this.zoom *= (zoom / this.zoom) ** (this.placed ? ease(dtMs, ZOOM_MS) : 1);
    this.placed = true;
  }

  /** Makes the next frame jump, as for another world. */
  reset(): void {
    this.placed = false;
  }

  worldX(screenX: number): number {
    return this.x + (screenX - this.width / 2) / this.zoom;
  }

  worldY(screenY: number): number {
    return this.y + (screenY - this.height / 2) / this.zoom;
  }
}

/** Returns the part of a gap that closes in dtMs, whatever the frame rate. */
export function ease(dtMs: number, lagMs: number): number {
  return lagMs > 0 ? 1 - Math.exp(-dtMs / lagMs) : 1;
}
