import type { RoomInfo } from "../netcode/index.ts";
import { type App, type LoadedGame, modeTitle } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { el, toggle } from "./dom.ts";
import { profileFields } from "./profile.ts";

const MAX_TITLE_LENGTH = 32;

export interface RoomChoices {
  game: LoadedGame;
  modes: string[];
  /** The listed rooms of that game. */
  rooms: RoomInfo[];
  /** Whether the game has matches of its own. */
  match: boolean;
  /** Lets the player choose whether the room is listed. Otherwise it is private. */
  mayList?: boolean;
}

/** Opens the dialog that makes a room. Its host chooses the rest inside it. */
export function openCreateRoom(app: App, { game, modes, rooms, match, mayList }: RoomChoices): void {
  const { t } = app;
  const models = rooms.filter((room) => room.permanent).sort((a, b) => Number(a.locked) - Number(b.locked));
  const first = models.at(0) ?? rooms[0];
  let isPrivate = !mayList;
  let matches = !match;
  const title = el("input", {
    placeholder: t("lobbyTitle"),
    ariaLabel: t("lobbyTitle"),
    maxLength: MAX_TITLE_LENGTH,
    dir: "auto",
  });
  const mode = el(
    "select",
    {},
    ...modes.map((name) => new Option(modeTitle(game, name), name, false, name === first.mode)),
  );
  const onsubmit = (event: Event) => {
    event.preventDefault();
    // A room of that very mode has the operator's settings for it.
    const like = models.find((room) => room.mode === mode.value && !room.locked) ?? first;
    const { name } = app.profile;
    const named = title.value.trim() || (name && t("roomOf", { name }));
    const create = { like: like.name.split("@")[0], title: named, private: isPrivate, mode: mode.value, matches };
    app.routes.join({ create }, true);
  };
  const form = el(
    "form.stack",
    { onsubmit },
    !app.profile.name && profileFields(app, { nameLength: first.nameLength }),
    title,
    modes.length > 1 && el("label.field", {}, el("span", {}, t("mode")), mode),
    mayList &&
      toggle(t("privateLobby"), isPrivate, (checked) => {
        isPrivate = checked;
      }),
    !match &&
      toggle(t("playMatches"), matches, (checked) => {
        matches = checked;
      }),
    el("button.primary", {}, t("create")),
  );
  openDialog(t, t(mayList ? "createLobby" : "privateRoom"), form);
  form.querySelector("input")?.focus();
}
