import type { ChatBox } from "../chat/box.ts";
import type { Lobby, Result, Session } from "../netcode/index.ts";
import { type App, type LoadedGame, modeTitle, roomTitle } from "./app.ts";
import { askFirst } from "./dialog.ts";
import { button, el, refill } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { openOptions } from "./options.ts";
import { roomProfileFields } from "./profile.ts";
import { openRules } from "./rules.ts";
import { SideList } from "./sides.ts";
import { teamDot, teamName, teamTotals } from "./teams.ts";

/** A second click within this is part of a double click, and does not undo the first. */
const DOUBLE_CLICK_MS = 700;

/** A match room between matches: who is here and ready, and the last match's results. */
export class LobbyPanel {
  readonly element: HTMLElement;
  private readonly heading = el("h2");
  private readonly state = el("div.stack");
  private readonly actions = el("div.actions");
  private readonly side = el("div.side");
  private readonly profile: HTMLElement;
  private readonly sides: SideList;
  private readonly countdown = window.setInterval(() => this.render(), 500);
  private readiedAtMs = -Infinity;
  private typedAtMs = -Infinity;

  constructor(
    private readonly app: App,
    private readonly game: LoadedGame,
    private readonly session: Session,
    private readonly chat: ChatBox,
  ) {
    this.sides = new SideList(app, session);
    this.profile = roomProfileFields(app, game, session);
    this.profile.oninput = () => {
      this.typedAtMs = performance.now();
    };
    const invite = iconButton("link", app.t("copyLink"), () => app.copyLink(location.href));
    invite.append(el("span", {}, app.t("copyLink")));
    const header = el(
      "header",
      {},
      this.heading,
      session.mirror.welcome?.room.private && el("span.tag", {}, app.t("private")),
      invite,
      iconButton("options", app.t("options"), () => openOptions(app, [game])),
    );
    const main = el("div.main", {}, this.state, this.profile, this.actions);
    this.element = el("div.centre", {}, el("section.panel.hall.lobby", {}, header, main, this.side));
  }

  /** Whether the player is in the middle of typing their name. */
  get naming(): boolean {
    return this.profile.contains(document.activeElement) && performance.now() - this.typedAtMs < 3000;
  }

  update(): void {
    this.render();
    this.chat.dock(this.side);
  }

  close(): void {
    clearInterval(this.countdown);
    this.element.remove();
  }

  private render(): void {
    const { app, game, session } = this;
    const { lobby, welcome } = session.mirror;
    if (!lobby || !welcome) return;
    const { t } = app;
    const over = lobby.phase === "PHASE_LEADERBOARD";
    const timer = this.timer(lobby);
    refill(this.heading, el("bdi", {}, roomTitle(welcome.room, game)));
    const mode = welcome.modes.length > 1 ? ` · ${modeTitle(game, welcome.room.mode)}` : "";
    refill(
      this.state,
      el("h3", {}, this.headline(lobby)),
      timer && el("p.muted", { role: "timer" }, timer),
      over && lobby.cutShort && el("p", {}, t("cutShort")),
      over && el("ol.list.results", {}, ...this.results(lobby)),
      lobby.hosted && button("rules", () => openRules(app, game, session), t("rules") + mode),
      (!over || lobby.hosted) && this.sides.render(lobby),
    );
    const back = lobby.respawns
      ? button("", app.routes.home, t("leave"))
      : button("", () => app.routes.join({ waitingRoom: {} }), t("backToLobbies"));
    refill(this.actions, ...this.mainButtons(lobby), back);
  }

  private mainButtons(lobby: Lobby): HTMLElement[] {
    const { t } = this.app;
    const own = this.sides.own(lobby);
    const over = lobby.phase === "PHASE_LEADERBOARD";
    const isHost = lobby.host === own?.id;
    const onlyStarts = isHost && lobby.hostStarts && (!over || lobby.hosted);
    const start = button(
      onlyStarts ? "primary" : "",
      () => this.start(lobby, { start: {} }),
      t(over && onlyStarts ? "playAgain" : "startMatch"),
    );
    start.disabled = players(lobby) < Math.max(lobby.minPlayers, 1);
    if (onlyStarts) return [start];
    const readyLabel = t(own?.ready ? "notReady" : over ? "playAgain" : "imReady");
    const ready = button(own?.ready ? "" : "primary", () => this.setReady(lobby, !own?.ready), readyLabel);
    return [...(own?.spectator ? [] : [ready]), ...(isHost && lobby.hosted ? [start] : [])];
  }

  private setReady(lobby: Lobby, ready: boolean): void {
    if (!ready && performance.now() - this.readiedAtMs < DOUBLE_CLICK_MS) return;
    if (ready) this.readiedAtMs = performance.now();
    if (ready && !lobby.hostStarts) void this.start(lobby, { ready });
    else this.session.send({ ready });
  }

  /** Someone who is alone in a room of their own has most likely sent its link, and is asked first. */
  private async start(lobby: Lobby, request: { ready: true } | { start: Record<string, never> }): Promise<void> {
    const { t } = this.app;
    const alone =
      lobby.hosted && lobby.members.length === 1 && lobby.minPlayers <= 1 && lobby.phase !== "PHASE_LEADERBOARD";
    if (!alone || (await askFirst(t, t("aloneQuestion"), t("startAlone")))) this.session.send(request);
  }

  private headline(lobby: Lobby): string {
    const { app } = this;
    const { phase, minPlayers, hostStarts, winningTeam } = lobby;
    if (phase === "PHASE_LEADERBOARD")
      return winningTeam ? app.t("teamWins", { team: teamName(app, winningTeam) }) : app.t("results");
    if (phase === "PHASE_WAITING_FOR_PLAYERS")
      return app.t("needPlayers", { count: players(lobby), least: Math.max(minPlayers, 1) });
    return app.t(hostStarts ? "waitingForHost" : "waitingForReady");
  }

  /** Says what the server will do when its clock runs out. */
  private timer({ phase, hostStarts }: Lobby): string | undefined {
    const { remainingMs } = this.session;
    if (remainingMs === undefined) return undefined;
    const values = { seconds: Math.ceil(remainingMs / 1000) };
    if (phase === "PHASE_LEADERBOARD") return this.app.t("timeToPlayAgain", values);
    return this.app.t(hostStarts ? "startsAnyway" : "startsWithout", values);
  }

  private results(lobby: Lobby): HTMLElement[] {
    const { app } = this;
    const place = (index: number) => !lobby.cutShort && el("span.place", {}, String(index + 1));
    const row = ({ name, score, bot, agent, member }: Result, index?: number) =>
      el(
        `li.${!bot && member === this.session.mirror.welcome?.member ? "own" : ""}.${index === undefined ? "of-team" : ""}`,
        {},
        index !== undefined && place(index),
        el("bdi", {}, name || app.t("unnamed")),
        (bot || agent) && el("span.tag", {}, app.t(bot ? "bot" : "agent")),
        lobby.members.some(({ id, ready }) => id === member && ready) && el("span.tag.good", {}, app.t("ready")),
        el("b", {}, app.formatNumber(score)),
      );
    const teams = teamTotals(lobby.results);
    if (teams.length === 0) return lobby.results.map(row);
    return teams.flatMap(({ team, score }) => [
      el(
        "li.team-total",
        {},
        place(teams.findIndex((other) => other.score === score)),
        teamDot(team),
        el("bdi", {}, teamName(app, team)),
        el("b", {}, app.formatNumber(score)),
      ),
      ...lobby.results.filter((result) => result.team === team).map((result) => row(result)),
    ]);
  }
}

function players({ members }: Lobby): number {
  return members.filter(({ spectator, away }) => !spectator && !away).length;
}
