import { type Color, css, Picture } from "morula";
import { oval, type Pen, polygon, transformed } from "morula/arcade";

export const GEM_COLORS: readonly Color[] = [0x3ee6ff, 0x5dff9b, 0xffd84a, 0xff7ad9, 0xa98bff, 0x5aa9ff];
export const TRAP_COLOR: Color = 0xff4747;

function paintBrilliant(pen: Pen, color: Color): void {
  polygon(pen, css(color), -0.52, -0.72, 0.52, -0.72, 0.95, -0.2, 0, 0.92, -0.95, -0.2);
  polygon(pen, "#fff9", -0.52, -0.72, 0, -0.72, -0.36, -0.2, -0.95, -0.2);
  polygon(pen, "#fff5", 0, -0.72, 0.36, -0.2, -0.36, -0.2);
  polygon(pen, "#0002", 0.52, -0.72, 0.95, -0.2, 0.36, -0.2);
  polygon(pen, "#0002", -0.95, -0.2, -0.36, -0.2, 0, 0.92);
  polygon(pen, "#0005", 0.36, -0.2, 0.95, -0.2, 0, 0.92);
}

function paintShard(pen: Pen, color: Color): void {
  polygon(pen, css(color), 0, -0.98, 0.6, -0.42, 0.6, 0.42, 0, 0.98, -0.6, 0.42, -0.6, -0.42);
  polygon(pen, "#fff9", 0, -0.98, 0, -0.5, -0.26, -0.26, -0.26, 0.26, -0.6, 0.42, -0.6, -0.42);
  polygon(pen, "#fff4", 0, -0.98, 0.6, -0.42, 0.26, -0.26, 0, -0.5);
  polygon(pen, "#0005", 0.6, -0.42, 0.6, 0.42, 0, 0.98, 0, 0.5, 0.26, 0.26, 0.26, -0.26);
  polygon(pen, "#0002", -0.6, 0.42, -0.26, 0.26, 0, 0.5, 0, 0.98);
}

/** A gem's picture is the one at its colour's place. */
export const GEMS = GEM_COLORS.map(
  (color, i) => new Picture((pen) => (i % 2 ? paintShard : paintBrilliant)(pen, color)),
);

function paintTrap(pen: Pen): void {
  const teeth = 8;
  for (let tooth = 0; tooth < teeth; tooth++) {
    pen.rotate((2 * Math.PI) / teeth);
    polygon(pen, "#c9cede", 0.5, -0.2, 0.99, 0, 0.5, 0.2);
    polygon(pen, "#737b96", 0.5, 0, 0.99, 0, 0.5, 0.2);
  }
  oval(pen, "#555d7a", 0, 0, 0.64);
  oval(pen, "#1c1f2e", 0, 0, 0.54);
  const eye = pen.createRadialGradient(0, 0, 0, 0, 0, 0.36);
  eye.addColorStop(0, "#fff0c8");
  eye.addColorStop(0.45, css(TRAP_COLOR));
  eye.addColorStop(1, "#8a1020");
  oval(pen, eye, 0, 0, 0.36);
}

export const TRAP = new Picture(paintTrap);

/** The face looks along x, and is drawn over a disc of radius 1. */
function paintFace(pen: Pen, gape: number): void {
  pen.save();
  pen.beginPath();
  pen.arc(0, 0, 0.93, 0, 2 * Math.PI);
  pen.clip();
  oval(pen, "#2a0f24", 0.95, 0, gape, 0.42);
  for (const side of [-1, 1])
    polygon(pen, "#fff", 0.95 - gape, side * 0.06, 1.14 - gape, side * 0.17, 1.02 - gape, side * 0.29);
  pen.restore();
  for (const side of [-1, 1]) {
    oval(pen, "#0003", 0.2, side * 0.4, 0.29);
    oval(pen, "#fff", 0.22, side * 0.4, 0.255);
    oval(pen, "#171a2b", 0.31, side * 0.38, 0.135);
    oval(pen, "#fff", 0.35, side * 0.38 - 0.05, 0.04);
    oval(pen, "#0002", -0.42, side * 0.3, 0.11);
  }
  oval(pen, "#0002", -0.64, 0, 0.09);
}

/** From a closed mouth to a wide one. */
export const FACES = [0.2, 0.28, 0.36].map((gape) => new Picture((pen) => paintFace(pen, gape)));

export const CROWN = new Picture((pen) => {
  polygon(pen, "#ffd84a", -0.8, 0.6, -0.95, -0.5, -0.42, 0, 0, -0.75, 0.42, 0, 0.95, -0.5, 0.8, 0.6);
  polygon(pen, "#d99a1c", -0.8, 0.6, -0.83, 0.36, 0.83, 0.36, 0.8, 0.6);
});

export const COVER = new Picture((pen) => {
  const creature = (rim: string, body: string, gape: number) => () => {
    oval(pen, rim, 0, 0, 1);
    oval(pen, body, 0, 0, 0.92);
    paintFace(pen, gape);
  };
  transformed(pen, -1.05, 0.1, 0.66, -0.15, creature("#c23f6c", "#ff5d8f", 0.36));
  transformed(pen, 0.2, -0.12, 0.3, -0.3, creature("#22a07d", "#35d6a8", 0.2));
  transformed(pen, 1.45, 0.52, 0.28, 0.2, () => paintTrap(pen));
  const places = [0.85, -0.36, 1.27, -0.56, 1.66, -0.3, 0.7, 0.5, 0.05, 0.68, -0.2, -0.72];
  for (const [i, gem] of GEMS.entries())
    transformed(pen, places[2 * i], places[2 * i + 1], 0.16, i * 0.3 - 0.6, () => gem.paint(pen));
}, 2);
