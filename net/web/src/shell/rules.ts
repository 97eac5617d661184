import type { Bound, ServerMessage, Session, Settings } from "../netcode/index.ts";
import { type App, type LoadedGame, modeTitle, optionalText } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { el, toggle } from "./dom.ts";

/** Opens a private room's mode and settings. Its host may change them, and everyone else reads them. */
export function openRules(app: App, game: LoadedGame, session: Session): void {
  const { mirror } = session;
  const { t } = app;
  const body = el("div");
  const render = () => {
    const { welcome, lobby, settings } = mirror;
    if (!welcome || !lobby) return;
    const changes: Settings = {};
    const modes = [...new Set([...welcome.modes, welcome.room.mode])];
    const mode = el(
      "select",
      {},
      ...modes.map((name) => new Option(modeTitle(game, name), name, false, name === welcome.room.mode)),
    );
    mode.onchange = () => session.send({ host: { mode: mode.value } });
    // An open world has no match to time.
    const bounds = welcome.bounds.filter(({ name }) => name !== "MATCH_TIME" || lobby.phase !== "PHASE_OPEN");
    let lockTeams = lobby.teamsLocked;
    const onsubmit = (event: Event) => {
      event.preventDefault();
      if (Object.keys(changes).length > 0) session.send({ host: { settings: changes } });
      if (lockTeams !== lobby.teamsLocked) session.send({ host: { lockTeams } });
      dialog.close();
    };
    const disabled = lobby.host !== welcome.member || lobby.phase === "PHASE_IN_GAME";
    const fields = el(
      "fieldset",
      { disabled },
      modes.length > 1 && el("label.field", {}, el("span", {}, t("mode")), mode),
      ...bounds.map((bound) =>
        settingField(game, bound, settings[bound.name], (value) => {
          changes[bound.name] = value;
        }),
      ),
      toggle(t("lockTeams"), lockTeams, (checked) => {
        lockTeams = checked;
      }),
    );
    body.replaceChildren(el("form.stack", { onsubmit }, fields, !disabled && el("button.primary", {}, t("apply"))));
  };
  const onMessage = ({ settings, room }: ServerMessage) => (settings || room) && render();
  render();
  mirror.onMessage.add(onMessage);
  const dialog = openDialog(t, t("rules"), body);
  dialog.addEventListener("close", () => mirror.onMessage.delete(onMessage));
}

function settingField(
  game: LoadedGame,
  bound: Bound,
  value: Settings[string],
  onChange: (value: number | boolean) => void,
): HTMLElement {
  const label = optionalText(game, `setting.${bound.name}`) ?? (bound.help || bound.name);
  if (typeof value === "boolean") return toggle(label, value, onChange);
  const field = bound.name === "TEAMS" ? teamMenu(game, bound, Number(value)) : numberField(bound, Number(value));
  field.oninput = () => onChange(Number(field.value));
  return el("label.field", {}, el("span", {}, label), field);
}

function teamMenu(game: LoadedGame, { min, max }: Bound, value: number): HTMLSelectElement {
  const counts = [0, 1, 2, 3, 4].filter((count) => count === value || (count !== 1 && count >= min && count <= max));
  return el(
    "select",
    {},
    ...counts.map((count) => new Option(count ? `${count}` : game.t("noTeams"), `${count}`, false, count === value)),
  );
}

function numberField({ min, max, whole }: Bound, value: number): HTMLInputElement {
  const field = el("input", {
    type: "number",
    value: `${value}`,
    step: whole ? "1" : "any",
    required: true,
    title: `${min} – ${max}`,
  });
  // The mode's own value may lie outside the bounds, which hold only for a change.
  field.addEventListener("input", () =>
    Object.assign(field, field.valueAsNumber === value ? { min: "", max: "" } : { min: `${min}`, max: `${max}` }),
  );
  return field;
}
