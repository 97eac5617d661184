import { css } from "../draw/color.ts";
import { THEMES } from "../draw/themes.ts";
import { Bindings, keyLabel } from "../input/bindings.ts";
import type { App, LoadedGame } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { button, el, refill, styled, toggle } from "./dom.ts";

/** The switches that every game has, with their defaults. */
export const SHARED_OPTIONS = {
  autoRespawn: false,
  showChat: true,
  showMinimap: true,
  lowResolution: false,
  overlay: false,
};

/** Opens the options: the shared ones, and then those of each of these games. */
export function openOptions(app: App, games: LoadedGame[]): void {
  const { preferences, t } = app;
  const option = (label: string, key: string, fallback: boolean) =>
    toggle(label, preferences.flag(key, fallback), (checked) => preferences.set(key, checked));
  const shared = Object.entries(SHARED_OPTIONS).map(([name, fallback]) => option(t(`option.${name}`), name, fallback));
  const sections = games.flatMap((game) => [
    el("h3", {}, game.t("title")),
    ...Object.entries(game.options ?? {}).map(([name, fallback]) =>
      option(game.t(`option.${name}`), `${game.name}.${name}`, fallback),
    ),
    keyList(app, game),
  ]);
  openDialog(t, t("options"), themeChoices(app), ...shared, ...sections);
}

function themeChoices(app: App): HTMLElement {
  const choices = el("div.themes", { role: "group", ariaLabel: app.t("theme") });
  const update = () => {
    const swatches = Object.entries(THEMES).map(([name, theme]) => {
      const pick = () => {
        app.preferences.set("theme", name);
        app.applyPreferences();
        update();
      };
      const swatch = button("theme", pick, app.t(`theme.${name}`));
      swatch.ariaPressed = String(name === app.theme);
      return styled(styled(swatch, "ground", css(theme.ground)), "ink", css(theme.ink));
    });
    refill(choices, ...swatches);
  };
  update();
  return choices;
}

function keyList(app: App, game: LoadedGame): HTMLElement {
  const bindings = new Bindings(app.preferences, game);
  const list = el("div.keys");
  const update = (listening?: string) => {
    const rows = Object.keys(bindings.keys).map((name) => {
      const rebind = async () => {
        update(name);
        const code = await nextCode();
        if (code !== "Escape" && list.isConnected) bindings.bind(name, code);
        update();
      };
      const codes = bindings.codes(name).map((code) => keyLabel(code, game.t));
      const shown = name === listening ? [app.t("pressKey")] : codes.map((label) => el("kbd", {}, label));
      return button("key", rebind, el("span", {}, game.t(`key.${name}`)), ...shown);
    });
    const reset = () => {
      bindings.reset();
      update();
    };
    refill(list, ...rows, button("quiet", reset, app.t("resetKeys")));
  };
  update();
  return list;
}

/** Waits for a key or a mouse button, and keeps it from doing what it usually would. */
function nextCode(): Promise<string> {
  return new Promise((resolve) => {
    const done = new AbortController();
    const options = { capture: true, signal: done.signal };
    const swallow = (event: Event) => {
      event.preventDefault();
      event.stopPropagation();
    };
    // A press is taken at its end, or else its release would click the row again.
    const take = (event: Event, code: string) => {
      swallow(event);
      done.abort();
      resolve(code);
    };
    let pressed = "";
    addEventListener(
      "keydown",
      (event) => {
        swallow(event);
        if (!event.repeat) pressed = event.code;
      },
      options,
    );
    addEventListener("keyup", (event) => event.code === pressed && take(event, pressed), options);
    addEventListener("contextmenu", swallow, options);
    addEventListener("click", (event) => take(event, "Mouse0"), options);
    addEventListener("auxclick", (event) => take(event, `Mouse${event.button}`), options);
  });
}
