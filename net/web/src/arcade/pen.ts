// Short ways to paint a Picture.

export type Pen = CanvasRenderingContext2D;
type Fill = string | CanvasGradient;

/** Fills a shape whose corners are x and y pairs. */
export function polygon(pen: Pen, fill: Fill, ...points: number[]): void {
  pen.beginPath();
  for (let i = 0; i < points.length; i += 2) pen.lineTo(points[i], points[i + 1]);
  pen.closePath();
  pen.fillStyle = fill;
  pen.fill();
}

/** Fills an ellipse. Its width and height are radii. */
export function oval(pen: Pen, fill: Fill, x: number, y: number, width: number, height = width): void {
  pen.beginPath();
  pen.ellipse(x, y, width, height, 0, 0, 2 * Math.PI);
  pen.fillStyle = fill;
  pen.fill();
}

/** Fills a rectangle, with corners of the given radius. */
export function box(pen: Pen, fill: Fill, left: number, top: number, right: number, bottom: number, corner = 0): void {
  pen.beginPath();
  pen.roundRect(left, top, right - left, bottom - top, corner);
  pen.fillStyle = fill;
  pen.fill();
}

/** Draws a line round the shape that was last filled. */
export function stroke(pen: Pen, color: string, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineJoin = "round";
  pen.stroke();
}

/** Fills a disc with colours that run evenly from its centre to its rim. */
export function halo(pen: Pen, x: number, y: number, radius: number, ...colors: string[]): void {
  const fill = pen.createRadialGradient(x, y, 0, x, y, radius);
  for (const [i, color] of colors.entries()) fill.addColorStop(i / (colors.length - 1), color);
  oval(pen, fill, x, y, radius);
}

/** Paints something, and then its mirror image across the x axis. */
export function mirrored(pen: Pen, paint: () => void): void {
  for (let side = 0; side < 2; side++) {
    paint();
    pen.scale(1, -1);
  }
}

/** Paints something moved, scaled and turned. */
export function transformed(
  pen: Pen,
  x: number,
  y: number,
  scale: number,
  angle: number,
  paint: (pen: Pen) => void,
): void {
  pen.save();
  pen.translate(x, y);
  pen.rotate(angle);
  pen.scale(scale, scale);
  paint(pen);
  pen.restore();
}

/** Returns a number from 0 to 1 that looks random, and is always the same for the same whole numbers. */
export function noise(a: number, b = 0, c = 0): number {
  let bits = Math.imul(a, 0x2c1b3c6d) ^ Math.imul(b + 71, 0x297a2d39) ^ Math.imul(c + 13, 0x1b56c4e9);
  bits = Math.imul(bits ^ (bits >>> 15), 0x2c1b3c6d);
  bits = Math.imul(bits ^ (bits >>> 12), 0x297a2d39);
  return ((bits ^ (bits >>> 15)) >>> 0) / 2 ** 32;
}
