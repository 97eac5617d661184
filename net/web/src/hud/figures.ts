import type { Figure } from "../game.ts";
import type { App, LoadedGame } from "../shell/app.ts";
import { el, styled } from "../shell/dom.ts";

/** Makes a labelled tile for each of a game's figures. */
export function figureTiles(app: App, game: LoadedGame, figures: Figure[]): HTMLElement[] {
  return figures.map(({ label, value, fill }) =>
    el(
      "div.figure",
      {},
      el("small", {}, game.t(label)),
      el("b", {}, typeof value === "number" ? app.formatNumber(value) : value),
      fill !== undefined && styled(el("span.bar"), "fill", fill),
    ),
  );
}
