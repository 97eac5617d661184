import type { Color } from "./color.ts";

/** The teams, from the first. Each name is a key in the shared catalogues. */
export const TEAMS: readonly { name: string; color: Color }[] = [
  { name: "team.red", color: 0xff5a67 },
  { name: "team.green", color: 0x3ccf91 },
  { name: "team.blue", color: 0x4f9bff },
  { name: "team.yellow", color: 0xf7c433 },
];

/** Returns a player's entry in TEAMS, in a world with so many, or undefined if they have none. */
export function teamOf(player: number, teams: number): (typeof TEAMS)[number] | undefined {
  return teams > 0 && player > 0 ? TEAMS[(player - 1) % teams] : undefined;
}
