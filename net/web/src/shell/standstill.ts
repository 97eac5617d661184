import { noticeText } from "../chat/notice.ts";
import type { Chat } from "../netcode/index.ts";
import type { App } from "./app.ts";

/** Most waits after a restart are over sooner than this, and pass without a word. */
const QUIET_WAIT_MS = 700;

/** Says that the world stands still, for as long as it does: in a pause, or while its players come back. */
export class StandstillNotice {
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly app: App) {}

  /** Returns false for a line that is about something else. */
  take(chat: Chat): boolean {
    const { notice } = chat;
    if (notice !== "NOTICE_PAUSED" && notice !== "NOTICE_AWAITING_PLAYERS" && notice !== "NOTICE_UNPAUSED")
      return false;
    const { t, toasts } = this.app;
    const text = noticeText(t, chat);
    const unnoticed = this.timer !== undefined;
    this.clear();
    if (notice === "NOTICE_PAUSED") toasts.pinNotice(text);
    if (notice === "NOTICE_UNPAUSED" && !unnoticed) toasts.showNotice(text);
    if (notice === "NOTICE_AWAITING_PLAYERS") {
      this.timer = setTimeout(() => {
        this.timer = undefined;
        toasts.pinNotice(text);
      }, QUIET_WAIT_MS);
    }
    return true;
  }

  clear(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.app.toasts.pinNotice();
  }
}
