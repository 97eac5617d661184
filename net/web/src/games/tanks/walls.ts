import type { Mirror } from "morula";

const PLOT_SIZE = 360;
const VERGE = 52;
const UNIT = 16;

export interface Wall {
  x: number;
  y: number;
  halfWidth: number;
  halfHeight: number;
}

/** The whole map's walls, worked out from the number of its layout as core/tanks/walls.go does. */
export class Walls {
  /** By plot, row by row. */
  plots: (Wall | undefined)[] = [];
  private layout = -1;
  private readonly columns: number;
  private readonly rows: number;
  private readonly share: number;

  constructor({ MAP_HW, MAP_HH, WALL_SHARE }: Mirror["settings"]) {
    const count = (half: unknown) => Math.floor((Math.floor(Math.fround(Number(half))) * 2) / PLOT_SIZE);
    this.columns = count(MAP_HW);
    this.rows = count(MAP_HH);
    this.share = Math.fround(Number(WALL_SHARE));
  }

  use(layout: number): void {
    if (layout === this.layout) return;
    this.layout = layout;
    let stream = layout;
    const below = (n: number) => {
      stream = Math.imul(stream, 1664525) + 1013904223;
      return ((stream >>> 16) * n) >> 16;
    };
    const place = (index: number, count: number, half: number) => {
      const play = PLOT_SIZE / 2 - VERGE - half;
      return ((2 * index + 1 - count) * PLOT_SIZE) / 2 + below(2 * play + 1) - play;
    };
    const { columns, rows } = this;
    this.plots = Array.from({ length: columns * rows }, (_, plot) => {
      if (below(256) >= this.share * 256) return undefined;
      let [halfWidth, halfHeight] = [(5 + below(4)) * UNIT, UNIT];
      const form = below(5);
      if (form < 2) [halfWidth, halfHeight] = [halfHeight, halfWidth];
      else if (form === 2) [halfWidth, halfHeight] = [(2 + below(3)) * UNIT, (2 + below(3)) * UNIT];
      const x = place(plot % columns, columns, halfWidth);
      return { x, y: place(Math.floor(plot / columns), rows, halfHeight), halfWidth, halfHeight };
    });
  }

  /** Returns the only wall that a tank at a place could touch. */
  at(x: number, y: number): Wall | undefined {
    const column = Math.floor(x / PLOT_SIZE + this.columns / 2);
    if (column < 0 || column >= this.columns) return undefined;
    return this.plots[Math.floor(y / PLOT_SIZE + this.rows / 2) * this.columns + column];
  }
}
