// The colliders of core/asteroids/shapes.go, as x and y pairs within a radius of 1. The art is painted inside them.

export const HULL_OUTLINES: readonly number[][] = [
  [1, 0, -0.7, 0.7, -0.7, -0.7],
  [1, 0, -0.5, 0.45, -0.9, 0.25, -0.9, -0.25, -0.5, -0.45],
  [0.75, 0, 0.45, 0.55, -0.35, 0.92, -0.65, 0, -0.35, -0.92, 0.45, -0.55],
  [0.9, 0.3, 0.3, 0.7, -0.7, 0.7, -0.7, -0.7, 0.3, -0.7, 0.9, -0.3],
];

function onEllipse(height: number, ...degrees: number[]): number[] {
  return degrees.flatMap((d) => [Math.cos((d * Math.PI) / 180), height * Math.sin((d * Math.PI) / 180)]);
}

export const ROCK_OUTLINES: readonly number[][] = [
  onEllipse(0.95, 0, 42, 75, 128, 160, 205, 250, 283, 325),
  onEllipse(0.75, 10, 55, 110, 150, 185, 232, 290, 330),
  onEllipse(0.88, 20, 48, 105, 140, 200, 228, 275, 335),
  onEllipse(1, 5, 60, 95, 150, 215, 255, 310),
  onEllipse(0.68, 0, 30, 80, 135, 170, 200, 245, 300, 332),
  onEllipse(0.85, 15, 50, 82, 120, 165, 195, 238, 270, 305, 345),
];
