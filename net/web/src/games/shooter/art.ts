// Everything points along x.
import { type Color, Picture } from "morula";
import {
  box,
  FLAME,
  halo,
  mirrored,
  noise,
  oval,
  type Pen,
  paintRock,
  paintSky,
  polygon,
  stroke,
  transformed,
} from "morula/arcade";
import { Kind } from "./protocol.ts";

const STEEL = "#323a56";
const SHELL = "#241b3a";

function paintWings(pen: Pen, color: string): void {
  mirrored(pen, () => {
    polygon(pen, color, 0.35, -0.01, 0.05, 0.3, -0.35, 0.78, -0.75, 0.8, -0.55, 0.3, -0.7, -0.01);
    polygon(pen, color, 0.62, 0.1, 0.36, 0.36, 0.24, 0.36, 0.28, 0.1);
  });
}

function paintFuselage(pen: Pen): void {
  mirrored(pen, () => {
    polygon(pen, "#0005", -0.55, 0.3, -0.75, 0.8, -0.58, 0.8, -0.36, 0.3);
    polygon(pen, "#fff6", 0.05, 0.3, -0.35, 0.78, -0.42, 0.74, -0.05, 0.28);
    box(pen, "#c6cee3", -0.7, 0.73, 0.1, 0.83, 0.05);
    box(pen, STEEL, -0.88, 0.04, -0.3, 0.3, 0.08);
  });
  polygon(pen, "#f2f5fd", 1, 0, 0.35, -0.19, -0.45, -0.22, -0.72, 0);
  polygon(pen, "#b4bdd6", 1, 0, 0.35, 0.19, -0.45, 0.22, -0.72, 0);
  oval(pen, "#101a36", 0.2, 0, 0.29, 0.115);
  oval(pen, "#56d6ff", 0.25, -0.02, 0.18, 0.06);
}

/** The wings are white, to take a player's colour. */
export const WINGS = new Picture((pen) => paintWings(pen, "#fff"));
export const FUSELAGE = new Picture(paintFuselage);

const DRONE = new Picture((pen) => {
  mirrored(pen, () => {
    polygon(pen, "#2c8f4e", 0.75, 0.42, 0.25, 0.85, -0.45, 0.85, -0.9, 0.3, -0.3, 0.5, 0.2, 0.52);
    stroke(pen, "#8dff9b", 0.06);
  });
  oval(pen, SHELL, -0.05, 0, 0.58, 0.5);
  stroke(pen, "#8dff9b", 0.06);
  halo(pen, 0.08, 0, 0.34, "#fff", "#9dff5d", "#2c8f4e");
  oval(pen, SHELL, 0.14, 0, 0.07, 0.2);
});

const HUNTER = new Picture((pen) => {
  mirrored(pen, () => {
    polygon(pen, "#c22a3e", 0.95, 0.2, 0.2, 0.62, -0.9, 0.88, -0.42, 0.36, -0.6, 0.08, 0.2, 0.3);
    stroke(pen, "#ff8d7a", 0.06);
  });
  polygon(pen, SHELL, 0.6, 0, -0.2, 0.34, -0.85, 0, -0.2, -0.34);
  stroke(pen, "#ff8d7a", 0.06);
  polygon(pen, "#ffe27a", 0.3, 0, -0.14, 0.15, -0.05, 0, -0.14, -0.15);
});

const GUNNER = new Picture((pen) => {
  mirrored(pen, () => {
    box(pen, "#8f88b8", 0.1, 0.42, 0.92, 0.56, 0.04);
    polygon(pen, "#6a33b8", 0.45, 0.3, 0.3, 0.78, -0.45, 0.88, -0.9, 0.5, -0.7, 0.1);
    stroke(pen, "#d59bff", 0.05);
    for (const x of [-0.42, -0.2, 0.02]) box(pen, "#f08bff", x, 0.58, x + 0.1, 0.72);
  });
  polygon(pen, SHELL, 0.7, 0.16, 0.2, 0.45, -0.55, 0.36, -0.55, -0.36, 0.2, -0.45, 0.7, -0.16);
  stroke(pen, "#d59bff", 0.05);
  halo(pen, 0.02, 0, 0.28, "#fff", "#ff5df0", "#6a33b8");
});

/** By kind. */
export const ENEMIES: Record<number, { picture: Picture; color: Color }> = {
  [Kind.drone]: { picture: DRONE, color: 0x6dff7b },
  [Kind.hunter]: { picture: HUNTER, color: 0xff4d4d },
  [Kind.gunner]: { picture: GUNNER, color: 0xd06bff },
};

/** They are nearly round, as their colliders are. */
export const METEORS = [11, 12, 13].map((seed) => {
  const angles = Array.from({ length: 10 }, (_, i) => ((i + 0.6 * noise(seed, i)) * Math.PI) / 5);
  const outline = angles.flatMap((angle) => [Math.cos(angle), Math.sin(angle)]);
  return new Picture((pen) => paintRock(pen, outline, seed));
});

export const COVER = new Picture((pen) => {
  const ship = (color: string) => () => {
    for (const x of [1.5, 3]) box(pen, color, x, -0.07, x + 0.9, 0.07, 0.07);
    for (const x of [1.7, 3.2]) box(pen, "#fff", x, -0.03, x + 0.66, 0.03, 0.03);
    transformed(pen, -0.85, 0, 0.55, 0, FLAME.paint);
    paintWings(pen, color);
    paintFuselage(pen);
  };
  paintSky(pen);
  transformed(pen, -1.05, 0.25, 0.46, 0, ship("#45b1ff"));
  transformed(pen, -0.7, -0.55, 0.27, 0, ship("#ffa63d"));
  halo(pen, 0.72, -0.55, 0.42, "#fff3c8", "#ff8a3d88", "#ff8a3d00");
  transformed(pen, 0.8, -0.55, 0.19, 2.6, DRONE.paint);
  transformed(pen, 1.3, 0.22, 0.42, Math.PI, GUNNER.paint);
  transformed(pen, 1.55, -0.55, 0.22, 2.8, HUNTER.paint);
  transformed(pen, 0.35, 0.72, 0.17, 0, METEORS[0].paint);
}, 2);
