import type { App, LoadedGame, Page } from "../shell/app.ts";
import { button, type Child, el, refill } from "../shell/dom.ts";
import { setAddress } from "../shell/routes.ts";
import { teamDot, teamName, teamTotals } from "../shell/teams.ts";
import { type Translate, translator } from "../text/translate.ts";
import { idTags } from "./id-tags.ts";
import { catalogues } from "./messages.ts";

export const LEADERBOARD = "#leaderboard";

/** The preference that holds the id of the player's lines, which is their account's if they last came with a pass. */
export function boardIdKey(): string {
  return `boardId${new URL(".", location.href).pathname}`;
}

const POLL_MS = 5000;
const PLAYERS_OF_A_MATCH = 6;

interface Board {
  game: string;
  mode: string;
  /** Identifies changes to the mode's settings. The standard board has none. */
  rules?: string;
}

interface ListedBoard extends Board {
  room?: string;
  changes?: string;
}

interface Score {
  rank: number;
  guest: string;
  name: string;
  best: number;
  played: number;
  won: number;
}

interface MatchPlayer {
  guest?: string;
  name: string;
  score: number;
  team?: number;
  agent?: boolean;
}

/** The body of GET /api/leaderboard. */
interface Leaderboard extends Board {
  durable: boolean;
  behind: boolean;
  boards: ListedBoard[];
  scores: Score[];
  own?: Score;
  matches: { at: string; cutShort?: boolean; players: MatchPlayer[] }[];
}

/** Shows the best scores and the latest matches of each game, mode and set of rules. */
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
    const { game, mode, rules = "" } = this.board;
    let answer: Leaderboard | undefined;
    try {
      const response = await fetch(
        `api/leaderboard?${new URLSearchParams({ game, mode, rules, period, guest: app.preferences.text(boardIdKey()) || app.guest.id })}`,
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
    const { game, mode, rules, scores, own, matches } = answer;
    this.board = { game, mode, rules };
    this.showChoices(answer);
    const changes = answer.boards.find((b) => b.game === game && b.mode === mode && b.rules === rules)?.changes;
    const tags = idTags(
      [...scores, own, ...matches.flatMap((match) => match.players)].map((line) => line?.guest ?? ""),
    );
    refill(
      this.body,
      answer.behind && el("p.note.warning", {}, t("behind")),
      !answer.durable && el("p.note.warning", {}, t("notKept")),
      changes !== undefined && el("p.note", {}, `${t("changes")} `, el("code", {}, changes)),
      scores.length > 0 ? this.table(answer, tags) : el("p.empty", {}, t("empty")),
      matches.length > 0 && el("h3", {}, t("latestMatches")),
      matches.length > 0 && el("ul.matches", {}, ...matches.map((match) => this.match(match, tags))),
    );
  }

  private showChoices({ boards, game, mode, rules }: Leaderboard): void {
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
    const modes = [...new Set(boards.filter((board) => board.game === game).map((board) => board.mode))];
    const variants = boards.filter((board) => board.game === game && board.mode === mode);
    // A room whose settings were changed has had several boards.
    const variantName = ({ room, rules }: ListedBoard) => {
      if (!rules) return this.t("standard");
      if (!room) return rules.slice(0, 4);
      return variants.filter((board) => board.room === room).length > 1 ? `${room} · ${rules.slice(0, 4)}` : `${room}`;
    };
    refill(
      this.choices,
      row(
        ...games.map((name) =>
          choice(this.games.get(name)?.t("title") ?? name, name === game, { game: name, mode: "" }),
        ),
      ),
      (modes.length > 1 || modeName(mode) !== mode) &&
        row(...modes.map((name) => choice(modeName(name), name === mode, { game, mode: name }))),
      row(
        ...["all", "week"].map((period) =>
          choice(this.t(`period.${period}`), period === this.period, this.board, period),
        ),
      ),
      variants.length > 1 &&
        el(
          "div.tabs.variants",
          { role: "group" },
          ...variants.map((board) => choice(variantName(board), board.rules === rules, board)),
        ),
    );
  }

  /** Anyone can take a name, or one that looks the same, so every guest's is followed by the start of their id. */
  private player({ name, guest }: { name: string; guest?: string }, tags: Map<string, string>): HTMLElement {
    const player = el("span.player", { title: guest ?? "" }, el("bdi", {}, name || this.t("unnamed")));
    // The style sheet draws it, so that copying a name gives the name alone.
    if (guest) player.dataset.id = tags.get(guest);
    return player;
  }

  private table({ scores, own, matches }: Leaderboard, tags: Map<string, string>): HTMLElement {
    const { app, t } = this;
    const wins = matches.length > 0 || scores[0].won > 0;
    const row = (score: Score) =>
      el(
        score.guest === own?.guest ? "tr.own" : "tr",
        {},
        el("td", {}, score.rank > 0 ? app.formatNumber(score.rank) : "…"),
        el("td", {}, this.player(score, tags)),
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

  private match({ at, cutShort, players }: Leaderboard["matches"][number], tags: Map<string, string>): HTMLElement {
    const { app } = this;
    const when = new Date(at).toLocaleString(app.language, { dateStyle: "medium", timeStyle: "short" });
    const named = players
      .slice(0, PLAYERS_OF_A_MATCH)
      .map((player) =>
        el(
          "span",
          {},
          !!player.team && teamDot(player.team),
          this.player(player, tags),
          player.agent && el("span.tag", {}, app.t("agent")),
          el("b", {}, app.formatNumber(player.score)),
        ),
      );
    const teams = teamTotals(players).map(({ team, score }) =>
      el("span.team-total", {}, teamDot(team), teamName(app, team), el("b", {}, app.formatNumber(score))),
    );
    return el("li", {}, ...teams, ...named, el("small", {}, cutShort ? `${this.t("cutShort")} · ${when}` : when));
  }
}
