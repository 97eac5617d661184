/** A place in the atlas. */
export interface Region {
  /** The corners, each packed as x | y << 16. */
  start: number;
  end: number;
}

/**
 * Something drawn by code on a 2D canvas. It is drawn once for each size at which it is seen, and then kept in the
 * atlas, so make a picture once and keep it.
 */
export class Picture {
  /** The atlas's copies by size, which are good only while its edition is this one. */
  copies: (Region | undefined)[] = [];
  edition = 0;

  /**
   * @param paint draws with the origin in the middle, y from -1 to 1 and x from -aspect to aspect.
   * @param aspect is the width over the height.
   */
  constructor(
    readonly paint: (pen: CanvasRenderingContext2D) => void,
    readonly aspect = 1,
  ) {}
}
