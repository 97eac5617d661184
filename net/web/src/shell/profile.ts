import type { App } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { button, el } from "./dom.ts";

/** The server may cut a name shorter, by its own setting. */
const MOST_NAME_LENGTH = 32;

/** Makes the fields for a name and a skin, which save themselves. Put them in a form. */
export function profileFields(app: App, withSkin: boolean): HTMLElement {
  const { preferences, t } = app;
  const name = el("input", {
    name: "nickname",
    value: preferences.text("name"),
    placeholder: t("name"),
    ariaLabel: t("name"),
    maxLength: MOST_NAME_LENGTH,
    dir: "auto",
    spellcheck: false,
    oninput: () => preferences.set("name", name.value),
  });
  return el("div.profile", {}, withSkin && skinButton(app), name);
}

/** Shows a skin in a circle, or a plain cell for none. */
export function avatar(app: App, skin: string): HTMLElement {
  const src = app.skins.urls.get(skin);
  return src ? el("img.avatar", { src, alt: "", loading: "lazy" }) : el("span.avatar.plain");
}

function skinButton(app: App): HTMLElement {
  const { preferences, skins, t } = app;
  const update = () => opener.replaceChildren(avatar(app, preferences.text("skin")));
  const choose = () => {
    const choices = ["", ...skins.urls.keys()].map((skin) => {
      const pick = () => {
        preferences.set("skin", skin);
        update();
        dialog.close();
      };
      const choice = button("skin", pick, avatar(app, skin), el("span", {}, skin || t("noSkin")));
      choice.ariaPressed = String(skin === preferences.text("skin"));
      return choice;
    });
    const dialog = openDialog(t, t("chooseSkin"), el("div.skins", {}, ...choices));
  };
  const opener = Object.assign(button("choose-skin", choose), { title: t("chooseSkin"), ariaLabel: t("chooseSkin") });
  update();
  void skins.listed.then(update);
  return opener;
}
