import { colorOf, css } from "../draw/color.ts";
import type { Chat } from "../netcode/index.ts";
import { button, el, styled } from "../shell/dom.ts";
import type { Translate } from "../text/translate.ts";
import { missedLines } from "./history.ts";
import { isFromServer, markName, noticeText, serverBadge } from "./notice.ts";
import { PARTY_PREFIX } from "./outbox.ts";

const MAX_LINES = 60;
const MAX_CHARACTERS = 200;

/** A room's chat: its last lines and a field to write in. */
export class ChatBox {
  readonly element: HTMLElement;
  /** A world replaces this with its own colours. */
  colorOf = colorOf;
  private readonly lines = el("div.lines", { role: "log" });
  private readonly unsent = el("div.lines.unsent", { hidden: true });
  /** What each player's line shows. Notices are not listed. */
  private readonly said = new WeakMap<Element, Chat>();
  private readonly field: HTMLInputElement;
  private readonly channel = button("channel", () => this.switchChannel());
  private toParty = false;

  /** A room replaces t with its game's, for that game's notices. */
  constructor(
    public t: Translate,
    send: (text: string) => void,
  ) {
    const label = t("chat.placeholder");
    this.field = el("input", {
      placeholder: label,
      ariaLabel: label,
      maxLength: MAX_CHARACTERS,
      dir: "auto",
      enterKeyHint: "send",
      // A line may hold a password, which the browser must not offer again.
      autocomplete: "off",
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const text = this.field.value.trim();
      this.field.value = "";
      if (text) send(this.addressed(text));
      // In play, the keys go back to the game.
      if (this.element.closest(".screen")) this.field.blur();
    };
    this.field.onkeydown = (event) => {
      if (event.key === "Tab" && !event.shiftKey && !this.channel.hidden && this.element.closest(".screen")) {
        event.preventDefault();
        this.switchChannel();
      }
      if (event.key !== "Escape") return;
      event.stopPropagation();
      this.field.blur();
    };
    this.element = el("section.chat", {}, this.lines, this.unsent, el("form", { onsubmit }, this.channel, this.field));
    this.channel.onpointerdown = (event) => event.preventDefault(); // The field keeps the focus, and a phone its keyboard.
    this.field.onfocus = () => this.scrollToEnd(); // On a phone the field takes some of the lines' height.
    this.offerParty(false);
  }

  /** Offers the choice between writing to everyone and to one's party. */
  offerParty(offered: boolean): void {
    this.channel.hidden = !offered;
    this.toParty &&= offered;
    this.channel.textContent = this.t(this.toParty ? "party" : "everyone");
    this.channel.ariaPressed = String(this.toParty);
  }

  private switchChannel(): void {
    this.toParty = !this.toParty;
    this.offerParty(true);
    this.focus();
  }

  /** Puts back a line that the server refused, unless another is being typed. */
  restore(line: string): void {
    this.field.value ||= this.toParty && line.startsWith(PARTY_PREFIX) ? line.slice(PARTY_PREFIX.length) : line;
  }

  focus(): void {
    this.field.focus();
  }

  private addressed(text: string): string {
    return this.toParty && text && !text.startsWith("/") ? PARTY_PREFIX + text : text;
  }

  /** The line that is being typed, as it would be sent, or undefined if the field does not have the focus. */
  get draft(): string | undefined {
    return document.activeElement === this.field ? this.addressed(this.field.value) : undefined;
  }

  /** Puts a line back in the field, to be typed on. */
  edit(draft: string): void {
    this.field.value = draft;
    this.focus();
  }

  /** Shows the player's own lines that wait for the connection. */
  showUnsent(texts: string[]): void {
    this.unsent.hidden = texts.length === 0;
    this.unsent.replaceChildren(...texts.map((text) => el("p", {}, el("bdi", {}, text))));
  }

  /** Moves the box into another part of the page, showing its newest line. */
  dock(parent: HTMLElement): void {
    if (this.element.parentElement === parent) return;
    const wasShown = this.element.closest(".lobby") !== null;
    parent.append(this.element);
    // Lines that were read in the lobby do not cover the match's start.
    if (wasShown) for (const fade of this.lines.getAnimations({ subtree: true })) fade.finish();
    this.scrollToEnd();
  }

  private scrollToEnd(): void {
    this.lines.scrollTop = this.lines.scrollHeight;
  }

  reset(history: Chat[]): void {
    this.lines.replaceChildren();
    for (const chat of history) this.add(chat);
  }

  /** Adds what was said during a dropped connection, and leaves the rest as it is. */
  catchUp(history: Chat[]): void {
    const shown = [...this.lines.children].flatMap((line) => this.said.get(line) ?? []).filter(({ party }) => !party);
    const missed = missedLines(
      shown,
      history.filter(({ notice }) => notice === "NOTICE_NONE"),
    );
    if (!missed) this.reset(history);
    for (const chat of missed ?? []) this.add(chat);
  }

  add(chat: Chat): void {
    const { lines } = this;
    const atEnd = lines.scrollHeight - lines.scrollTop - lines.clientHeight < 24;
    lines.append(chat.notice === "NOTICE_NONE" ? this.playerLine(chat) : this.noticeLine(chat));
    if (lines.childElementCount > MAX_LINES) lines.firstChild?.remove();
    if (atEnd) this.scrollToEnd();
  }

  /** Removes every line that these members wrote. */
  retract(members: number[]): void {
    for (const line of [...this.lines.children]) {
      if (members.includes(this.said.get(line)?.member ?? -1)) line.remove();
    }
  }

  private playerLine(chat: Chat): HTMLElement {
    const { name, text, player, member, moderator, party } = chat;
    const { t } = this;
    const speaker = styled(el("bdi.speaker", {}, name || t("unnamed")), "color", css(this.colorOf(player || member)));
    const line = el(
      "p",
      {},
      party && el("span.badge.party", {}, t("party")),
      moderator && el("span.badge", {}, t("moderator")),
      speaker,
      ": ",
      el("bdi", {}, text),
    );
    this.said.set(line, chat);
    return line;
  }

  private noticeLine(chat: Chat): HTMLElement {
    const text = noticeText(this.t, chat);
    if (isFromServer(chat) || chat.notice === "NOTICE_MOTD")
      return el("p.system.official", {}, serverBadge(this.t), el("bdi", {}, text));
    return el("p.system", {}, ...markName(text, chat.name));
  }
}
