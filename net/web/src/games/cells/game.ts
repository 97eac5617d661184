import { Action, type Game, type Key } from "morula";
import { cover } from "./cover.ts";
import { catalogues } from "./messages.ts";
import { CellAction, HELD_FEED, readOwn } from "./protocol.ts";
import { CellsView } from "./view.ts";

/** An operator can give minions to one player, so the settings do not tell. */
const hasMinions: Key["when"] = (settings, { own, state }) =>
  state.ownLength > 0 && readOwn(own, Number(settings.TEAMS ?? 0)).minions !== undefined;

export default {
  catalogues,
  cover,
  skins: true,
  keys: {
    split: { codes: ["Space"], action: CellAction.split, arg: 1, touch: true },
    // The press makes sure that a tap between two inputs still feeds.
    feed: { codes: ["KeyW"], action: CellAction.feed, arg: 1, held: HELD_FEED, touch: true },
    splitTwice: { codes: ["KeyQ"], action: CellAction.split, arg: 2, touch: true },
    splitThrice: { codes: ["KeyE"], action: CellAction.split, arg: 3 },
    splitFourTimes: { codes: ["KeyR"], action: CellAction.split, arg: 4 },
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
    respawn: { codes: ["KeyN"], action: Action.spawn },
  },
  options: { names: true, mass: true, skins: true, grid: true, jelly: true },
  start: (stage) => new CellsView(stage),
} satisfies Game;
