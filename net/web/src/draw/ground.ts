import type { Painter } from "../api.ts";

const MIN_GRID_PX = 28;
const EDGE_PX = 3;

/** Draws the map's grid, its edge and what lies beyond. A spacing of 0 leaves out the grid. */
export function drawGround(painter: Painter, halfWidth: number, halfHeight: number, spacing: number): void {
  const { camera, theme } = painter;
  const pixel = 1 / camera.zoom;
  const reachX = (camera.width / 2) * pixel;
  const reachY = (camera.height / 2) * pixel;

  if (spacing > 0) {
    // Every other line fades out as the camera draws back, so the grid neither crowds nor jumps.
    const step = spacing * 2 ** Math.max(Math.ceil(Math.log2((MIN_GRID_PX * pixel) / spacing)), 0);
    const faint = Math.min(step / pixel / MIN_GRID_PX - 1, 1);
    for (let line = Math.ceil((camera.x - reachX) / step); line * step < camera.x + reachX; line++) {
      painter.alpha = line & 1 ? faint : 1;
      painter.rect(line * step, camera.y, pixel * 0.6, reachY, theme.grid);
    }
    for (let line = Math.ceil((camera.y - reachY) / step); line * step < camera.y + reachY; line++) {
      painter.alpha = line & 1 ? faint : 1;
      painter.rect(camera.x, line * step, reachX, pixel * 0.6, theme.grid);
    }
    painter.alpha = 1;
  }

  const edge = (EDGE_PX / 2) * pixel;
  for (let side = -1; side <= 1; side += 2) {
    painter.rect(side * (halfWidth + reachX * 2), camera.y, reachX * 2, reachY, theme.outside);
    painter.rect(camera.x, side * (halfHeight + reachY * 2), reachX, reachY * 2, theme.outside);
  }
  for (let side = -1; side <= 1; side += 2) {
    painter.rect(side * (halfWidth + edge), 0, edge, halfHeight + 2 * edge, theme.edge);
    painter.rect(0, side * (halfHeight + edge), halfWidth, edge, theme.edge);
  }
}
