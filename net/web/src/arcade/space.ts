// What the games that are set in space share: the sky, rocks, and a ship's flame.
import { type Color, type Painter, Picture } from "morula";
import { halo, noise, oval, type Pen, polygon, stroke, transformed } from "./pen.ts";

/** The sky's colour. */
export const NIGHT: Color = 0x070a1a;
const STAR_COLORS: readonly Color[] = [0xffffff, 0xbcd4ff, 0xffe3bd];
/** From the farthest: how many stars, the share of the camera's movement that they show, and their radius. */
const LAYERS = [
  { count: 110, drift: 0.06, radius: 0.8 },
  { count: 50, drift: 0.18, radius: 1.2 },
  { count: 18, drift: 0.4, radius: 1.7 },
];

function paintNebula(pen: Pen, ...colors: string[]): void {
  for (let puff = 0; puff < 46; puff++) {
    const along = 2.4 * noise(puff, 1) - 1.2;
    const color = colors[puff % colors.length];
    const y = 0.25 * Math.sin(2.2 * along) + 0.5 * (noise(puff, 2) - 0.5);
    halo(pen, along, y, 0.14 + 0.36 * noise(puff, 3), `${color}22`, `${color}0c`, `${color}00`);
  }
}

const NEBULA = new Picture((pen) => paintNebula(pen, "#7a3dd8", "#2563d8", "#d83d9a", "#1f9fc4"), 2);

const PLANET = new Picture((pen) => {
  const rings = (from: number) => {
    for (const [radius, color] of [0.72, 0.8, 0.88, 0.94].map((r, i) => [r, i % 2 ? "#39406e" : "#535a8c"] as const)) {
      pen.beginPath();
      pen.ellipse(0, 0, radius, radius * 0.22, 0, from, from + Math.PI);
      stroke(pen, color, 0.03);
    }
  };
  pen.rotate(-0.35);
  rings(Math.PI);
  halo(pen, 0, 0, 0.62, "#4a6cff", "#4a6cff", "#4a6cff88", "#4a6cff00");
  pen.save();
  oval(pen, "#34478f", 0, 0, 0.5);
  pen.clip();
  for (let band = 0; band < 12; band++) {
    oval(pen, band % 2 ? "#6a7fd040" : "#1b245850", 0, noise(band, 5) - 0.5, 0.9, 0.015 + 0.05 * noise(band, 6));
  }
  halo(pen, -0.25, -0.22, 0.9, "#070a1a00", "#070a1a40", "#070a1aee", "#070a1a");
  pen.restore();
  rings(0);
});

/** Fills the screen with a sky, as seen from a place. */
export function drawSky(painter: Painter, fromX: number, fromY: number, nowMs: number): void {
  const { x, y, zoom, width, height } = painter.camera;
  const halfWidth = width / zoom / 2;
  const halfHeight = height / zoom / 2;
  const around = (at: number, half: number) => at - 2 * half * Math.round(at / (2 * half));
  painter.alpha = 1;
  painter.rect(x, y, halfWidth + 2, halfHeight + 2, NIGHT);
  const cloud = Math.max(halfWidth / 1.7, halfHeight);
  painter.sprite(NEBULA, x - 150 * Math.sin(fromX / 5000), y - fromY * 0.03, cloud, -0.25);
  for (const [layer, { count, drift, radius }] of LAYERS.entries()) {
    for (let star = 0; star < count; star++) {
      const starX = x + around(2 * halfWidth * noise(star, layer) - fromX * drift, halfWidth);
      const starY = y + around(2 * halfHeight * noise(star, layer, 1) - fromY * drift, halfHeight);
      painter.alpha = 0.35 + 0.15 * layer + 0.25 * Math.sin(nowMs / 700 + star * 5);
      painter.circle(starX, starY, radius / Math.min(zoom, 1) ** 0.5, STAR_COLORS[star % STAR_COLORS.length]);
    }
    painter.alpha = 1;
    if (layer > 0) continue;
    const planetX = x + around(halfWidth * 0.55 - fromX * 0.08, halfWidth + 190);
    painter.sprite(PLANET, planetX, y + halfHeight * 0.45 - fromY * 0.08, 170);
  }
}

/** Paints a sky for a cover. */
export function paintSky(pen: Pen): void {
  transformed(pen, 0, 0, 1.5, -0.2, NEBULA.paint);
  for (let star = 0; star < 70; star++) {
    oval(pen, "#fffb", 4 * noise(star) - 2, 2 * noise(star, 1) - 1, 0.004 + 0.01 * noise(star, 2));
  }
}

/** Paints a rock with facets and craters inside an outline of x and y pairs. */
export function paintRock(pen: Pen, outline: number[], seed: number): void {
  const corners = outline.length / 2;
  const inner = outline.map((value, i) => value * (0.58 + 0.2 * noise(seed, i >> 1)));
  polygon(pen, "#9a9187", ...outline);
  pen.save();
  pen.clip();
  for (let i = 0; i < 2 * corners; i += 2) {
    const j = (i + 2) % (2 * corners);
    const shade = Math.round(104 - 42 * (outline[i] + outline[i + 1]) + 16 * noise(seed, i, 1));
    const facet = [
      ...outline.slice(i, i + 2),
      ...outline.slice(j, j + 2),
      inner[j],
      inner[j + 1],
      inner[i],
      inner[i + 1],
    ];
    polygon(pen, `rgb(${shade + 8} ${shade} ${shade - 2})`, ...facet);
  }
  for (let crater = 0; crater < 4; crater++) {
    const angle = 1.6 * crater + seed + noise(seed, crater, 2);
    const x = Math.cos(angle) * 0.36;
    const y = Math.sin(angle) * 0.26;
    const radius = 0.06 + 0.11 * noise(seed, crater, 3);
    oval(pen, "#b5aca0", x + 0.015, y + 0.02, radius + 0.015);
    oval(pen, "#5f5856", x, y, radius);
    oval(pen, "#7d756e", x + radius * 0.2, y + radius * 0.25, radius * 0.68);
  }
  for (let speck = 0; speck < 40; speck++) {
    oval(pen, "#0002", 2 * noise(seed, speck, 4) - 1, 2 * noise(seed, speck, 5) - 1, 0.02);
  }
  polygon(pen, "#0000", ...outline);
  stroke(pen, "#d8d0c655", 0.06);
  pen.restore();
}

export const ROCK_COLOR: Color = 0x9a9187;

/** Starts at the middle, and trails to the left. */
export const FLAME = new Picture((pen) => {
  for (const [color, size] of [
    ["#ff5a1f77", 1],
    ["#ffb03d", 0.68],
    ["#fffbe8", 0.38],
  ] as const) {
    pen.beginPath();
    pen.moveTo(0.1, 0);
    pen.bezierCurveTo(0, -1.2 * size, -size, -0.5 * size, -2 * size, 0);
    pen.bezierCurveTo(-size, 0.5 * size, 0, 1.2 * size, 0.1, 0);
    pen.fillStyle = color;
    pen.fill();
  }
}, 2);

/** Draws a flame from a point, for a ship that faces along an angle. */
export function drawFlame(painter: Painter, x: number, y: number, size: number, angle: number): void {
  const flicker = size * (0.85 + 0.3 * Math.random());
  painter.glow(x, y, flicker * 1.8, 0xff8a3d);
  painter.sprite(FLAME, x, y, flicker, angle);
}
