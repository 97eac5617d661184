import { BLACK, mix, type Painter, type Spec, WHITE } from "morula";
import { noise } from "morula/arcade";
import { GROUND, LITTER, PATCHES, WALL_SIDE, WALL_TOP } from "./art.ts";

const PATCH_GAP = 390;
const LITTER_GAP = 95;
const OUTSIDE = 0x0e140e;
const BLOCK = 32;
const WALL_HEIGHT = 7;

/** Calls draw with a place in each square of this size on or near the screen, and a number from 0 to 1 for it. */
function scatter(painter: Painter, gap: number, draw: (x: number, y: number, luck: number) => void): void {
  const { camera } = painter;
  const square = (at: number) => Math.floor(at / gap);
  for (let row = square(camera.worldY(0)) - 1; row <= square(camera.worldY(camera.height)) + 1; row++) {
    for (let column = square(camera.worldX(0)) - 1; column <= square(camera.worldX(camera.width)) + 1; column++) {
      draw((column + noise(column, row, gap)) * gap, (row + noise(row, column, gap + 1)) * gap, noise(column, row));
    }
  }
}

export function drawGround(painter: Painter, { halfWidth, halfHeight }: Spec): void {
  const { x, y, width, height, zoom } = painter.camera;
  const far = Math.max(width, height) / zoom;
  painter.alpha = 1;
  painter.rect(x, y, far, far, GROUND);
  scatter(painter, PATCH_GAP, (x, y, luck) =>
    painter.sprite(PATCHES[Math.floor(luck * PATCHES.length)], x, y, 230, luck * 99),
  );
  scatter(painter, LITTER_GAP, (x, y, luck) => painter.sprite(LITTER[Math.floor(luck ** 2 * LITTER.length)], x, y, 9));
  painter.alpha = 0.62;
  for (let side = -1; side <= 1; side += 2) {
    painter.rect(side * (halfWidth + far), 0, far, halfHeight, OUTSIDE);
    painter.rect(x, side * (halfHeight + far), far, far, OUTSIDE);
  }
  for (let side = -1; side <= 1; side += 2) {
    drawWall(painter, side * (halfWidth + BLOCK / 2), 0, BLOCK / 2, halfHeight);
    drawWall(painter, 0, side * (halfHeight + BLOCK / 2), halfWidth + BLOCK, BLOCK / 2);
  }
}

/** Draws a wall of concrete blocks, lit from the top left. */
export function drawWall(painter: Painter, x: number, y: number, halfWidth: number, halfHeight: number): void {
  const { camera } = painter;
  const offX = (Math.abs(x - camera.x) - halfWidth - BLOCK) * camera.zoom * 2 > camera.width;
  if (offX || (Math.abs(y - camera.y) - halfHeight - BLOCK) * camera.zoom * 2 > camera.height) return;
  painter.alpha = 0.3;
  painter.rect(x + 6, y + 7, halfWidth + 1, halfHeight + 1, BLACK, 0, 6);
  painter.alpha = 1;
  painter.rect(x, y, halfWidth, halfHeight, WALL_SIDE, 0, 3);
  const columns = Math.round((2 * halfWidth) / BLOCK);
  const rows = Math.round((2 * halfHeight) / BLOCK);
  const blockWidth = (2 * halfWidth) / columns;
  const blockHeight = (2 * halfHeight - WALL_HEIGHT) / rows;
  for (let block = 0; block < columns * rows; block++) {
    const blockX = x - halfWidth + ((block % columns) + 0.5) * blockWidth;
    const blockY = y - halfHeight + (Math.floor(block / columns) + 0.5) * blockHeight;
    if (!painter.sees(blockX, blockY, BLOCK)) continue;
    const color = mix(WALL_TOP, WALL_SIDE, 0.35 * noise(x | 0, y | 0, block));
    painter.rect(blockX, blockY, blockWidth / 2 - 0.8, blockHeight / 2 - 0.8, mix(color, WHITE, 0.25), 0, 3);
    painter.rect(blockX + 0.8, blockY + 0.8, blockWidth / 2 - 1.6, blockHeight / 2 - 1.6, color, 0, 2.5);
  }
}
