import { css } from "../draw/color.ts";
import { THEMES } from "../draw/themes.ts";
import { Bindings, keyLabel } from "../input/bindings.ts";
import { captureCode } from "../input/capture.ts";
import type { Mirror } from "../netcode/index.ts";
import { SOUNDS } from "../sound/sounds.ts";
import type { App, LoadedGame } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { button, el, refill, styled, toggle } from "./dom.ts";

/** The switches that every game has, with their defaults. */
export const SHARED_OPTIONS = {
  mute: false,
  autoRespawn: false,
  showChat: true,
  showMinimap: true,
  lowResolution: false,
  overlay: false,
};

/** The numbers that every game has. */
export const SLIDERS = {
  volume: { min: 0, max: 100, step: 5, fallback: 60, unit: "percent" },
  animationDelay: { min: 0, max: 150, step: 10, fallback: 0, unit: "millisecond" },
  cameraSpeed: { min: 25, max: 400, step: 25, fallback: 100, unit: "percent" },
};

/** Opens the options: the shared ones, and then those of each of these games. In a world, only its keys are listed. */
export function openOptions(app: App, games: LoadedGame[], mirror?: Mirror): void {
  const { preferences, t } = app;
  const option = (label: string, key: string, fallback: boolean) =>
    toggle(label, preferences.flag(key, fallback), (checked) => preferences.set(key, checked));
  const shared = Object.entries(SHARED_OPTIONS).map(([name, fallback]) => option(t(`option.${name}`), name, fallback));
  const sections = games.flatMap((game) => [
    el("h3", {}, game.t("title")),
    ...Object.entries(game.options ?? {}).map(([name, fallback]) =>
      option(game.t(`option.${name}`), `${game.name}.${name}`, fallback),
    ),
    keyList(app, game, mirror),
  ]);
  const sliders = Object.keys(SLIDERS).map((name) => slider(app, name as keyof typeof SLIDERS));
  openDialog(t, t("options"), themeChoices(app), ...sliders, ...shared, ...sections);
}

function slider(app: App, name: keyof typeof SLIDERS): HTMLElement {
  const { min, max, step, unit } = SLIDERS[name];
  const shown = el("small");
  const show = () => refill(shown, app.level(name).toLocaleString(app.language, { style: "unit", unit }));
  const input = el("input", {
    type: "range",
    min: `${min}`,
    max: `${max}`,
    step: `${step}`,
    value: `${app.level(name)}`,
  });
  input.oninput = () => {
    app.preferences.set(name, input.valueAsNumber);
    show();
    if (name === "volume") app.speaker.play(SOUNDS.spawn);
  };
  show();
  return el("label.slider", {}, el("span", {}, app.t(`option.${name}`)), shown, input);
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

function keyList(app: App, game: LoadedGame, mirror?: Mirror): HTMLElement {
  const bindings = new Bindings(app.preferences, game);
  const list = el("div.keys");
  const names = Object.keys(bindings.keys).filter(
    (name) => !mirror?.spec || (bindings.keys[name].when?.(mirror.settings, mirror.forGame) ?? true),
  );
  const update = (listening?: string, prompt = app.t("pressKey")) => {
    const rows = names.map((name, row) => {
      const rebind = async () => {
        update(name);
        const code = await captureCode(list.children[row] as HTMLElement, () => update(name, app.t("keyRefused")));
        if (code && list.isConnected) bindings.bind(name, code);
        update();
      };
      const codes = bindings.codes(name).map((code) => keyLabel(code, game.t));
      const shown = name === listening ? [el("em", {}, prompt)] : codes.map((label) => el("kbd", {}, label));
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
