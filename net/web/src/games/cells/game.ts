import { Action, type Game } from "morula";
import { cover } from "./cover.ts";
import { catalogues } from "./messages.ts";
import { CellAction, HELD_FEED } from "./protocol.ts";
import { CellsView } from "./view.ts";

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
    respawn: { codes: ["KeyN"], action: Action.spawn },
  },
  options: { names: true, mass: true, skins: true, grid: true },
  start: (stage) => new CellsView(stage),
} satisfies Game;
