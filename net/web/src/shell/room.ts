import { Line } from "../fleet/line.ts";
import { ChatBox } from "../hud/chat.ts";
import { type Hello, type Problem, type ServerMessage, Session, type Welcome } from "../netcode/index.ts";
import { takePass } from "../tickets/pass.ts";
import type { App, LoadedGame, Page } from "./app.ts";
import { button, el } from "./dom.ts";
import { LobbyPanel } from "./lobby.ts";
import { notice } from "./notice.ts";
import { Play } from "./play.ts";
import { helloFor, roomAddress, setAddress, WAITING_ROOM } from "./routes.ts";
import { WaitingRoom } from "./waiting.ts";

/** One connection to a room. It shows the waiting room, a lobby or a world, as the server says. */
export class RoomPage implements Page {
  readonly element: HTMLElement;
  readonly session: Session;
  play: Play | undefined;
  private readonly banner: HTMLElement;
  private readonly chat: ChatBox;
  private game: LoadedGame | undefined;
  private waitingRoom: WaitingRoom | undefined;
  private lobbyPanel: LobbyPanel | undefined;
  private closed = false;

  constructor(
    private readonly app: App,
    private readonly hello: Hello,
    private spawnOnEntry: boolean,
    private readonly line = new Line(() => ({ guest: app.guest.token, region: app.preferences.text("region") })),
  ) {
    const url = new URL("ws", location.href);
    url.protocol = url.protocol.replace("http", "ws");
    this.session = new Session({
      url: url.href,
      connect: line.connect,
      hello: { ...hello, profile: app.profile, pass: takePass() },
    });
    this.session.mirror.onMessage.add((message) => this.onMessage(message));
    this.session.onStatus.add(() => this.onConnection());
    this.chat = new ChatBox(app.t, (text) => this.session.send({ chat: text }));
    this.banner = el("div.plate.banner", { role: "status" }, app.t("connecting"));
    this.element = el("main.room", {}, this.banner);
    addEventListener("pagehide", this.leave);
  }

  close(): void {
    this.closed = true;
    this.line.cancel();
    removeEventListener("pagehide", this.leave);
    this.closeWorld();
    this.lobbyPanel?.close();
    this.leave();
  }

  private readonly leave = (): void => this.session.leave();

  private onConnection(): void {
    const { app, session } = this;
    if (this.closed) return;
    this.banner.hidden = session.status === "open" || session.status === "closed";
    this.banner.textContent = app.t(session.status === "resuming" ? "reconnecting" : "connecting");
    if (session.status !== "closed") return;
    const rejoin = () => app.show(() => new RoomPage(app, this.helloAgain(), this.spawnOnEntry, this.line));
    if (session.problem?.reason === "REASON_RETURNED") app.routes.join({ waitingRoom: {} });
    else if (!this.line.tryElsewhere(session.problem, rejoin))
      this.fail(app.t("disconnected"), this.explain(session.problem));
    else if (session.mirror.welcome) app.toast(app.t("movingServer"));
    else this.banner.hidden = false;
  }

  private helloAgain(): Hello {
    return (this.session.mirror.welcome && helloFor(location.hash)) || this.hello;
  }

  private explain(problem: Problem | undefined): string {
    if (!problem) return this.app.t("REASON_DROPPED");
    const words = this.app.t(problem.reason);
    // This reason has many causes, and only the server's English says which.
    const vague = problem.reason === "REASON_NOT_ALLOWED" && this.app.language === "en";
    if (words === problem.reason || vague) return problem.text;
    const { remark, remainingSeconds = 0 } = problem;
    const end = new Date(Date.now() + 1000 * remainingSeconds);
    const time = end.toLocaleString(this.app.language, { dateStyle: "medium", timeStyle: "short" });
    return [words, remainingSeconds > 0 && this.app.t("bannedUntil", { time }), remark && `“${remark}”`]
      .filter(Boolean)
      .join(" ");
  }

  private fail(title: string, text: string): void {
    const { app } = this;
    const hello = this.helloAgain();
    const retry = button("primary", () => app.routes.join(hello), app.t("tryAgain"));
    const home = button("", () => app.routes.home(), app.t("home"));
    app.show(() => ({ element: notice(title, text, retry, home) }));
  }

  private onMessage({ welcome, world, lobby, chat, directory, refusal, saved }: ServerMessage): void {
    if (this.closed) return;
    if (welcome) this.onWelcome(welcome);
    this.element.classList.toggle("chat-off", this.session.mirror.settings.CHAT_ENABLED === false);
    if (chat) this.chat.add(chat);
    if (directory) this.waitingRoom?.update(directory);
    if (refusal) this.app.toast(this.explain(refusal));
    if (saved)
      this.app.toast(
        this.app.t(saved.failed ? "scoreNotSaved" : "scoreSaved", { score: this.app.formatNumber(saved.score) }),
      );
    if (welcome?.world || world) this.closeWorld();
    if (welcome || world || lobby) this.arrange();
  }

  private onWelcome({ room, history, guest }: Welcome): void {
    const { app } = this;
    if (guest) app.guest.token = guest;
    this.line.onSeated();
    this.chat.reset(history);
    if (this.hello.waitingRoom) {
      setAddress(WAITING_ROOM);
      this.waitingRoom ??= new WaitingRoom(app, this.chat);
      this.banner.before(this.waitingRoom.element);
      return;
    }
    setAddress(roomAddress(room.name));
    app.loadGame(room.game, room.client).then(
      (game) => {
        this.game ??= game;
        if (!this.closed) this.arrange();
      },
      (error) => {
        console.error(error);
        if (!this.closed) this.fail(room.game, app.t("noClient"));
      },
    );
  }

  /** Puts up what the room's phase calls for, once the game's client has loaded. */
  private arrange(): void {
    const { app, chat, game, session } = this;
    const { lobby, spec } = session.mirror;
    if (!game) return;
    if (lobby && lobby.phase !== "PHASE_IN_GAME") {
      this.closeWorld();
      this.lobbyPanel ??= new LobbyPanel(app, game, session, chat);
      if (!this.lobbyPanel.element.isConnected) this.banner.before(this.lobbyPanel.element);
      this.lobbyPanel.update(lobby);
      return;
    }
    if (!spec) return;
    this.lobbyPanel?.close();
    this.lobbyPanel = undefined;
    if (!this.play) {
      this.play = new Play(app, game, session, chat);
      this.banner.before(this.play.screen.element);
      chat.dock(this.play.screen.element);
      if (this.spawnOnEntry && !lobby) this.play.menu.spawn();
      this.spawnOnEntry = false;
    }
    this.play.menu.mayEndMatch = lobby?.hostStarts === true && lobby.host === session.mirror.welcome?.member;
  }

  private closeWorld(): void {
    this.play?.close();
    this.play = undefined;
  }
}
