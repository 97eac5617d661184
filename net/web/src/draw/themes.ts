import type { Color } from "./color.ts";

/** The colours of the map. */
export interface Theme {
  /** The map, and what lies beyond its edge. */
  ground: Color;
  outside: Color;
  grid: Color;
  edge: Color;
  /** Stands out against the ground. */
  ink: Color;
  dark: boolean;
}

export const THEMES = {
  midnight: { ground: 0x111830, outside: 0x080b18, grid: 0x1b2444, edge: 0x5a6ee0, ink: 0xf4f7ff, dark: true },
  lagoon: { ground: 0x082a30, outside: 0x04161a, grid: 0x103a41, edge: 0x2fd0c0, ink: 0xeafffb, dark: true },
  black: { ground: 0x000000, outside: 0x0e0e10, grid: 0x141416, edge: 0x55555c, ink: 0xffffff, dark: true },
  paper: { ground: 0xf6f8fc, outside: 0xd9dfeb, grid: 0xe2e7f1, edge: 0x8e9bc0, ink: 0x1a2140, dark: false },
} satisfies Record<string, Theme>;
