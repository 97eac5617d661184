import { serverBadge } from "../chat/notice.ts";
import type { Translate } from "../text/translate.ts";
import { el, publishHeight } from "./dom.ts";

const TOAST_MS = 4000;
/** A notice stays for this long, and longer for each character that there is to read. */
const NOTICE_MS = 6000;
const NOTICE_MS_PER_CHARACTER = 60;
const MAX_SHOWN = 3;

/**
 * Short messages at the top of the window, over every page. The server's notices have a look and a list of their own,
 * so that a game's toasts, which may hold players' names, can neither pass for them nor push them out.
 */
export class Toasts {
  private readonly pinned = el("div");
  private readonly notices = el("div");
  private readonly toasts = el("div");
  private readonly offers = el("div");
  readonly element = el("div.toasts", { role: "status" }, this.pinned, this.notices, this.offers, this.toasts);

  constructor(private readonly t: Translate) {
    publishHeight(this.element, "toasts-height");
  }

  /** Shows a line with buttons until the next call. With no text, it shows none. */
  offer(text?: string, ...buttons: HTMLElement[]): void {
    this.offers.replaceChildren(...(text ? [el("div.toast.offer", {}, el("bdi", {}, text), ...buttons)] : []));
  }

  show(text: string): void {
    for (const shown of [...this.toasts.children]) if (shown.textContent === text) shown.remove();
    showFor(this.toasts, el("div.toast", {}, text), TOAST_MS);
  }

  showNotice(text: string): void {
    // A muted player who keeps writing gets the same answer each time.
    for (const shown of [...this.notices.children]) if (shown.lastChild?.textContent === text) shown.remove();
    showFor(this.notices, this.notice(text), NOTICE_MS + NOTICE_MS_PER_CHARACTER * text.length);
  }

  /** Shows a notice until the next call. With no text, it shows none. */
  pinNotice(text?: string): void {
    this.pinned.replaceChildren(...(text ? [this.notice(text)] : []));
  }

  private notice(text: string): HTMLElement {
    return el("div.server-notice", {}, serverBadge(this.t), el("bdi", {}, text));
  }
}

function showFor(list: HTMLElement, item: HTMLElement, durationMs: number): void {
  list.append(item);
  if (list.childElementCount > MAX_SHOWN) list.firstChild?.remove();
  setTimeout(() => item.remove(), durationMs);
}
