// What is drawn round a player.
import { type Color, type GameContext, mix, type Painter, WHITE } from "morula";

/** Returns a player's name, or "Unnamed" in the viewer's language. */
export function nameOf({ mirror, t }: GameContext, player: number): string {
  return mirror.players.get(player)?.name || t("unnamed");
}

/** Writes a player's name about a point. One's own is gold. */
export function drawName({ mirror, painter, label }: GameContext, player: number, x: number, y: number): void {
  const size = Math.max(13, 10 / painter.camera.zoom);
  const color = player === mirror.player ? 0xffe27a : WHITE;
  const known = mirror.players.get(player);
  if (known) painter.text(label(known), x, y, size, color, size * 11);
}

/** Draws a pulsing bubble. */
export function drawShield(painter: Painter, x: number, y: number, radius: number, color: Color, nowMs: number): void {
  const { alpha } = painter;
  const pulse = 0.75 + 0.25 * Math.sin(nowMs / 70);
  painter.alpha = alpha * 0.16 * pulse;
  painter.circle(x, y, radius, color);
  painter.alpha = alpha * pulse;
  painter.ring(x, y, radius, 2, mix(color, WHITE, 0.6));
  painter.alpha = alpha;
}
