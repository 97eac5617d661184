import type { Camera } from "../draw/camera.ts";
import { type Color, css } from "../draw/color.ts";
import type { View } from "../game.ts";
import type { Mirror } from "../netcode/index.ts";
import { el } from "../shell/dom.ts";

/** The longer side in canvas pixels, which is twice what it takes on the screen. */
const SIDE_PX = 320;
const SECTORS = 4;

/** Shows the whole map, with the best players and what the screen covers. */
export class MinimapPanel {
  readonly element = el("canvas.plate.minimap");
  private readonly pen = this.element.getContext("2d") as CanvasRenderingContext2D;

  constructor(
    private readonly mirror: Mirror,
    private readonly camera: Camera,
    private readonly colorOf: (player: number) => Color,
  ) {}

  /** The viewer's own dot is ringed in ink. */
  update(view: View, ink: Color): void {
    const { camera, element, pen } = this;
    const { minimap, player, spec } = this.mirror;
    if (!spec) return;
    const { halfWidth, halfHeight } = spec;
    const pixel = (2 * Math.max(halfWidth, halfHeight)) / SIDE_PX;
    element.width = (2 * halfWidth) / pixel;
    element.height = (2 * halfHeight) / pixel;
    pen.setTransform(1 / pixel, 0, 0, 1 / pixel, element.width / 2, element.height / 2);

    pen.fillStyle = "#8d9ac826";
    for (let line = 1; line < SECTORS; line++) {
      const part = (2 * line) / SECTORS - 1;
      pen.fillRect(part * halfWidth - pixel, -halfHeight, 2 * pixel, 2 * halfHeight);
      pen.fillRect(-halfWidth, part * halfHeight - pixel, 2 * halfWidth, 2 * pixel);
    }
    pen.fillStyle = "#8d9ac840";
    pen.fillRect(camera.worldX(0), camera.worldY(0), camera.width / camera.zoom, camera.height / camera.zoom);
    view.drawMinimap?.(pen);

    pen.strokeStyle = css(ink);
    pen.lineWidth = 4 * pixel;
    const best = Math.max(minimap.score[0], 1);
    for (let i = 0; i < minimap.count; i++) {
      const radius = (4 + 7 * Math.sqrt(Math.max(minimap.score[i], 0) / best)) * pixel;
      pen.fillStyle = css(this.colorOf(minimap.player[i]));
      pen.beginPath();
      pen.arc(minimap.x[i] * halfWidth, minimap.y[i] * halfHeight, radius, 0, 2 * Math.PI);
      pen.fill();
      if (minimap.player[i] === player) pen.stroke();
    }
  }
}
