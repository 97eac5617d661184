import type { Translate } from "../text/translate.ts";
import { button, type Child, el } from "./dom.ts";
import { iconButton } from "./icons.ts";

/** Opens a modal dialog, which closes on Escape, its button or a click outside. */
export function openDialog(t: Translate, title: string, ...children: Child[]): HTMLDialogElement {
  const close = iconButton("close", t("close"), () => dialog.close());
  const dialog: HTMLDialogElement = el(
    "dialog.panel",
    { ariaLabel: title, onclose: () => dialog.remove() },
    el("header", {}, el("h2", {}, title), close),
    el("div.body", {}, ...children),
  );
  dialog.addEventListener("click", (event) => event.target === dialog && dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return dialog;
}

/** Asks before something that cannot be undone. Closing the dialog is a no. */
export function askFirst(t: Translate, question: string, yes: string): Promise<boolean> {
  return new Promise((resolve) => {
    const answer = (agreed: boolean) => () => {
      resolve(agreed);
      dialog.close();
    };
    const buttons = el("div.actions", {}, button("accent", answer(true), yes), button("", answer(false), t("cancel")));
    const dialog = openDialog(t, t("sure"), el("div.stack", {}, el("p", {}, question), buttons));
    dialog.addEventListener("close", () => resolve(false));
  });
}
