import type * as api from "../api.ts";
import type { Color } from "./color.ts";
import type { Painter } from "./painter.ts";

const CAPACITY = 1024;
/** A particle is x, y, how far it flies in x and y, radius, age and life in ms, and colour. */
const FIELDS = 8;

/** api.ts describes the members that games use. */
export class Particles implements api.Particles {
  private readonly fields = new Float32Array(CAPACITY * FIELDS);
  private next = 0;

  burst(x: number, y: number, color: Color, count: number, reach: number, radius: number, lifeMs = 600): void {
    for (let spark = 0; spark < count; spark++) {
      const angle = Math.random() * 2 * Math.PI;
      const flight = reach * (0.35 + 0.65 * Math.random());
      const size = radius * (0.5 + Math.random());
      this.emit(x, y, Math.cos(angle) * flight, Math.sin(angle) * flight, color, size, lifeMs);
    }
  }

  emit(x: number, y: number, dx: number, dy: number, color: Color, radius: number, lifeMs: number): void {
    const { fields, next: at } = this;
    fields[at] = x;
    fields[at + 1] = y;
    fields[at + 2] = dx;
    fields[at + 3] = dy;
    fields[at + 4] = radius;
    fields[at + 5] = 0;
    fields[at + 6] = lifeMs;
    fields[at + 7] = color;
    this.next = (at + FIELDS) % fields.length;
  }

  /** Ages the sparks and draws them. */
  draw(painter: Painter, dtMs: number): void {
    const { fields } = this;
    for (let at = 0; at < fields.length; at += FIELDS) {
      if (fields[at + 5] >= fields[at + 6]) continue;
      fields[at + 5] += dtMs;
      const left = Math.max(1 - fields[at + 5] / fields[at + 6], 0);
      const flown = 1 - left ** 3;
      painter.alpha = Math.min(left * 2, 1);
      const x = fields[at] + fields[at + 2] * flown;
      const y = fields[at + 1] + fields[at + 3] * flown;
      painter.circle(x, y, fields[at + 4] * left, fields[at + 7]);
    }
    painter.alpha = 1;
  }
}
