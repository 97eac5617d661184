import type * as api from "../api.ts";

/** How quickly the zoom closes on its goal. */
const ZOOM_MS = 220;

/** api.ts describes the members that games use. */
export class Camera implements api.Camera {
  x = 0;
  y = 0;
  zoom = 1;
  magnification = 1;
  width = 1;
  height = 1;
  /** Set while someone who watches a log has taken the place, or the zoom, from the game. */
  holdsPlace = false;
  holdsZoom = false;
  /** The player's choice of how much quicker than the game says it follows and zooms. */
  speed = 1;
  private placed = false;

  follow(x: number, y: number, dtMs: number, lagMs: number): void {
    if (this.holdsPlace) return;
    const part = this.placed ? ease(dtMs * this.speed, lagMs) : 1;
    this.x += (x - this.x) * part;
    this.y += (y - this.y) * part;
  }

  cover(halfWidth: number, halfHeight: number, dtMs: number): void {
    this.zoomTo(Math.max(this.width / halfWidth, this.height / halfHeight) / 2, dtMs);
  }

  contain(halfWidth: number, halfHeight: number, dtMs: number): void {
    this.zoomTo(Math.min(this.width / halfWidth, this.height / halfHeight) / 2, dtMs);
  }

  zoomTo(zoom: number, dtMs: number): void {
    if (!(zoom > 0 && zoom < Infinity)) return;
    if (!this.holdsZoom) this.zoom *= (zoom / this.zoom) ** (this.placed ? ease(dtMs * this.speed, ZOOM_MS) : 1);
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
