import type { Status } from "../game.ts";
import { keyLabel } from "../input/bindings.ts";
import type { Controls } from "../input/controls.ts";
import { type App, type LoadedGame, optionalText } from "../shell/app.ts";
import { el } from "../shell/dom.ts";
import type { GameScreen } from "../shell/screen.ts";

/** A player is told the keys on this many visits to a game. */
const HINTED_VISITS = 3;
const HINTED_KEYS = 7;

/** Lists what the mouse does, and then the keys that have a use just now, each with its cap. */
export function keyHints(game: LoadedGame, controls: Controls): HTMLElement[] {
  const keys = Object.keys(controls.bindings.keys)
    .filter((name) => controls.offers(name) && controls.bindings.codes(name).length > 0)
    .map((name) => {
      const [code] = controls.bindings.codes(name);
      return el("span", {}, code !== undefined && el("kbd", {}, keyLabel(code, game.t)), game.t(`key.${name}`));
    });
  const byKind = game.stick ? game.aimStick && game.t("aim") : game.t("steer");
  const mouse = optionalText(game, "hint.mouse") ?? byKind;
  return mouse ? [el("span", {}, el("kbd", {}, game.t("mouse")), mouse), ...keys] : keys;
}

function touchHint(game: LoadedGame): string {
  return (
    optionalText(game, "hint.touch") ??
    game.t(game.aimStick && game.stick ? "twoSticks" : game.stick ? "leftStick" : "dragToSteer")
  );
}

/** Shows a newcomer the main controls for a few seconds, since the front page leads straight into play. */
export function firstRunHints(app: App, game: LoadedGame, controls: Controls, screen: GameScreen): HTMLElement {
  const element = el("div.plate.first-run-hints", { hidden: true });
  const entry = `${game.name}.visits`;
  const visits = Number(app.preferences.text(entry, "0"));
  const onStatus = ({ life }: Status) => {
    if (life !== "alive") return;
    screen.onStatus.delete(onStatus);
    app.preferences.set(entry, String(visits + 1));
    const keys = keyHints(game, controls).slice(0, HINTED_KEYS);
    const menu = el("span", {}, el("kbd", {}, "Esc"), app.t("menu"));
    element.append(el("div.keyboard", {}, ...keys, menu), el("div.finger", {}, touchHint(game)));
    element.hidden = false;
  };
  if (visits < HINTED_VISITS) screen.onStatus.add(onStatus);
  return element;
}
