// What core/cells and this client agree on.

export const Kind = { cell: 0, secondHalf: 1, pellet: 2, virus: 3, ejected: 4, dead: 5, mother: 6, marker: 7 } as const;

/** A marker's extra has its colour in the low 24 bits, and one of these above. */
export const MarkerShape = { zone: 0, square: 1, ring: 2, disc: 3, star: 4 } as const;

export const CellAction = {
  split: 16,
  feed: 17,
  lockLine: 18,
  switchHalf: 19,
  minionSplit: 20,
  minionFeed: 21,
  minionFreeze: 22,
} as const;

export const HELD_FEED = 1;

const Flag = { alive: 1, locked: 2, secondHalf: 4, spectating: 8, spawning: 16, statistics: 32, more: 64 } as const;
const More = { round: 1, border: 2, teams: 4, minions: 8 } as const;

export const Phase = { waiting: 1, starting: 2, playing: 3, won: 4 } as const;

export interface Round {
  phase: number;
  /** Zero if the phase has no set end. */
  secondsLeft: number;
  winner: number;
  contenders: number;
}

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
  round?: Round;
  /** The share of the map that lies within the walls, while they close in. */
  border?: number;
  /** Each team's share of all mass, from 0 to 1. */
  teams?: number[];
  minions?: { count: number; frozen: boolean };
}

/** Unpacks View.Own, in a room with so many teams. */
export function readOwn(data: DataView, teams: number): Own {
  let at = 0;
  const skip = (bytes: number) => {
    at += bytes;
    return at - bytes;
  };
  const u8 = () => data.getUint8(skip(1));
  const u16 = () => data.getUint16(skip(2), true);
  const u32 = () => data.getUint32(skip(4), true);
  const f32 = () => data.getFloat32(skip(4), true);

  const flags = u8();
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
  const more = flags & Flag.more ? u8() : 0;
  if (more & More.round) own.round = { phase: u8(), secondsLeft: u16(), winner: u16(), contenders: u16() };
  if (more & More.border) own.border = f32();
  if (more & More.teams) own.teams = Array.from({ length: teams }, () => u8() / 255);
  if (more & More.minions) own.minions = { count: u8(), frozen: u8() === 1 };
  return own;
}
