import type { Camera } from "../draw/camera.ts";
import { type Color, css } from "../draw/color.ts";
import type { Theme } from "../draw/themes.ts";
import type { View } from "../game.ts";
import type { Member, Mirror } from "../netcode/index.ts";
import { el } from "../shell/dom.ts";

/** The longer side in canvas pixels, which is twice what it takes on the screen. */
const SIDE_PX = 320;
const SECTORS = 5;
/** The height of a friend's name on the screen, in CSS pixels, and the most of it that is shown. */
const NAME_PX = 10;
const NAME_LENGTH = 10;

/** Shows the whole map, with the best players and what the screen covers. */
export class MinimapPanel {
  readonly element = el("canvas.plate.minimap");
  private readonly pen = this.element.getContext("2d") as CanvasRenderingContext2D;

  constructor(
    private readonly mirror: Mirror,
    private readonly camera: Camera,
    private readonly colorOf: (player: number) => Color,
  ) {}

  /** The viewer's own dot is ringed, and those of their party are named. */
  update(view: View, theme: Theme, party: Member[]): void {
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

    pen.strokeStyle = css(theme.ink);
    pen.lineWidth = 4 * pixel;
    const best = Math.max(...minimap.score.subarray(0, minimap.count), 1);
    for (let i = 0; i < minimap.count; i++) {
      const radius = (4 + 7 * Math.sqrt(Math.max(minimap.score[i], 0) / best)) * pixel;
      pen.fillStyle = css(this.colorOf(minimap.player[i]));
      pen.beginPath();
      pen.arc(minimap.x[i] * halfWidth, minimap.y[i] * halfHeight, radius, 0, 2 * Math.PI);
      pen.fill();
      if (minimap.player[i] === player) pen.stroke();
    }
    if (party.length > 1) this.nameFriends(theme, party);
  }

  private nameFriends({ ink, ground }: Theme, party: Member[]): void {
    const { element, pen } = this;
    const { minimap, player } = this.mirror;
    const size = (NAME_PX * element.width) / (element.clientWidth || element.width);
    pen.resetTransform();
    Object.assign(pen, {
      font: `700 ${size}px system-ui, sans-serif`,
      fillStyle: css(ink),
      strokeStyle: css(ground),
      lineWidth: size / 4,
      lineJoin: "round",
    });
    for (const friend of party) {
      const i = minimap.player.subarray(0, minimap.count).indexOf(friend.player);
      if (i < 0 || friend.player === player) continue;
      const name = [...friend.name].slice(0, NAME_LENGTH).join("");
      const { width } = pen.measureText(name);
      const x = Math.max(Math.min(((minimap.x[i] + 1) * element.width - width) / 2, element.width - width - 4), 4);
      const dotY = ((minimap.y[i] + 1) * element.height) / 2;
      const y = dotY > size + 16 ? dotY - 16 : dotY + size + 10;
      pen.strokeText(name, x, y);
      pen.fillText(name, x, y);
    }
  }
}
