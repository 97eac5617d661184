// Everything points along x. What is white or grey takes a player's colour.
import { type Color, css, mix, Picture } from "morula";
import { box, halo, mirrored, noise, oval, type Pen, polygon, stroke, transformed } from "morula/arcade";

export const GROUND: Color = 0x56603f;
export const WALL_TOP: Color = 0xb9b4a2;
export const WALL_SIDE: Color = 0x6f6b5f;
const INK = "#1b1e1a";

const shade = (color: Color, part: number) => css(mix(color, 0, part));

function paintTreads(pen: Pen, phase: number): void {
  mirrored(pen, () => {
    box(pen, INK, -0.92, 0.42, 0.92, 0.84, 0.14);
    for (let link = 0; link < 8; link++) {
      const x = -0.86 + (link + phase) * 0.21;
      box(pen, "#555a55", x, 0.47, x + 0.1, 0.8, 0.02);
    }
  });
}

function paintHull(pen: Pen, color: Color): void {
  polygon(pen, shade(color, 0.22), 0.86, -0.36, 0.86, 0.36, 0.6, 0.58, -0.8, 0.58, -0.8, -0.58, 0.6, -0.58);
  stroke(pen, INK, 0.06);
  polygon(pen, shade(color, 0.04), 0.82, -0.33, 0.82, 0.33, 0.54, 0.46, 0.54, -0.46);
  box(pen, shade(color, 0.55), -0.74, -0.36, -0.46, 0.36, 0.04);
  for (const y of [-0.26, -0.1, 0.06, 0.22]) box(pen, shade(color, 0.3), -0.7, y, -0.5, y + 0.05);
  mirrored(pen, () => box(pen, shade(color, 0.42), -0.36, 0.44, 0.4, 0.53, 0.03));
}

/** It turns about the middle, and its barrel reaches x = 1.6. */
function paintTurret(pen: Pen, color: Color): void {
  box(pen, shade(color, 0.3), 0.3, -0.11, 1.4, 0.11);
  stroke(pen, INK, 0.06);
  box(pen, shade(color, 0.55), 1.24, -0.16, 1.56, 0.16, 0.04);
  stroke(pen, INK, 0.06);
  polygon(
    pen,
    shade(color, 0.14),
    0.52,
    -0.2,
    0.52,
    0.2,
    0.2,
    0.44,
    -0.3,
    0.44,
    -0.54,
    0.24,
    -0.54,
    -0.24,
    -0.3,
    -0.44,
    0.2,
    -0.44,
  );
  stroke(pen, INK, 0.06);
  polygon(
    pen,
    css(color),
    0.38,
    -0.14,
    0.38,
    0.14,
    0.14,
    0.31,
    -0.26,
    0.31,
    -0.41,
    0.17,
    -0.41,
    -0.17,
    -0.26,
    -0.31,
    0.14,
    -0.31,
  );
  oval(pen, shade(color, 0.3), -0.1, -0.04, 0.17);
  stroke(pen, shade(color, 0.6), 0.04);
}

/** The links, at each stage of their way round. */
export const TREADS = [0, 1 / 3, 2 / 3].map((phase) => new Picture((pen) => paintTreads(pen, phase)));
export const HULL = new Picture((pen) => paintHull(pen, 0xffffff));
export const TURRET = new Picture((pen) => paintTurret(pen, 0xffffff), 1.6);

export const TRACK = new Picture((pen) => {
  mirrored(pen, () => {
    for (let link = 0; link < 4; link++)
      box(pen, "#1f2114", -0.7 + link * 0.365, 0.52, -0.47 + link * 0.365, 0.88, 0.04);
  });
});

export const SCORCH = new Picture((pen) => {
  for (let blot = 0; blot < 12; blot++) {
    halo(pen, noise(blot) - 0.5, noise(blot, 1) - 0.5, 0.25 + 0.25 * noise(blot, 2), "#0d0d0a99", "#0d0d0a00");
  }
});

/** Patches of bare earth and of grass, with soft edges. */
export const PATCHES = ["#8a7d52", "#3f5233", "#6d7a45"].map(
  (color, seed) =>
    new Picture((pen) => {
      for (let blot = 0; blot < 16; blot++) {
        const radius = 0.2 + 0.25 * noise(seed, blot, 2);
        halo(
          pen,
          1.1 * noise(seed, blot) - 0.55,
          1.1 * noise(seed, blot, 1) - 0.55,
          radius,
          `${color}55`,
          `${color}30`,
          `${color}00`,
        );
      }
    }),
);

/** Small things on the ground: grass, pebbles and flowers. */
export const LITTER = [
  new Picture((pen) => {
    for (let blade = -2; blade <= 2; blade++) {
      polygon(
        pen,
        blade % 2 ? "#7d8f4d" : "#3d4c2c",
        blade * 0.2 - 0.12,
        0.6,
        blade * 0.45,
        Math.abs(blade) * 0.3 - 0.8,
        blade * 0.2 + 0.12,
        0.6,
      );
    }
  }),
  new Picture((pen) => {
    for (const [x, y, radius] of [
      [-0.35, 0.1, 0.36],
      [0.4, 0.4, 0.22],
      [0.3, -0.45, 0.16],
    ]) {
      oval(pen, "#0004", x + 0.07, y + 0.1, radius, radius * 0.8);
      oval(pen, "#8b8b78", x, y, radius, radius * 0.8);
    }
  }),
  new Picture((pen) => {
    for (let flower = 0; flower < 5; flower++) {
      oval(
        pen,
        flower % 2 ? "#d9d3a0aa" : "#c9a94faa",
        1.6 * noise(flower, 8) - 0.8,
        1.6 * noise(flower, 9) - 0.8,
        0.13,
      );
    }
  }),
];

export const COVER = new Picture((pen) => {
  const tank = (color: Color, turret: number) => () => {
    for (let track = 1; track < 5; track++) {
      pen.globalAlpha = 0.6 - 0.12 * track;
      transformed(pen, -1.4 * track, 0, 0.96, 0, TRACK.paint);
    }
    pen.globalAlpha = 1;
    box(pen, "#0005", -0.85, -0.7, 1.05, 1, 0.2);
    paintTreads(pen, 0);
    paintHull(pen, color);
    transformed(pen, 0, 0, 1, turret, () => paintTurret(pen, color));
  };
  box(pen, css(GROUND), -2, -1, 2, 1);
  for (let i = 0; i < 7; i++) transformed(pen, 4 * noise(i) - 2, 2 * noise(i, 1) - 1, 1, i, PATCHES[i % 3].paint);
  for (let i = 0; i < 24; i++) transformed(pen, 4 * noise(i, 2) - 2, 2 * noise(i, 3) - 1, 0.07, 0, LITTER[i % 3].paint);
  for (const [left, top, right, bottom] of [
    [0.1, 0.42, 1.5, 0.66],
    [-1.6, -0.85, -0.4, -0.61],
  ]) {
    box(pen, "#0005", left + 0.05, top + 0.08, right + 0.06, bottom + 0.1, 0.03);
    box(pen, css(WALL_SIDE), left, top, right, bottom + 0.04, 0.03);
    box(pen, css(WALL_TOP), left, top, right, bottom - 0.03, 0.03);
  }
  transformed(pen, 1.25, -0.4, 0.33, 2.2, tank(0xff6f59, 0.65));
  transformed(pen, -0.95, 0.25, 0.44, -0.7, () => {
    tank(0x45b1ff, 0.41)();
    pen.rotate(0.41);
    halo(pen, 1.85, 0, 0.6, "#fff", "#ffb03daa", "#ff8a3d00");
    box(pen, "#ffe9a8", 3, -0.06, 3.6, 0.06, 0.06);
  });
}, 2);
