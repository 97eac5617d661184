// What the cell game's browser tests share.
import type { TestContext } from "node:test";
import type { Page } from "playwright-core";
import { Kind } from "../src/games/cells/protocol.ts";
import { ask, serve, settings, until } from "./harness.ts";

/** A small map that is all in view, where nothing hunts, pops, decays or merges. */
const CALM = {
  BOTS: 0,
  PLAYER_SAFE_SPAWN_RADIUS: 1,
  VIRUS_COUNT: 0,
  PELLET_COUNT: 0,
  MAP_HW: 1500,
  MAP_HH: 1500,
  PLAYER_SPAWN_SIZE: 200,
  PLAYER_SPAWN_DELAY: 0,
  PLAYER_VIEW_MIN: 3000,
  PLAYER_MERGE_TIME: 1000,
  STATIC_DECAY: 0,
};

export function serveCells(t: TestContext, changes = {}, ...args: string[]) {
  return serve(t, "--mode", "ffa", "--seed", "1", ...settings({ ...CALM, ...changes }), ...args);
}

/** Returns what a page draws, with the owners' names. */
export function entities(page: Page) {
  return ask(page, ({ frame, players }) =>
    Array.from({ length: frame.living }, (_, row) => ({
      kind: frame.kind[row],
      name: players.get(frame.owner[row])?.name,
      x: frame.x[row],
      y: frame.y[row],
      mass: frame.size[row] ** 2 / 100,
    })),
  );
}

export async function cellsOf(page: Page, name: string) {
  return (await entities(page)).filter((entity) => entity.name === name && entity.kind <= Kind.secondHalf);
}

export function firstCellOf(page: Page, name: string) {
  return until(`${name} is in view`, async () => (await cellsOf(page, name))[0]);
}
