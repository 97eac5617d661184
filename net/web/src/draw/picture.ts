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
  /** @internal The atlas's copies by size, which are good only while its edition is this one. */
  copies: (Region | undefined)[] = [];
  /** @internal */
  edition = 0;

  /**
   * @param paint draws with the origin in the middle, y from -1 to 1 and x from -aspect to aspect.
   * @param aspect is the width over the height.
   */
  constructor(
    readonly paint: (pen: CanvasRenderingContext2D) => void,
    readonly aspect = 1,
  ) {}

  /**
   * Makes a picture of one of the game's own files, such as `new URL("ship.png", import.meta.url)`. It is blank until
   * the file has loaded.
   */
  static load(url: URL | string, aspect = 1): Picture {
    const image = new Image();
    const picture = new Picture((pen) => {
      if (image.complete && image.naturalWidth > 0) pen.drawImage(image, -aspect, -1, 2 * aspect, 2);
    }, aspect);
    image.onload = () => {
      picture.copies = [];
    };
    image.onerror = () => console.error(`the picture ${url} could not be loaded`);
    image.src = String(url);
    return picture;
  }
}
