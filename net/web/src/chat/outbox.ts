import type { Chat, Reason, ServerMessage, Session } from "../netcode/index.ts";

/** The server takes about one line a second from a player. */
const BACKLOG_PACE_MS = 1100;
/** A line has arrived if the connection outlives it by this long, even if nothing came of it. */
const CONFIRM_MS = 10_000;
const MAX_WAITING = 20;
/** The reasons for which a line may be refused. */
const LINE_REFUSALS: Reason[] = ["REASON_CHAT_TOO_FAST", "REASON_MUTED", "REASON_FILTERED", "REASON_NOT_ALLOWED"];

/** Starts a line that is for the player's party alone. */
export const PARTY_PREFIX = "/p ";

/** Sends chat lines in order, and keeps those that a dropped connection would lose until it is back. */
export class Outbox {
  /** The lines that have yet to be sent. */
  waiting: string[] = [];
  /** Is given each line that the server has refused. */
  onRefused: ((text: string) => void) | undefined;
  /** Lines that were sent, and that the server has neither echoed nor refused. A dead socket takes lines too. */
  private unconfirmed: { text: string; sentMs: number }[] = [];
  private heardMs = 0;
  private pace: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly session: Session,
    private readonly onChange: (waiting: string[]) => void,
    private readonly now = () => performance.now(),
  ) {
    session.mirror.onMessage.add((message) => this.onMessage(message));
    session.mirror.onPacket.add(() => {
      this.heardMs = this.now();
    });
  }

  /** Returns false if too many lines are waiting already. */
  send(text: string): boolean {
    if (this.waiting.length >= MAX_WAITING) return false;
    this.waiting.push(text);
    if (this.pace === undefined) this.sendNext();
    else this.onChange(this.waiting);
    return true;
  }

  private sendNext(): void {
    clearTimeout(this.pace);
    this.pace = undefined;
    const text = this.waiting.at(0);
    if (text !== undefined && this.session.send({ chat: text })) {
      this.waiting.shift();
      this.forgetOld();
      // A command has no echo, and must not run twice.
      if (!text.startsWith("/") || text.startsWith(PARTY_PREFIX)) this.unconfirmed.push({ text, sentMs: this.now() });
      if (this.waiting.length > 0) this.pace = setTimeout(() => this.sendNext(), BACKLOG_PACE_MS);
    }
    this.onChange(this.waiting);
  }

  private forgetOld(): void {
    this.unconfirmed = this.unconfirmed.filter(({ sentMs }) => this.heardMs - sentMs < CONFIRM_MS);
  }

  private onMessage({ welcome, chat, refusal }: ServerMessage): void {
    const isOwn = ({ member }: Chat) => member === this.session.mirror.welcome?.member;
    if (chat && isOwn(chat)) this.unconfirmed.shift();
    const refused = refusal && LINE_REFUSALS.includes(refusal.reason) ? this.unconfirmed.shift() : undefined;
    if (refused) this.onRefused?.(refused.text);
    if (!welcome) return;
    this.forgetOld();
    const arrived = (text: string) => welcome.history.some((line) => isOwn(line) && line.text === text);
    this.waiting.unshift(...this.unconfirmed.map(({ text }) => text).filter((text) => !arrived(text)));
    this.unconfirmed = [];
    this.sendNext();
  }
}
