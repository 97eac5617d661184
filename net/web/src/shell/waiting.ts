import type { ChatBox } from "../hud/chat.ts";
import type { Directory, RoomInfo } from "../netcode/index.ts";
import { type App, type LoadedGame, roomTitle } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { button, el, refill, toggle } from "./dom.ts";

const MOST_TITLE_LENGTH = 32;

/** Lists the lobbies of every match game, beside a chat. */
export class WaitingRoom {
  readonly element: HTMLElement;
  private readonly main = el("div.main");
  private readonly games = new Map<string, LoadedGame>();
  private directory: Directory | undefined;

  constructor(
    private readonly app: App,
    chat: ChatBox,
  ) {
    const side = el("div.side");
    const header = el(
      "header",
      {},
      el("h2", {}, app.t("waitingRoom")),
      button("quiet", () => app.routes.home(), app.t("home")),
    );
    this.element = el("div.centre", {}, el("section.panel.hall.waiting", {}, header, this.main, side));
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
    const sections = directory.games.map(({ name }) => {
      const game = this.games.get(name);
      if (!game) return undefined;
      const rooms = directory.rooms.filter((room) => room.game === name);
      const model = rooms.find((room) => room.permanent) ?? rooms.at(0);
      return el(
        "section",
        { ariaLabel: game.t("title") },
        el("h3", {}, game.t("title")),
        el("ul.list", {}, ...rooms.map((room) => this.row(room, game))),
        el(
          "div.actions",
          {},
          button("accent", () => app.routes.join({ quickMatch: name }), app.t("quickMatch")),
          model && button("", () => this.create(model), app.t("createLobby")),
        ),
      );
    });
    refill(this.main, ...sections, !directory.games.some((game) => game.match) && el("p", {}, app.t("noMatchGames")));
  }

  private row(room: RoomInfo, game: LoadedGame): HTMLElement {
    const { app } = this;
    const playing = room.phase === "PHASE_IN_GAME";
    const join = button("", () => app.routes.join({ room: room.name }), app.t("join"));
    join.disabled = playing || room.players >= room.seats;
    return el(
      "li",
      {},
      el("bdi", {}, roomTitle(room, game)),
      playing && el("span.tag", {}, app.t("inGame")),
      el("small", {}, `${room.players}/${room.seats}`),
      join,
    );
  }

  private create(model: RoomInfo): void {
    const { routes, t } = this.app;
    let isPrivate = false;
    const title = el("input", {
      placeholder: t("lobbyTitle"),
      ariaLabel: t("lobbyTitle"),
      maxLength: MOST_TITLE_LENGTH,
      dir: "auto",
      autofocus: true,
    });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      routes.join({ create: { like: model.name, title: title.value.trim(), private: isPrivate } });
    };
    const privacy = toggle(t("privateLobby"), isPrivate, (checked) => {
      isPrivate = checked;
    });
    openDialog(
      t,
      t("createLobby"),
      el("form.stack", { onsubmit }, title, privacy, el("button.primary", {}, t("create"))),
    );
  }
}
