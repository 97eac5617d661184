import type { ChatBox } from "../hud/chat.ts";
import type { Lobby, Session } from "../netcode/index.ts";
import { type App, type LoadedGame, roomTitle } from "./app.ts";
import { button, el, refill } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { openOptions } from "./options.ts";
import { avatar } from "./profile.ts";

/** A match room between matches: who is here and ready, and the last match's results. */
export class LobbyPanel {
  readonly element: HTMLElement;
  private readonly main = el("div.main");
  private readonly side = el("div.side");
  private readonly countdown = window.setInterval(() => this.render(), 500);
  private lobby: Lobby | undefined;
  private endsAtMs = 0;

  constructor(
    private readonly app: App,
    game: LoadedGame,
    private readonly session: Session,
    private readonly chat: ChatBox,
  ) {
    const room = session.mirror.welcome?.room;
    const header = el(
      "header",
      {},
      el("h2", {}, el("bdi", {}, room ? roomTitle(room, game) : "")),
      room?.private && el("span.tag", {}, app.t("private")),
      button("quiet", () => this.copyLink(), app.t("copyLink")),
      iconButton("options", app.t("options"), () => openOptions(app, [game])),
    );
    this.element = el("div.centre", {}, el("section.panel.hall.lobby", {}, header, this.main, this.side));
  }

  update(lobby: Lobby): void {
    this.lobby = lobby;
    this.endsAtMs = performance.now() + lobby.remainingMs;
    this.render();
    this.chat.dock(this.side);
  }

  close(): void {
    clearInterval(this.countdown);
    this.element.remove();
  }

  private async copyLink(): Promise<void> {
    try {
      await navigator.clipboard.writeText(location.href);
      this.app.toast(this.app.t("linkCopied"));
    } catch {
      // Browsers lend the clipboard only to pages on HTTPS or localhost.
      prompt(this.app.t("copyLink"), location.href);
    }
  }

  private render(): void {
    const { app, lobby, session } = this;
    if (!lobby) return;
    const { t } = app;
    const own = lobby.members.find((member) => member.id === session.mirror.welcome?.member);
    const over = lobby.phase === "PHASE_LEADERBOARD";
    const start = button("primary", () => session.send({ start: {} }), t("startMatch"));
    start.disabled = lobby.members.length < lobby.minPlayers;
    const readyLabel = t(own?.ready ? "notReady" : over ? "playAgain" : "imReady");
    const ready = button(own?.ready ? "" : "primary", () => session.send({ ready: !own?.ready }), readyLabel);
    refill(
      this.main,
      el("h3", {}, this.headline(lobby)),
      over ? el("ol.list.results", {}, ...this.results(lobby)) : el("ul.list.members", {}, ...this.members(lobby)),
      el(
        "div.actions",
        {},
        !over && lobby.hostStarts && lobby.host === own?.id ? start : ready,
        button("", () => app.routes.join({ waitingRoom: {} }), t("backToLobbies")),
      ),
    );
  }

  private headline({ phase, members, minPlayers, hostStarts }: Lobby): string {
    const { t } = this.app;
    if (phase === "PHASE_LEADERBOARD") {
      return t("results", { seconds: Math.max(Math.ceil((this.endsAtMs - performance.now()) / 1000), 0) });
    }
    if (phase === "PHASE_WAITING_FOR_PLAYERS") return t("needPlayers", { count: members.length, least: minPlayers });
    return t(hostStarts ? "waitingForHost" : "waitingForReady");
  }

  private members({ members, host }: Lobby): HTMLElement[] {
    const { app } = this;
    return members.map(({ id, name, skin, ready, away, moderator }) =>
      el(
        `li.${id === this.session.mirror.welcome?.member ? "own" : ""}`,
        {},
        avatar(app, skin),
        el("bdi", {}, name || app.t("unnamed")),
        moderator === true && el("span.badge", {}, app.t("moderator")),
        id === host && el("span.tag", {}, app.t("host")),
        away ? el("span.tag", {}, app.t("away")) : ready && el("span.tag.good", {}, app.t("ready")),
      ),
    );
  }

  private results({ results, members }: Lobby): HTMLElement[] {
    const { app } = this;
    return results.map(({ name, score, bot, member }, index) =>
      el(
        `li.${!bot && member === this.session.mirror.welcome?.member ? "own" : ""}`,
        {},
        el("span.place", {}, String(index + 1)),
        el("bdi", {}, name || app.t("unnamed")),
        bot && el("span.tag", {}, app.t("bot")),
        members.some(({ id, ready }) => id === member && ready) && el("span.tag.good", {}, app.t("ready")),
        el("b", {}, app.formatNumber(score)),
      ),
    );
  }
}
