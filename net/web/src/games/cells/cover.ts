import { BLACK, type Color, colorOf, css, mix, Picture, WHITE } from "morula";
import { VIRUS_COLOR, VIRUS_TEETH } from "./art.ts";

/** A big cell that splits at a small one, past a virus. */
export const cover = new Picture((pen) => {
  const fill = (color: Color, rim: number) => {
    const light = pen.createLinearGradient(-0.5, -1, 0.5, 1);
    light.addColorStop(0, css(mix(color, WHITE, 0.25)));
    light.addColorStop(1, css(mix(color, BLACK, 0.12)));
    pen.fillStyle = light;
    pen.strokeStyle = css(mix(color, BLACK, 0.24));
    pen.lineWidth = rim;
    pen.fill();
    if (rim > 0) pen.stroke();
  };
  const cell = (x: number, y: number, radius: number, color: Color, rim = 0.045) => {
    pen.beginPath();
    pen.arc(x, y, radius, 0, 2 * Math.PI);
    fill(color, rim);
  };

  for (let i = 0; i < 46; i++) cell(((i * 0.7549) % 1) * 4 - 2, ((i * i * 0.5698) % 1) * 2 - 1, 0.032, colorOf(i), 0);
  for (let i = 0; i < 3; i++) cell(-1.62 + i * 0.2, -0.72 + i * 0.07, 0.075, colorOf(5), 0.025);
  cell(-2, -0.85, 0.3, colorOf(5));
  cell(-1.05, 0.42, 0.66, colorOf(0));
  cell(0.22, -0.06, 0.6, colorOf(0));
  cell(-0.6, -0.72, 0.17, colorOf(8), 0.035);
  cell(0.55, 0.95, 0.26, colorOf(2));
  cell(1.17, -0.42, 0.24, colorOf(3));

  pen.beginPath();
  for (let point = 0; point < 2 * VIRUS_TEETH; point++) {
    const angle = (point * Math.PI) / VIRUS_TEETH;
    const radius = point % 2 ? 0.3 : 0.35;
    pen.lineTo(1.42 + Math.cos(angle) * radius, 0.5 + Math.sin(angle) * radius);
  }
  pen.closePath();
  fill(VIRUS_COLOR, 0.025);
  cell(1.42, 0.5, 0.13, mix(VIRUS_COLOR, BLACK, 0.24), 0);
}, 2);
