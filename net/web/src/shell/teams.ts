// Teams as lobbies and results show them. They are numbered from 1.
import { css } from "../draw/color.ts";
import { TEAMS } from "../draw/teams.ts";
import type { App } from "./app.ts";
import { el, styled } from "./dom.ts";

export function teamName(app: App, team: number): string {
  return app.t(TEAMS[team - 1]?.name ?? "");
}

export function teamDot(team: number): HTMLElement {
  return styled(el("span.dot"), "color", css(TEAMS[team - 1]?.color ?? 0));
}

/** Adds up each team's scores, and returns the best team first. */
export function teamTotals(players: { team?: number; score: number }[]): { team: number; score: number }[] {
  const totals = new Map<number, number>();
  for (const { team, score } of players) if (team) totals.set(team, (totals.get(team) ?? 0) + score);
  return [...totals].map(([team, score]) => ({ team, score })).sort((a, b) => b.score - a.score);
}
