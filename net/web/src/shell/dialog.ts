import type { Translate } from "../text/translate.ts";
import { type Child, el } from "./dom.ts";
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
