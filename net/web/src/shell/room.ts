import { ChatBox } from "../chat/box.ts";
import { parseLine } from "../chat/command.ts";
import { isFromServer, noticeText } from "../chat/notice.ts";
import { Outbox } from "../chat/outbox.ts";
import {
  type Chat,
  type Hello,
  type Lobby,
  type Party,
  type Problem,
  type ServerMessage,
  Session,
  type Welcome,
} from "../netcode/index.ts";
import { boardIdKey } from "../records/page.ts";
import { SOUNDS } from "../sound/sounds.ts";
import { explainProblem } from "../text/problem.ts";
import { takePass } from "../tickets/pass.ts";
import type { App, LoadedGame, Page } from "./app.ts";
import { button, el } from "./dom.ts";
import { passwordCard } from "./entrance.ts";
import { currentAddress, type Handover, storeHandover, takeHandover } from "./handover.ts";
import { iconButton } from "./icons.ts";
import { LobbyPanel } from "./lobby.ts";
import { notice } from "./notice.ts";
import { Play } from "./play.ts";
import { choicesIn, helloFor, roomAddress, setAddress, WAITING_ROOM } from "./routes.ts";
import { serverIsUp, socketUrl } from "./server.ts";
import { StandstillNotice } from "./standstill.ts";
import { WaitingRoom } from "./waiting.ts";

/** A server's players look for a new client at a random time within this, and not all at once. */
const UPDATE_SPREAD_MS = 2000;

/** A player's stay in a room. It shows the waiting room, a lobby or a world, as the server says. */
export class RoomPage implements Page {
  readonly element: HTMLElement;
  readonly session: Session;
  play: Play | undefined;
  private readonly banner: HTMLElement;
  private readonly chat: ChatBox;
  private game: LoadedGame | undefined;
  private waitingRoom: WaitingRoom | undefined;
  private lobbyPanel: LobbyPanel | undefined;
  private readonly outbox: Outbox;
  private readonly standstill: StandstillNotice;
  private readonly closing = new AbortController();
  private lastLine = Promise.resolve();
  private welcomed = false;
  private lastLobby: Lobby | undefined;

  /** With a handover, the page goes on where the last one in this tab stopped. */
  constructor(
    private readonly app: App,
    private readonly hello: Hello,
    private spawnOnEntry: boolean,
    private handover?: Handover,
  ) {
    this.session = new Session({
      url: socketUrl(),
      hello: { ...hello, ...choicesIn(location.search) },
      seat: handover?.seat,
      isUp: serverIsUp,
      identify: () => ({
        profile: app.profile,
        party: app.party.code || undefined,
        pass: takePass(),
        guest: app.guest.token || undefined,
        region: app.preferences.text("region") || undefined,
      }),
    });
    this.session.mirror.onMessage.add((message) => this.onMessage(message));
    this.session.onStatus.add(() => this.onConnection());
    app.login.attach(this.session);
    this.chat = new ChatBox(app.t, (line) => this.sendLine(line));
    // It comes after the login, so that a command that has waited follows the proof.
    this.outbox = new Outbox(this.session, (waiting) => this.chat.showUnsent(waiting));
    this.outbox.onRefused = (line) => this.chat.restore(line);
    for (const line of handover?.unsent ?? []) this.outbox.send(line);
    this.standstill = new StandstillNotice(app);
    this.banner = el("div.plate.banner", { role: "status" }, app.t("connecting"));
    this.element = el("main.room", {}, this.banner);

    const { signal } = this.closing;
    addEventListener("pagehide", () => this.onPageHide(), { signal });
    addEventListener("pageshow", ({ persisted }) => persisted && this.onPageRestored(), { signal });
  }

  close(): void {
    this.closing.abort();
    this.standstill.clear();
    this.app.toasts.offer();
    this.closeWorld();
    this.closeLobby();
    this.session.leave();
  }

  private get closed(): boolean {
    return this.closing.signal.aborted;
  }

  /** A reload looks like any other end of the page, so the seat is always left to be held. */
  private onPageHide(): void {
    const handover = this.makeHandover();
    if (handover) storeHandover(handover);
    this.session.suspend();
  }

  /** The back button has brought this very page back. */
  private onPageRestored(): void {
    takeHandover();
    this.session.wake();
  }

  private makeHandover(): Handover | undefined {
    const { seat } = this.session;
    const { draft } = this.chat;
    return (
      seat && {
        spectating: this.play?.menu.choseToWatch ?? false,
        magnification: this.app.painter.camera.magnification,
        // A password is never stored.
        draft: draft && parseLine(draft).kind === "login" ? "" : draft,
        ...this.handover, // It has not been put on the screen yet.
        address: currentAddress(),
        seat,
        unsent: this.outbox.waiting,
      }
    );
  }

  /** Lines go out in order, so a command that follows a login waits for its key. */
  private sendLine(typed: string): void {
    const { app } = this;
    const line = parseLine(typed);
    this.lastLine = this.lastLine.then(async () => {
      if (line.kind === "text") {
        if (!this.outbox.send(line.text)) this.chat.edit(typed);
      } else if (line.kind === "logout") app.login.logOut();
      else if (line.password) await app.login.logIn(line.password);
      else app.toast(app.t("loginUsage"));
    });
  }

  private onConnection(): void {
    const { app, session } = this;
    if (this.closed) return;
    this.banner.hidden = session.status === "open" || session.status === "closed";
    this.banner.textContent = app.t(outageKey(session.outage));
    if (session.status === "closed") void this.onClosed(session.problem);
  }

  private async onClosed(problem: Problem | undefined): Promise<void> {
    const { app } = this;
    if (problem?.reason === "REASON_RETURNED") {
      app.toast(app.t("REASON_RETURNED"));
      app.routes.join({ waitingRoom: {} });
    } else if (problem?.reason === "REASON_PASSWORD")
      app.show(() => passwordCard(app, this.nextHello(), this.spawnOnEntry));
    else if (problem?.reason === "REASON_VERSION" && (await app.bundle.hasChanged())) location.reload();
    else if (!this.closed) this.fail(app.t("disconnected"), this.explain(problem));
  }

  /** A server that has come back may have a newer client. The seat survives the reload. */
  private lookForUpdate(): void {
    setTimeout(async () => {
      if ((await this.app.bundle.hasChanged()) && !this.closed && this.session.status === "open") location.reload();
    }, UPDATE_SPREAD_MS * Math.random());
  }

  private explain(problem: Problem | undefined): string {
    return problem ? explainProblem(this.app.t, this.app.language, problem) : this.app.t("REASON_DROPPED");
  }

  private nextHello(): Hello {
    return (this.welcomed && helloFor(location.hash)) || this.hello;
  }

  private fail(title: string, text: string): void {
    const { app } = this;
    const hello = this.nextHello();
    const { reason } = this.session.problem ?? {};
    // A server that could not be reached may still hold the seat.
    const handover = this.session.problem?.reason === "REASON_DROPPED" ? this.makeHandover() : undefined;
    const retry =
      reason === "REASON_VERSION"
        ? button("primary", () => location.reload(), app.t("reload"))
        : button("primary", () => app.show(() => new RoomPage(app, hello, false, handover)), app.t("tryAgain"));
    const home = button("", () => app.routes.home(), app.t("home"));
    const watch =
      reason === "REASON_FULL" &&
      !!hello.room &&
      !hello.spectate &&
      button("", () => app.routes.join({ ...hello, spectate: true }), app.t("spectate"));
    const leaveParty = () => {
      app.party.code = "";
      app.routes.join(hello);
    };
    // The party may be full, or in a room whose host has removed this player.
    const alone =
      app.party.code !== "" &&
      !this.welcomed &&
      reason !== "REASON_DROPPED" &&
      button("", leaveParty, app.t("leaveParty"));
    app.show(() => ({ element: notice(title, text, retry, watch, alone, home) }));
  }

  private onMessage(message: ServerMessage): void {
    const { welcome, world, lobby, chat, retraction, directory, refusal, saved, party } = message;
    if (this.closed) return;
    const draft = this.chat.draft;
    if (party) this.onParty(party);
    if (lobby) this.soundLobby(lobby);
    if (welcome) this.onWelcome(welcome);
    this.element.classList.toggle("chat-off", this.session.mirror.settings.CHAT_ENABLED === false);
    if (chat) this.onChat(chat);
    if (retraction) this.chat.retract(retraction.members);
    if (directory) this.waitingRoom?.update(directory);
    if (refusal?.reason === "REASON_MUTED") this.app.toasts.showNotice(this.explain(refusal));
    else if (refusal) this.app.toast(this.explain(refusal));
    if (saved)
      this.app.toast(
        this.app.t(saved.failed ? "scoreNotSaved" : "scoreSaved", { score: this.app.formatNumber(saved.score) }),
      );
    if (welcome && this.session.mirror.continued && this.play) {
      this.play.menu.roaming = false; // The server has let go of the camera.
      this.play.screen.view.resumed?.();
    } else if (welcome || world) this.closeWorld();
    if (welcome || world || lobby) this.arrange();
    // Moving the chat to a new screen takes its focus, and the rest of the line would go to the game.
    if (draft && this.chat.draft === undefined) this.chat.focus();
  }

  private onParty({ code, elsewhere, leader }: Party): void {
    const { app } = this;
    this.chat.offerParty(code !== "");
    const follow = button("", () => app.routes.join({}, true), app.t("follow"));
    const dismiss = iconButton("close", app.t("close"), () => app.toasts.offer());
    app.toasts.offer(
      elsewhere ? app.t("partyMoved", { name: leader || app.t("unnamed") }) : undefined,
      follow,
      dismiss,
    );
  }

  /** Someone who waits in a lobby may be looking at another window. */
  private soundLobby(lobby: Lobby): void {
    const { speaker } = this.app;
    const last = this.lastLobby ?? lobby;
    this.lastLobby = lobby;
    if (lobby.phase !== last.phase && lobby.phase === "PHASE_IN_GAME") speaker.play(SOUNDS.matchStart);
    else if (lobby.phase !== last.phase && lobby.phase === "PHASE_LEADERBOARD") speaker.play(SOUNDS.matchEnd);
    else if (lobby.members.length > last.members.length) speaker.play(SOUNDS.arrival);
  }

  private onChat(chat: Chat): void {
    if (chat.party && chat.member !== this.session.mirror.welcome?.member) this.app.speaker.play(SOUNDS.partyLine);
    if (this.standstill.take(chat)) return;
    this.chat.add(chat);
    if (isFromServer(chat)) this.app.toasts.showNotice(noticeText(this.app.t, chat));
  }

  private onWelcome({ room, history, guest, resumed, boardId }: Welcome): void {
    const { app, welcomed } = this;
    this.welcomed = true;
    if (guest) app.guest.token = guest;
    if (boardId) app.preferences.set(boardIdKey(), boardId);
    const typed = [...(app.profile.name ?? "")];
    if (!resumed && room.nameLength > 0 && typed.length > room.nameLength) {
      app.toast(app.t("nameCut", { name: typed.slice(0, room.nameLength).join("") }));
    }
    if (welcomed) this.lookForUpdate();
    if (welcomed && resumed) this.chat.catchUp(history);
    else this.chat.reset(history);
    this.standstill.clear(); // A world that still stands still says so again.
    if (this.hello.waitingRoom) {
      setAddress(WAITING_ROOM);
      this.waitingRoom ??= new WaitingRoom(app, this.session, this.chat);
      if (!this.waitingRoom.element.isConnected) this.banner.before(this.waitingRoom.element);
      this.applyHandover();
      return;
    }
    if (!resumed && (welcomed || this.handover)) {
      app.toasts.showNotice(app.t("seatLost"));
      this.closeLobby();
      if (this.game?.name !== room.game) this.game = undefined;
    }
    setAddress(roomAddress(room.name));
    app.loadGame(room.game, room.client).then(
      (game) => {
        this.game ??= game;
        this.chat.t = game.t;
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
    const isOpen = !lobby || lobby.phase === "PHASE_OPEN";
    if (!isOpen && lobby.phase !== "PHASE_IN_GAME") {
      this.spawnOnEntry = false;
      this.closeWorld();
      this.lobbyPanel ??= new LobbyPanel(app, game, session, chat);
      if (!this.lobbyPanel.element.isConnected) this.banner.before(this.lobbyPanel.element);
      this.lobbyPanel.update();
      this.applyHandover();
      return;
    }
    if (!spec) return;
    const naming = this.lobbyPanel?.naming;
    this.closeLobby();
    if (!this.play) {
      this.play = new Play(app, game, session, chat, () => {
        this.spawnOnEntry = session.send({ side: {} });
      });
      this.banner.before(this.play.screen.element);
      chat.dock(this.play.screen.element);
      if (this.spawnOnEntry && isOpen) this.play.menu.spawn();
      if (naming) this.play.menu.editName();
      this.spawnOnEntry = false;
      this.applyHandover();
    }
    this.play.menu.mayEndMatch =
      !isOpen && (lobby.hostStarts || lobby.hosted) && lobby.host === session.mirror.welcome?.member;
  }

  private applyHandover(): void {
    const { handover, play } = this;
    if (!handover) return;
    this.handover = undefined;
    this.app.painter.camera.magnification = handover.magnification;
    if (play) play.menu.choseToWatch = handover.spectating && this.session.mirror.welcome?.resumed === true;
    if (handover.draft !== undefined) this.chat.edit(handover.draft);
  }

  private closeLobby(): void {
    this.lobbyPanel?.close();
    this.lobbyPanel = undefined;
  }

  private closeWorld(): void {
    this.play?.close();
    this.play = undefined;
  }
}

function outageKey(cause: Problem | undefined): string {
  if (cause?.reason !== "REASON_SHUTDOWN") return "reconnecting";
  return cause.resumable ? "serverRestarting" : "serverStopped";
}
