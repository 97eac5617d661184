import type { Lobby, Member, Session } from "../netcode/index.ts";
import type { App } from "./app.ts";
import { askFirst, openDialog } from "./dialog.ts";
import { button, el } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { avatar } from "./profile.ts";
import { teamDot, teamName } from "./teams.ts";

/** A team, or the players of a room with none, or the spectators. */
interface Side {
  label: string;
  team: number;
  spectate: boolean;
}

/** Lists a room's people by side, with the buttons that move them. */
export class SideList {
  constructor(
    private readonly app: App,
    private readonly session: Session,
  ) {}

  private get ownId(): number | undefined {
    return this.session.mirror.welcome?.member;
  }

  own(lobby: Lobby): Member | undefined {
    return lobby.members.find(({ id }) => id === this.ownId);
  }

  /** Whether the player is the host of a private room. */
  hosts(lobby: Lobby): boolean {
    return lobby.hosted && lobby.host === this.ownId;
  }

  render(lobby: Lobby): HTMLElement {
    const { app, session } = this;
    const own = this.own(lobby);
    const sides = this.sides(lobby);
    const sections = sides.map((side) => {
      const { label, team, spectate } = side;
      const mayMove = own && !isOn(side, own) && (this.hosts(lobby) || !lobby.teamsLocked);
      const move = button(
        "quiet.join-team",
        () => session.send({ side: { team, spectate } }),
        app.t(spectate ? "spectate" : "join"),
      );
      const header = el("header", {}, team > 0 && teamDot(team), el("h4", {}, label), mayMove && move);
      const rows = lobby.members.filter((member) => isOn(side, member)).map((member) => this.row(lobby, member));
      return el(
        `section.${team > 0 ? "" : "wide"}`,
        { ariaLabel: label },
        sides.length > 1 && header,
        el("ul.list", {}, ...rows),
      );
    });
    return el("div.members", {}, ...sections);
  }

  private sides({ teams, hosted, members }: Lobby): Side[] {
    const { app } = this;
    const playing = Array.from({ length: teams || 1 }, (_, i) => ({
      label: teams ? teamName(app, i + 1) : app.t("players"),
      team: teams ? i + 1 : 0,
      spectate: false,
    }));
    const watched =
      members.some(({ spectator }) => spectator) || (hosted && this.session.mirror.settings.SPECTATORS !== 0);
    return watched ? [...playing, { label: app.t("spectators"), team: 0, spectate: true }] : playing;
  }

  private row(lobby: Lobby, member: Member): HTMLElement {
    const { app } = this;
    const { id, name, skin, ready, away, moderator, agent, waiting } = member;
    return el(
      `li.${id === this.ownId ? "own" : ""}`,
      {},
      avatar(app, skin),
      el("bdi", {}, name || app.t("unnamed")),
      moderator && el("span.badge", {}, app.t("moderator")),
      agent && el("span.tag", {}, app.t("agent")),
      id === lobby.host && el("span.tag", {}, app.t("host")),
      waiting && el("span.tag", {}, app.t("playsNext")),
      away ? el("span.tag", {}, app.t("away")) : ready && el("span.tag.good", {}, app.t("ready")),
      this.hosts(lobby) &&
        id !== this.ownId &&
        iconButton("more", app.t("manage", { name: name || app.t("unnamed") }), () => this.manage(lobby, member)),
    );
  }

  private manage(lobby: Lobby, member: Member): void {
    const { session } = this;
    const { t } = this.app;
    const name = member.name || t("unnamed");
    const moves = this.sides(lobby)
      .filter((side) => !isOn(side, member))
      .map(({ label, team, spectate }) => {
        const move = () => {
          session.send({ side: { member: member.id, team, spectate } });
          dialog.close();
        };
        return button("", move, t("moveTo", { side: label }));
      });
    const remove = async () => {
      dialog.close();
      if (await askFirst(t, t("removeQuestion", { name }), t("remove"))) session.send({ host: { remove: member.id } });
    };
    const dialog = openDialog(t, name, el("div.stack", {}, ...moves, button("danger", remove, t("remove"))));
  }
}

function isOn({ team, spectate }: Side, member: Member): boolean {
  return member.spectator ? spectate : !spectate && member.team === team;
}
