// How the server's notices are worded. A badge marks the server's own words, and a player's name is always set apart.
import type { Chat } from "../netcode/index.ts";
import { type Child, el } from "../shell/dom.ts";
import type { Translate } from "../text/translate.ts";

/** These matter to every player, so they are shown outside the chat as well. */
const ABOUT_THE_SERVER: Chat["notice"][] = [
  "NOTICE_RESTARTED",
  "NOTICE_DRAINING",
  "NOTICE_PAUSED",
  "NOTICE_UNPAUSED",
  "NOTICE_NEW_WORLD",
  "NOTICE_AWAITING_PLAYERS",
  "NOTICE_ROLLED_BACK",
  "NOTICE_NOT_KEPT",
];

/** Says whether a line is the server's or its operator's own, with no player's words in it. */
export function isFromServer({ notice, announcement }: Chat): boolean {
  return announcement || ABOUT_THE_SERVER.includes(notice);
}

export function serverBadge(t: Translate): HTMLElement {
  return el("span.badge.server", {}, t("server"));
}

/** Returns a notice in the player's language if there is a message for it, and otherwise as the server worded it. */
export function noticeText(t: Translate, { notice, name, text, pattern }: Chat): string {
  // A game's own notice is looked up by its English words, so one that the operator has reworded stays as it is.
  const key = notice === "NOTICE_TEXT" && pattern?.includes(" ") ? pattern : notice;
  const translated = t(key, { name: name || t("unnamed") });
  return translated === key ? text : translated;
}

/** Marks a name wherever it stands in a notice, so that a name such as "Restart at 9. Bob" is seen to be one. */
export function markName(text: string, name: string): Child[] {
  if (!name) return [text];
  return text.split(name).flatMap((part, i) => [i > 0 && el("bdi.name", {}, name), part]);
}
