import type { Session } from "../netcode/index.ts";
import type { App, LoadedGame } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { button, el } from "./dom.ts";

/** No room allows more. */
const MAX_NAME_LENGTH = 64;

export interface ProfileOptions {
  skins?: boolean;
  secondSkin?: boolean;
  nameLength?: number;
  /** Called when a name is finished, or a skin chosen. */
  onChange?(): void;
}

/** Makes the fields for a name and skins, which save themselves. */
export function profileFields(app: App, { skins, secondSkin, nameLength, onChange }: ProfileOptions): HTMLElement {
  const { preferences, t } = app;
  const name = el("input", {
    name: "nickname",
    value: preferences.text("name"),
    placeholder: t("name"),
    ariaLabel: t("name"),
    maxLength: nameLength || MAX_NAME_LENGTH,
    dir: "auto",
    spellcheck: false,
    oninput: () => preferences.set("name", name.value),
    onchange: () => onChange?.(),
  });
  return el(
    "div.profile",
    {},
    skins && skinButton(app, "skin", t("chooseSkin"), onChange),
    secondSkin && skinButton(app, "secondSkin", t("chooseSecondSkin"), onChange),
    name,
  );
}

/** Makes the fields that suit a room, which tell it of each change. */
export function roomProfileFields(app: App, game: LoadedGame | undefined, session: Session): HTMLElement {
  const { settings } = session.mirror;
  return profileFields(app, {
    skins: game?.skins,
    secondSkin: game?.secondSkin?.(settings),
    nameLength: Number(settings.PLAYER_NAME_MAX_LENGTH),
    onChange: () => session.send({ profile: app.profile }),
  });
}

/** Shows a skin in a circle, or a plain cell for none. */
export function avatar(app: App, skin: string): HTMLElement {
  const src = app.skins.urls.get(skin);
  return src ? el("img.avatar", { src, alt: "", loading: "lazy" }) : el("span.avatar.plain");
}

function skinButton(app: App, preference: string, label: string, onChange?: () => void): HTMLElement {
  const { preferences, skins, t } = app;
  const update = () => opener.replaceChildren(avatar(app, preferences.text(preference)));
  const choose = () => {
    const choices = ["", ...skins.urls.keys()].map((skin) => {
      const pick = () => {
        preferences.set(preference, skin);
        update();
        onChange?.();
        dialog.close();
      };
      const choice = button("skin", pick, avatar(app, skin), el("span", {}, skin || t("noSkin")));
      choice.ariaPressed = String(skin === preferences.text(preference));
      return choice;
    });
    const dialog = openDialog(t, label, el("div.skins", {}, ...choices));
  };
  const opener = Object.assign(button(`choose-skin.${preference === "skin" ? "" : "second"}`, choose), {
    title: label,
    ariaLabel: label,
  });
  update();
  void skins.listed.then(update);
  return opener;
}
