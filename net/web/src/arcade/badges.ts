// What is drawn round a player.
import { type Color, mix, type Painter, type Stage, WHITE } from "morula";

export function nameOf({ mirror, t }: Stage, player: number): string {
  return mirror.players.get(player)?.name || t("unnamed");
}

/** Writes a player's name about a point. One's own is gold. */
export function drawName({ mirror, painter }: Stage, player: number, x: number, y: number): void {
  const size = Math.max(13, 10 / painter.camera.zoom);
  const color = player === mirror.player ? 0xffe27a : WHITE;
  painter.text(mirror.players.get(player)?.name ?? "", x, y, size, color, size * 11);
}

export function drawShield(painter: Painter, x: number, y: number, radius: number, color: Color, nowMs: number): void {
  const { alpha } = painter;
  const pulse = 0.75 + 0.25 * Math.sin(nowMs / 70);
  painter.alpha = alpha * 0.16 * pulse;
  painter.circle(x, y, radius, color);
  painter.alpha = alpha * pulse;
  painter.ring(x, y, radius, 2, mix(color, WHITE, 0.6));
  painter.alpha = alpha;
}
