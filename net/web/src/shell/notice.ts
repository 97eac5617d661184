import { type Child, el } from "./dom.ts";

/** Makes a card in the middle of the window that says what went wrong, with buttons for what to do. */
export function notice(title: string, text: string, ...buttons: Child[]): HTMLElement {
  const actions = buttons.length > 0 && el("div.actions", {}, ...buttons);
  const card = el("section.panel.card.notice", { role: "alert" }, el("h2", {}, title), el("p", {}, text), actions);
  return el("div.centre.dim", {}, card);
}
