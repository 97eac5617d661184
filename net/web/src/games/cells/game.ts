import { Action, type Game, type Key, type Settings } from "morula";
import { cover } from "./cover.ts";
import { catalogues } from "./messages.ts";
import { CellAction, HELD_FEED, readOwn } from "./protocol.ts";
import { SOUNDS } from "./sounds.ts";
import { MAX_SPLITS, splitKeyName } from "./splits.ts";
import { CellsView } from "./view.ts";

/** An operator can give minions to one player, so the settings do not tell. */
const hasMinions: Key["when"] = (settings, { own, state }) =>
  state.ownLength > 0 && readOwn(own, Number(settings.TEAMS ?? 0)).minions !== undefined;

/** Respawning is guarded from this many times the mass of a new player. */
const GUARDED_GROWTH = 2;

const hasGrown: Key["guarded"] = (settings, { own, state }) => {
  const { life, score } = readOwn(own, Number(settings.TEAMS ?? 0));
  return (
    state.ownLength > 0 && life === "alive" && score > (GUARDED_GROWTH * Number(settings.PLAYER_SPAWN_SIZE) ** 2) / 100
  );
};

/** Returns how many splits take one cell to the room's limit. */
function maxSplits(settings: Settings): number {
  return Math.max(Math.ceil(Math.log2(Number(settings.PLAYER_MAX_CELLS))), 1);
}

const SPLIT_CODES = ["KeyQ", "KeyE", "KeyR", "Digit5", "Digit6", "Digit7", "Digit8", "Digit9", "Digit0"];

/** A key for each count from 2 on, which shows in the rooms that have a use for it. */
const splitKeys = Array.from({ length: MAX_SPLITS - 1 }, (_, i): [string, Key] => [
  splitKeyName(i + 2),
  {
    codes: SPLIT_CODES.slice(i, i + 1),
    action: CellAction.split,
    arg: i + 2,
    touch: i === 0,
    when: (settings) => maxSplits(settings) >= i + 2,
  },
]);

export default {
  catalogues,
  cover,
  skins: true,
  secondSkin: (settings) => settings.DUAL_ENABLED === true,
  keys: {
    split: { codes: ["Space"], action: CellAction.split, arg: 1, touch: true },
    // The press makes sure that a tap between two inputs still feeds.
    feed: { codes: ["KeyW"], action: CellAction.feed, arg: 1, held: HELD_FEED, touch: true, sound: SOUNDS.feed },
    ...Object.fromEntries(splitKeys),
    splitMax: { codes: ["KeyT"], action: CellAction.split, arg: maxSplits, touch: true },
    lockLine: { codes: ["KeyF"], action: CellAction.lockLine, touch: true },
    switchHalf: {
      codes: ["Tab"],
      action: CellAction.switchHalf,
      touch: true,
      when: (settings) => settings.DUAL_ENABLED === true,
    },
    minionSplit: { codes: ["KeyA"], action: CellAction.minionSplit, arg: 1, touch: true, when: hasMinions },
    minionFeed: { codes: ["KeyS"], action: CellAction.minionFeed, arg: 1, touch: true, when: hasMinions },
    minionFreeze: { codes: ["KeyD"], action: CellAction.minionFreeze, touch: true, when: hasMinions },
    respawn: { codes: ["KeyN"], action: Action.spawn, guarded: hasGrown },
  },
  options: {
    names: true,
    mass: true,
    shortMass: false,
    skins: true,
    pellets: true,
    grid: true,
    sectors: false,
    jelly: true,
  },
  start: (context) => new CellsView(context),
} satisfies Game;
