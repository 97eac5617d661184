import type { Color, Painter } from "morula";

const LIFE_MS = 1100;
const MAX_SHOWN = 12;
const RISE = 50;
const TEXT_SIZE = 26;

/** Points won and lost, rising from where it happened. */
export class Popups {
  private readonly shown: { text: string; x: number; y: number; color: Color; ageMs: number }[] = [];

  add(text: string, x: number, y: number, color: Color): void {
    if (this.shown.length < MAX_SHOWN) this.shown.push({ text, x, y, color, ageMs: 0 });
  }

  draw(painter: Painter, dtMs: number): void {
    const { shown } = this;
    for (let i = 0; i < shown.length; i++) {
      const popup = shown[i];
      popup.ageMs += dtMs;
      const left = Math.max(1 - popup.ageMs / LIFE_MS, 0);
      painter.alpha = Math.min(3 * left, 1);
      painter.text(popup.text, popup.x, popup.y - RISE * (1 - left * left), TEXT_SIZE, popup.color);
    }
    while (shown.length > 0 && shown[0].ageMs >= LIFE_MS) shown.shift();
    painter.alpha = 1;
  }
}
