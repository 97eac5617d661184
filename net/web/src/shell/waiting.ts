import type { ChatBox } from "../chat/box.ts";
import type { Directory, RoomInfo, Session } from "../netcode/index.ts";
import { type App, type LoadedGame, roomTitle } from "./app.ts";
import { openCreateRoom } from "./create.ts";
import { button, el, refill } from "./dom.ts";
import { icon } from "./icons.ts";
import { roomProfileFields } from "./profile.ts";

/** Lists the lobbies of every match game, beside a chat. */
export class WaitingRoom {
  readonly element: HTMLElement;
  private readonly main = el("div.stack");
  private readonly games = new Map<string, LoadedGame>();
  private directory: Directory | undefined;

  constructor(
    private readonly app: App,
    session: Session,
    chat: ChatBox,
  ) {
    const side = el("div.side");
    const main = el("div.main", {}, roomProfileFields(app, undefined, session), this.main);
    const header = el(
      "header",
      {},
      el("h2", {}, app.t("waitingRoom")),
      button("quiet", () => app.routes.home(), app.t("home")),
    );
    this.element = el("div.centre", {}, el("section.panel.hall.waiting", {}, header, main, side));
    chat.dock(side);
  }

  update(directory: Directory): void {
    this.directory = directory;
    for (const { name, client, match } of directory.games) {
      if (!match || !client || this.games.has(name)) continue;
      this.app.loadGame(name, client).then((game) => {
        this.games.set(name, game);
        this.render();
      }, console.error);
    }
    this.render();
  }

  private render(): void {
    const { app, directory } = this;
    if (!directory) return;
    const sections = directory.games.map(({ name, modes }) => {
      const game = this.games.get(name);
      if (!game) return undefined;
      const rooms = directory.rooms.filter((room) => room.game === name);
      if (rooms.length === 0) return undefined;
      const create = () => openCreateRoom(app, { game, modes, rooms, match: true, mayList: true });
      return el(
        "section",
        { ariaLabel: game.t("title") },
        el("h3", {}, game.t("title")),
        el("ul.list", {}, ...rooms.map((room) => this.row(room, game))),
        el(
          "div.actions",
          {},
          button("accent", () => app.routes.join({ quickMatch: name }), app.t("quickMatch")),
          modes.length > 0 && button("", create, app.t("createLobby")),
        ),
      );
    });
    refill(this.main, ...sections, !directory.games.some((game) => game.match) && el("p", {}, app.t("noMatchGames")));
  }

  private row(room: RoomInfo, game: LoadedGame): HTMLElement {
    const { app } = this;
    const playing = room.phase === "PHASE_IN_GAME";
    // A player's lobby keeps a latecomer for its next match, where the operator's would send them to another.
    const spectate = room.players >= room.seats || (playing && room.permanent) || undefined;
    const join = button(
      "",
      () => app.routes.join({ room: room.name, spectate }),
      app.t(spectate ? "spectate" : "join"),
    );
    return el(
      "li",
      {},
      el("bdi", {}, roomTitle(room, game)),
      room.locked && icon("lock"),
      playing && el("span.tag", {}, app.t("inGame")),
      el("small", {}, `${room.players}/${room.seats}`),
      join,
    );
  }
}
