import type { App, LoadedGame, Page } from "../shell/app.ts";
import { button, type Child, el, refill } from "../shell/dom.ts";
import { setAddress } from "../shell/routes.ts";
import { type Translate, translator } from "../text/translate.ts";
import { catalogues } from "./messages.ts";

export const LEADERBOARD = "#leaderboard";

const POLL_MS = 5000;
const PLAYERS_OF_A_MATCH = 6;

interface Board {
  game: string;
  mode: string;
}

interface Score {
  rank: number;
  guest: string;
  name: string;
  best: number;
  played: number;
  won: number;
}

/** The body of GET /api/leaderboard. */
interface Leaderboard extends Board {
  boards: Board[];
  scores: Score[];
  own?: Score;
  matches: { at: string; players: { guest?: string; name: string; score: number }[] }[];
}

/** Shows the best scores and the latest matches of each game and mode. */
export class LeaderboardPage implements Page {
  readonly element: HTMLElement;
  private readonly t: Translate;
  private readonly choices = el("div.choices");
  private readonly body = el("div.body");
  private readonly games = new Map<string, LoadedGame | undefined>();
  private board: Board = { game: "", mode: "" };
  private period = "all";
  private timer = 0;
  /** Counts requests, so that a late answer to an old one is ignored. */
  private asked = 0;

  constructor(private readonly app: App) {
    setAddress(LEADERBOARD);
    this.t = translator(() => app.language, catalogues);
    const home = button("quiet", () => app.routes.home(), app.t("home"));
    const header = el("header", {}, el("h2", {}, app.t("leaderboards")), home);
    this.element = el("main.centre", {}, el("section.panel.records", {}, header, this.choices, this.body));
    void this.load();
  }

  close(): void {
    clearTimeout(this.timer);
    this.asked++;
  }

  private async load(): Promise<void> {
    this.close();
    const { app, asked, period } = this;
    let answer: Leaderboard | undefined;
    try {
      const response = await fetch(
        `api/leaderboard?${new URLSearchParams({ ...this.board, period, guest: app.guest.id })}`,
      );
      if (response.ok) answer = await response.json();
      await Promise.all(answer?.boards.map(({ game }) => this.loadGame(game)) ?? []);
    } catch {
      // There is no answer, which is shown.
    }
    if (asked !== this.asked) return;
    if (answer) this.show(answer);
    else refill(this.body, el("p.empty", {}, this.t("unavailable")));
    this.timer = window.setTimeout(() => this.load(), POLL_MS);
  }

  /** A board outlasts its game, which then goes by its bare name. */
  private async loadGame(name: string): Promise<void> {
    if (this.games.has(name)) return;
    this.games.set(name, await this.app.loadGame(name, `games/${name}/game.js`).catch(() => undefined));
  }

  private show(answer: Leaderboard): void {
    const { t } = this;
    this.board = { game: answer.game, mode: answer.mode };
    this.showChoices(answer);
    refill(
      this.body,
      answer.scores.length > 0 ? this.table(answer) : el("p.empty", {}, t("empty")),
      answer.matches.length > 0 && el("h3", {}, t("latestMatches")),
      answer.matches.length > 0 && el("ul.matches", {}, ...answer.matches.map((match) => this.match(match))),
    );
  }

  private showChoices({ boards, game, mode }: Leaderboard): void {
    const choice = (label: string, chosen: boolean, board: Board, period = this.period) => {
      const choose = () => {
        this.board = board;
        this.period = period;
        void this.load();
      };
      return Object.assign(button("", choose, label), { ariaPressed: String(chosen) });
    };
    const row = (...children: Child[]) => el("div.tabs", { role: "group" }, ...children);
    const client = this.games.get(game);
    const modeName = (name: string) =>
      client && `mode.${name}` in client.catalogues.en ? client.t(`mode.${name}`) : name;
    const games = [...new Set(boards.map((board) => board.game))];
    const modes = boards.filter((board) => board.game === game);
    refill(
      this.choices,
      row(
        ...games.map((name) =>
          choice(this.games.get(name)?.t("title") ?? name, name === game, { game: name, mode: "" }),
        ),
      ),
      (modes.length > 1 || modeName(mode) !== mode) &&
        row(...modes.map((board) => choice(modeName(board.mode), board.mode === mode, board))),
      row(
        ...["all", "week"].map((period) =>
          choice(this.t(`period.${period}`), period === this.period, this.board, period),
        ),
      ),
    );
  }

  private table({ scores, own, matches }: Leaderboard): HTMLElement {
    const { app, t } = this;
    const wins = matches.length > 0 || scores[0].won > 0;
    const row = (score: Score) =>
      el(
        score.guest === own?.guest ? "tr.own" : "tr",
        {},
        el("td", {}, score.rank > 0 ? app.formatNumber(score.rank) : "…"),
        el("td", {}, el("bdi", {}, score.name || t("unnamed"))),
        ...[wins && score.won, score.best, score.played].map((n) => n !== false && el("td", {}, app.formatNumber(n))),
      );
    const heads = ["#", t("player"), wins && t("won"), t("best"), t("played")];
    const below = own && !scores.some((score) => score.guest === own.guest) && row(own);
    return el(
      "table",
      {},
      el("thead", {}, el("tr", {}, ...heads.map((head) => head && el("th", { scope: "col" }, head)))),
      el("tbody", {}, ...scores.map(row), below),
    );
  }

  private match({ at, players }: Leaderboard["matches"][number]): HTMLElement {
    const { app } = this;
    const when = new Date(at).toLocaleString(app.language, { dateStyle: "medium", timeStyle: "short" });
    const named = players
      .slice(0, PLAYERS_OF_A_MATCH)
      .map(({ name, score }) =>
        el("span", {}, el("bdi", {}, name || this.t("unnamed")), el("b", {}, app.formatNumber(score))),
      );
    return el("li", {}, ...named, el("small", {}, when));
  }
}
