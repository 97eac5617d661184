import { colorOf, css } from "../draw/color.ts";
import type { Chat } from "../netcode/index.ts";
import { el, styled } from "../shell/dom.ts";
import type { Translate } from "../text/translate.ts";

const MOST_LINES = 60;
const MOST_CHARACTERS = 200;

/** A room's chat: its last lines and a field to write in. */
export class ChatBox {
  readonly element: HTMLElement;
  /** A world replaces this with its own colours. */
  colorOf = colorOf;
  private readonly lines = el("div.lines", { role: "log" });
  private readonly field: HTMLInputElement;

  constructor(
    private readonly t: Translate,
    send: (text: string) => void,
  ) {
    const label = t("chat.placeholder");
    this.field = el("input", {
      placeholder: label,
      ariaLabel: label,
      maxLength: MOST_CHARACTERS,
      dir: "auto",
      enterKeyHint: "send",
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const text = this.field.value.trim();
      this.field.value = "";
      if (text) send(text);
      // In play, the keys go back to the game.
      if (this.element.closest(".screen")) this.field.blur();
    };
    this.field.onkeydown = (event) => {
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.field.blur();
    };
    this.element = el("section.chat", {}, this.lines, el("form", { onsubmit }, this.field));
  }

  focus(): void {
    this.field.focus();
  }

  /** Moves the box into another part of the page, showing its newest line. */
  dock(parent: HTMLElement): void {
    if (this.element.parentElement === parent) return;
    parent.append(this.element);
    this.lines.scrollTop = this.lines.scrollHeight;
  }

  reset(history: Chat[]): void {
    this.lines.replaceChildren();
    for (const chat of history) this.add(chat);
  }

  add(chat: Chat): void {
    const { lines } = this;
    const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 24;
    lines.append(this.line(chat));
    if (lines.childElementCount > MOST_LINES) lines.firstChild?.remove();
    if (atEnd) lines.scrollTop = lines.scrollHeight;
  }

  private line({ name, text, notice, player, member, moderator }: Chat): HTMLElement {
    const speaker = name || this.t("unnamed");
    if (notice === "NOTICE_NONE") {
      const who = styled(el("bdi.speaker", {}, speaker), "color", css(this.colorOf(player || member)));
      return el(
        "p",
        {},
        moderator === true && el("span.badge", {}, this.t("moderator")),
        who,
        " ",
        el("bdi", {}, text),
      );
    }
    const words = this.t(notice, { name: speaker });
    return el("p.system", {}, words === notice ? text : words);
  }
}
