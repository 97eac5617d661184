import { Picture } from "morula";
import {
  box,
  FLAME,
  halo,
  mirrored,
  oval,
  type Pen,
  paintRock,
  paintSky,
  polygon,
  stroke,
  transformed,
} from "morula/arcade";
import { HULL_OUTLINES, ROCK_OUTLINES } from "./shapes.ts";

const PLATE = "#eef2fb";
const SHADED_PLATE = "#aab3cc";
const STEEL = "#323a56";

export const ROCKS = ROCK_OUTLINES.map((outline, i) => new Picture((pen) => paintRock(pen, outline, i)));

function paintBody(pen: Pen, hull: number, color: string): void {
  polygon(pen, color, ...HULL_OUTLINES[hull]);
}

/** By hull: one side of what lies over the body, and the cockpit's place along it. */
const FITTINGS: [paint: (pen: Pen) => void, cockpitX: number][] = [
  [
    (pen) => {
      polygon(pen, "#0005", -0.7, 0.7, -0.42, 0.58, -0.42, 0.2, -0.7, 0.2);
      polygon(pen, STEEL, 0.1, 0.2, -0.3, 0.38, -0.3, 0.2);
      polygon(pen, PLATE, 1, 0, 0.1, 0.22, -0.55, 0.24, -0.55, -0.01);
      box(pen, STEEL, -0.8, -0.01, -0.5, 0.19, 0.04);
    },
    0.12,
  ],
  [
    (pen) => {
      polygon(pen, "#0005", -0.5, 0.45, -0.9, 0.25, -0.9, 0.1, -0.5, 0.15);
      polygon(pen, PLATE, 1, 0, 0, 0.16, -0.7, 0.13, -0.7, -0.01);
      box(pen, STEEL, -0.95, 0.05, -0.45, 0.24, 0.08);
    },
    -0.05,
  ],
  [
    (pen) => {
      polygon(pen, "#0005", -0.35, 0.92, -0.1, 0.8, -0.35, 0.1, -0.65, 0);
      polygon(pen, "#fff5", 0.75, 0, 0.45, 0.55, -0.1, 0.8, 0.34, 0.46);
      box(pen, STEEL, 0, 0.36, 0.8, 0.48, 0.04);
      box(pen, SHADED_PLATE, -0.15, 0.31, 0.3, 0.53, 0.08);
      polygon(pen, PLATE, 0.75, 0, 0.3, 0.22, -0.4, 0.17, -0.68, -0.01);
    },
    0.22,
  ],
  [
    (pen) => {
      box(pen, STEEL, -0.82, 0.14, -0.3, 0.56, 0.07);
      polygon(pen, SHADED_PLATE, 0.9, -0.01, 0.9, 0.3, 0.3, 0.7, 0.12, 0.7, 0.68, 0.24, 0.68, -0.01);
      for (const x of [-0.2, -0.05]) box(pen, "#0005", x, 0.4, x + 0.07, 0.64);
      polygon(pen, PLATE, 0.55, -0.01, 0.45, 0.2, 0.1, 0.32, -0.55, 0.26, -0.55, -0.01);
    },
    0.08,
  ],
];

function paintFittings(pen: Pen, hull: number): void {
  const [paintSide, cockpitX] = FITTINGS[hull];
  polygon(pen, "#0000", ...HULL_OUTLINES[hull]);
  stroke(pen, "#fff7", 0.035);
  mirrored(pen, () => paintSide(pen));
  oval(pen, "#101a36", cockpitX, 0, 0.27, 0.125);
  oval(pen, "#56d6ff", cockpitX + 0.04, -0.02, 0.17, 0.065);
}

/** By hull. A body is white, to take a player's colour, and the fittings go over it. */
export const BODIES = HULL_OUTLINES.map((_, hull) => new Picture((pen) => paintBody(pen, hull, "#fff")));
export const TRIMS = HULL_OUTLINES.map((_, hull) => new Picture((pen) => paintFittings(pen, hull)));

export const COVER = new Picture((pen) => {
  const ship = (hull: number, color: string) => () => {
    transformed(pen, -0.75, 0, 0.55, 0, FLAME.paint);
    paintBody(pen, hull, color);
    paintFittings(pen, hull);
  };
  paintSky(pen);
  halo(pen, 0.62, -0.2, 0.55, "#fff3c8", "#ff8a3d77", "#ff8a3d00");
  const rocks = [
    1.2, -0.28, 0.6, 0.5, -0.6, 0.17, 0.66, 0.3, 0.2, -1.5, -0.58, 0.3, 1.7, 0.68, 0.26, -0.45, -0.72, 0.12,
  ];
  for (const [i, rock] of ROCKS.entries())
    transformed(pen, rocks[3 * i], rocks[3 * i + 1], rocks[3 * i + 2], 0, rock.paint);
  transformed(pen, -0.8, 0.22, 0.42, -0.29, () => {
    for (const x of [1.3, 2.3]) box(pen, "#bdf3ff", x, -0.045, x + 0.55, 0.045, 0.045);
    ship(0, "#35d6a8")();
  });
  transformed(pen, 0.05, 0.7, 0.22, -0.5, ship(2, "#ff5d8f"));
}, 2);
