/** Entities field by field. Only the first `count` rows mean anything. */
export class Rows {
  count = 0;
  /** The low 16 bits are the slot, which is the same for all viewers. The rest changes whenever it comes into view. */
  id = new Uint32Array(0);
  kind = new Uint8Array(0);
  owner = new Uint16Array(0);
  x = new Float32Array(0);
  y = new Float32Array(0);
  size = new Float32Array(0);
  extra = new Uint32Array(0);
  /** Below 1 while an entity fades in or out, or slides into its eater. */
  alpha = new Float32Array(0);

  /** Makes room for so many rows. It returns true if that took new, empty arrays. */
  reserve(rows: number): boolean {
    if (rows <= this.id.length) return false;
    const length = Math.max(256, 2 ** Math.ceil(Math.log2(rows)));
    this.id = new Uint32Array(length);
    this.kind = new Uint8Array(length);
    this.owner = new Uint16Array(length);
    this.x = new Float32Array(length);
    this.y = new Float32Array(length);
    this.size = new Float32Array(length);
    this.extra = new Uint32Array(length);
    this.alpha = new Float32Array(length);
    return true;
  }
}

/** What to draw now. Its arrays may be replaced between frames, so do not keep them. */
export class Frame extends Rows {
  /** The rows below this exist. The rest are on their way out. */
  living = 0;
  cameraX = 0;
  cameraY = 0;
  halfWidth = 1;
  halfHeight = 1;
}
