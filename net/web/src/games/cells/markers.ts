import type { Frame, GameContext } from "morula";
import { Kind, MarkerShape } from "./protocol.ts";

const TINT = 0.16;
const OUTLINE_PX = 3;
const STAR_POINTS = 8;

/** Draws the shapes that a variant of the cell game adds. They lie under the cells. */
export function drawMarkers(painter: GameContext["painter"], frame: Frame): void {
  const outline = OUTLINE_PX / painter.camera.zoom;
  for (let row = 0; row < frame.count; row++) {
    if (frame.kind[row] !== Kind.marker) continue;
    const x = frame.x[row];
    const y = frame.y[row];
    const size = frame.size[row];
    const color = frame.extra[row] & 0xffffff;
    const shape = frame.extra[row] >>> 24;
    painter.alpha = frame.alpha[row] * TINT;
    if (shape === MarkerShape.zone) painter.circle(x, y, size, color);
    if (shape === MarkerShape.square) painter.rect(x, y, size, size, color);
    painter.alpha = frame.alpha[row];
    switch (shape) {
      case MarkerShape.square:
        for (let side = -1; side <= 1; side += 2) {
          painter.rect(x + side * (size - outline / 2), y, outline / 2, size, color);
          painter.rect(x, y + side * (size - outline / 2), size, outline / 2, color);
        }
        break;
      case MarkerShape.disc:
        painter.circle(x, y, size, color);
        break;
      case MarkerShape.star:
        painter.spikes(x, y, size, STAR_POINTS, color);
        break;
      default:
        painter.ring(x, y, size, outline, color);
    }
  }
  painter.alpha = 1;
}
