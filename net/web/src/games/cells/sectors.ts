// Players call out places by a row's letter and a column's number.
import type { Painter, Spec } from "morula";

const SIDE = 5;
const LABELS = Array.from({ length: SIDE * SIDE }, (_, i) => "ABCDE"[Math.floor(i / SIDE)] + ((i % SIDE) + 1));

/** Returns the middle of a row or a column, from -1 to 1 across the map. */
function middle(index: number): number {
  return (2 * index + 1) / SIDE - 1;
}

export function drawSectors(painter: Painter, { halfWidth, halfHeight }: Spec): void {
  const { camera, theme } = painter;
  const size = Math.min(Math.min(halfWidth, halfHeight) / SIDE / 2, 110 / camera.zoom);
  painter.alpha = 0.14;
  for (let line = 1; line < SIDE; line++) {
    const part = (2 * line) / SIDE - 1;
    painter.rect(part * halfWidth, 0, 1.5 / camera.zoom, halfHeight, theme.ink);
    painter.rect(0, part * halfHeight, halfWidth, 1.5 / camera.zoom, theme.ink);
  }
  for (let i = 0; i < LABELS.length; i++) {
    painter.text(LABELS[i], middle(i % SIDE) * halfWidth, middle(Math.floor(i / SIDE)) * halfHeight, size, theme.ink);
  }
  painter.alpha = 1;
}

/** The pen is in world units. */
export function labelMinimap(pen: CanvasRenderingContext2D, { halfWidth, halfHeight }: Spec): void {
  // A font of thousands of units would be cut down to the browser's limit.
  const unit = Math.min(halfWidth, halfHeight) / SIDE / 24;
  pen.save();
  pen.scale(unit, unit);
  Object.assign(pen, {
    font: "600 20px system-ui, sans-serif",
    textAlign: "center",
    textBaseline: "middle",
    fillStyle: "#8d9ac8a0",
  });
  for (let i = 0; i < LABELS.length; i++) {
    pen.fillText(LABELS[i], (middle(i % SIDE) * halfWidth) / unit, (middle(Math.floor(i / SIDE)) * halfHeight) / unit);
  }
  pen.restore();
}
