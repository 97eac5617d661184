import { type Color, css } from "../draw/color.ts";
import type { Team } from "../game.ts";
import type { Mirror } from "../netcode/index.ts";
import type { App } from "../shell/app.ts";
import { el, refill, styled } from "../shell/dom.ts";

/** Returns a player's name, or a stand-in for one who gave none. */
export function nameOf(app: App, mirror: Mirror, player: number): string {
  return mirror.players.get(player)?.name || app.t("unnamed");
}

/** Shows the best players, and the viewer's own rank below them. */
export class LeaderboardPanel {
  private readonly rows = el("div.rows");
  private readonly teams = el("div.teams");
  readonly element: HTMLElement;

  constructor(
    private readonly app: App,
    private readonly mirror: Mirror,
    private readonly colorOf: (player: number) => Color,
  ) {
    this.element = el("section.plate.leaderboard", {}, el("h2", {}, app.t("leaderboard")), this.teams, this.rows);
  }

  /** With watch, a click on a row asks to follow that player. */
  update(teams: Team[], watch?: (player: number) => void): void {
    const { app, mirror } = this;
    const { board } = mirror;
    const row = (rank: number, player: number, score: string) =>
      el(
        `button.${player === mirror.player ? "own" : ""}`,
        { type: "button", disabled: !watch, onclick: () => watch?.(player) },
        el("span.rank", {}, String(rank)),
        styled(el("span.dot"), "color", css(this.colorOf(player))),
        mirror.players.get(player)?.moderator === true && el("span.badge", {}, app.t("moderator")),
        el("bdi", {}, nameOf(app, mirror, player)),
        mirror.players.get(player)?.agent === true && el("span.tag", {}, app.t("agent")),
        el("span.score", {}, score),
      );
    const rows = Array.from({ length: board.count }, (_, i) =>
      row(i + 1, board.player[i], app.formatNumber(board.score[i])),
    );
    refill(this.rows, ...rows, board.rank > board.count && row(board.rank, mirror.player, ""));
    refill(this.teams, ...teams.map((team) => this.teamRow(team)));
    this.element.hidden = board.count === 0;
  }

  private teamRow({ name, color, share, own }: Team): HTMLElement {
    const percent = share.toLocaleString(this.app.language, { style: "percent" });
    const row = el(`div.team.${own ? "own" : ""}`, {}, el("span", {}, name), el("span", {}, percent));
    return styled(styled(row, "color", css(color)), "fill", share);
  }
}
