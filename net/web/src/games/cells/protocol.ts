// What core/cells and this client agree on.

export const Kind = { cell: 0, secondHalf: 1, pellet: 2, virus: 3, ejected: 4, dead: 5 } as const;

export const CellAction = { split: 16, feed: 17, lockLine: 18, switchHalf: 19 } as const;

export const HELD_FEED = 1;

const Flag = { alive: 1, locked: 2, secondHalf: 4, spectating: 8, spawning: 16, statistics: 32 } as const;

/** The viewer's own state. */
export interface Own {
  life: "alive" | "dead" | "spawning" | "spectating";
  /** The kind of the cells that are being steered. */
  steered: number;
  score: number;
  cells: number;
  watched?: number;
  /** The fixed aim, while a line is locked. */
  lock?: { x: number; y: number };
  lastLife?: { peakMass: number; livedMs: number; kills: number; killer: number; cellsEaten: number };
}

/** Unpacks View.Own. */
export function readOwn(data: DataView): Own {
  let at = 0;
  const skip = (bytes: number) => {
    at += bytes;
    return at - bytes;
  };
  const u16 = () => data.getUint16(skip(2), true);
  const u32 = () => data.getUint32(skip(4), true);
  const f32 = () => data.getFloat32(skip(4), true);

  const flags = data.getUint8(skip(1));
  const own: Own = { life: "dead", steered: flags & Flag.secondHalf ? Kind.secondHalf : Kind.cell, score: 0, cells: 0 };
  if (flags & Flag.spectating) own.life = "spectating";
  if (flags & Flag.spawning) own.life = "spawning";
  if (flags & Flag.alive) own.life = "alive";
  if (flags & (Flag.alive | Flag.spectating)) {
    own.score = u32();
    own.cells = u16();
  }
  if (flags & Flag.spectating) own.watched = u16();
  if (flags & Flag.locked) own.lock = { x: f32(), y: f32() };
  if (flags & Flag.statistics) {
    own.lastLife = { peakMass: u32(), livedMs: u32(), kills: u16(), killer: u16(), cellsEaten: u32() };
  }
  return own;
}
