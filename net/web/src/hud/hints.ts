import type { Status } from "../game.ts";
import { keyLabel } from "../input/bindings.ts";
import type { Controls } from "../input/controls.ts";
import type { App, LoadedGame } from "../shell/app.ts";
import { el } from "../shell/dom.ts";
import type { GameScreen } from "../shell/screen.ts";

/** A player is told the keys on this many visits to a game. */
const PRIMED_VISITS = 3;
const PRIMED_KEYS = 6;

/** Lists the keys that have a use just now, each with its cap. */
export function keyHints(game: LoadedGame, controls: Controls): HTMLElement[] {
  return Object.keys(controls.bindings.keys)
    .filter((name) => controls.offers(name))
    .map((name) => {
      const [code] = controls.bindings.codes(name);
      return el("span", {}, code !== undefined && el("kbd", {}, keyLabel(code, game.t)), game.t(`key.${name}`));
    });
}

/** Shows a newcomer the main controls for a few seconds, since the front page leads straight into play. */
export function primer(app: App, game: LoadedGame, controls: Controls, screen: GameScreen): HTMLElement {
  const element = el("div.plate.primer", { hidden: true });
  const entry = `${game.name}.visits`;
  const visits = Number(app.preferences.text(entry, "0"));
  const onStatus = ({ life }: Status) => {
    if (life !== "alive") return;
    screen.onStatus.delete(onStatus);
    app.preferences.set(entry, String(visits + 1));
    const keys = keyHints(game, controls).slice(0, PRIMED_KEYS);
    const menu = el("span", {}, el("kbd", {}, "Esc"), app.t("menu"));
    element.append(el("div.keyboard", {}, ...keys, menu), el("div.finger", {}, app.t("dragToSteer")));
    element.hidden = false;
  };
  if (visits < PRIMED_VISITS) screen.onStatus.add(onStatus);
  return element;
}
