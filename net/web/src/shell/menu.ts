import type { Status } from "../game.ts";
import { figureTiles } from "../hud/figures.ts";
import { firstRunHints, keyHints } from "../hud/hints.ts";
import { nameOf } from "../hud/leaderboard.ts";
import type { Controls } from "../input/controls.ts";
import { Action, type Session } from "../netcode/index.ts";
import { type App, type LoadedGame, roomTitle } from "./app.ts";
import { button, el } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { openOptions } from "./options.ts";
import { openParty } from "./party.ts";
import { roomProfileFields } from "./profile.ts";
import { openRoomDialog } from "./room-dialog.ts";
import type { GameScreen } from "./screen.ts";
import { WatchBar } from "./watch-bar.ts";

/** How long the menu stays away for the server to answer a request to spawn or to watch. */
const ANSWER_MS = 3000;

/** What the menu's buttons do outside it. */
export interface MenuActions {
  saveReplay(): void;
  chat(): void;
  /** Asks for a seat, for a spectator who has none. */
  takeSeat(): void;
}

/** The card over a world: the way in, the death screen and the menu. It has the spectator's bar too. */
export class PlayMenu {
  readonly elements: HTMLElement[];
  /** Set while the viewer may end the match. */
  mayEndMatch = false;
  private readonly card = el("div.centre.dim", { hidden: true, onanimationend: () => this.focus() });
  private readonly bar: WatchBar;
  /** In a game with matches of its own, the game decides when a player spawns. */
  private readonly inMatch: boolean;
  /** Set while the pointer moves the camera. */
  roaming = false;
  private life: Status["life"] | undefined;
  /** The player opened the menu. */
  private opened = false;
  private askedAtMs = -Infinity;
  private spawnPending = false;
  /** A newcomer is shown the leader too, but from behind the card until they choose. */
  choseToWatch = false;

  constructor(
    private readonly app: App,
    private readonly game: LoadedGame,
    private readonly session: Session,
    private readonly screen: GameScreen,
    private readonly controls: Controls,
    private readonly actions: MenuActions,
  ) {
    this.bar = new WatchBar(
      app,
      session.mirror,
      this.watch,
      game.minimap === false ? undefined : () => this.ask(Action.roam, 0),
    );
    this.elements = [firstRunHints(app, game, controls, screen), this.bar.element, this.card];
    this.inMatch = session.mirror.lobby?.respawns === false;
    screen.onStatus.add((status) => this.onStatus(status));
  }

  toggle(): void {
    this.opened = !this.opened;
    this.update();
  }

  /** Opens the menu on the name, for someone who was typing theirs as the match began. */
  editName(): void {
    if (!this.opened) this.toggle();
    this.card.style.animation = "none"; // A field cannot have the focus while it fades in.
    const field = this.card.querySelector("input");
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  }

  spawn(): void {
    if (this.screen.seatless) return;
    this.session.send({ profile: this.app.profile });
    this.ask(Action.spawn, 0);
  }

  private readonly watch = (player: number): void => this.ask(Action.spectate, player);

  private ask(action: number, arg: number): void {
    if (!this.session.press(action, arg)) return;
    this.askedAtMs = performance.now();
    this.choseToWatch = action !== Action.spawn;
    this.roaming = action === Action.roam;
    this.spawnPending = action === Action.spawn;
    this.opened = false;
    this.update();
  }

  private onStatus({ life, watched = 0, delay }: Status): void {
    const { app } = this;
    if (life !== this.life) {
      const died = this.life === "alive" && life === "dead";
      this.life = life;
      if (life === "alive" || life === "spawning") {
        this.askedAtMs = -Infinity;
        this.spawnPending = this.roaming = false;
      }
      if (died && !this.inMatch && app.preferences.flag("autoRespawn")) this.spawn();
      this.screen.watch = life === "alive" ? undefined : this.watch;
      if (!this.card.querySelector("input:focus")) this.card.hidden = true; // So that it is built again.
    }
    // The server holds a request to spawn until a pause ends, so the wait for its answer starts only then.
    const held = this.session.mirror.paused && this.spawnPending;
    if (held) this.askedAtMs = performance.now();
    this.update();

    this.bar.element.hidden = !this.card.hidden || !(held || life === "spectating" || life === "spawning");
    if (held) this.bar.say(app.t("spawnAfterPause"));
    else if (life === "spawning") this.bar.say(delay ?? app.t("spawning"));
    else if (life === "spectating") this.bar.show(watched, this.roaming, this.wayIn());
  }

  /** Returns what lets a spectator play, or says when they will. */
  private wayIn(): HTMLElement | false {
    const { t } = this.app;
    const { lobby, welcome } = this.session.mirror;
    if (!this.screen.seatless) return !this.inMatch && button("primary", () => this.spawn(), t("play"));
    if (lobby?.members.some(({ id, waiting }) => waiting && id === welcome?.member))
      return el("small", {}, t("youPlayNext"));
    return !lobby?.teamsLocked && button("primary", this.actions.takeSeat, t("play"));
  }

  private update(): void {
    const out = this.life === "dead" || (this.life === "spectating" && !this.choseToWatch);
    const idle = out && !this.inMatch && !this.screen.seatless && performance.now() - this.askedAtMs > ANSWER_MS;
    if (idle) this.spawnPending = false;
    const open = this.opened || idle;
    if (open === !this.card.hidden) return;
    this.card.hidden = !open;
    this.card.replaceChildren(...(open ? [this.build()] : []));
    this.focus();
  }

  /** This does nothing until the card has appeared, so a key that is hammered at death does not dismiss it. */
  private focus(): void {
    if (this.card.contains(document.activeElement) || document.querySelector("dialog, .chat:focus-within")) return;
    this.card.querySelector<HTMLElement>(".primary")?.focus({ preventScroll: true });
  }

  private build(): HTMLElement {
    const { app, game, session } = this;
    const { mirror } = session;
    const { t } = app;
    const status = this.screen.status;
    const mayEnter = !this.inMatch && !this.screen.seatless && (this.life === "dead" || this.life === "spectating");
    const ended = mayEnter && status?.life === "dead" && status.figures.length > 0;
    const room = mirror.welcome ? roomTitle(mirror.welcome.room, game) : "";
    const onsubmit = (event: Event) => {
      event.preventDefault();
      if (mayEnter) this.spawn();
      else this.toggle();
    };
    const subtitle = ended && status.killer ? t("killedBy", { name: nameOf(app, mirror, status.killer) }) : room;
    return el(
      `form.panel.card.${ended ? "death" : "menu"}`,
      { onsubmit },
      el("h2", {}, ended ? t("gameOver") : game.t("title")),
      iconButton("chat", t("key.chat"), this.actions.chat),
      subtitle !== game.t("title") && el("p", {}, subtitle),
      ended && el("div.summary", {}, ...figureTiles(app, game, status.figures)),
      roomProfileFields(app, game, session),
      el("button.primary", {}, t(ended ? "playAgain" : mayEnter ? "play" : "resume")),
      el(
        "div.actions",
        {},
        mayEnter && button("", () => this.watch(0), t("spectate")),
        this.mayEndMatch && button("", () => session.send({ end: {} }), t("endMatch")),
        mirror.lobby?.hosted
          ? button("", () => openRoomDialog(app, game, session), t("room"))
          : mirror.settings.PARTY_SIZE !== 0 && button("", () => openParty(app, session), t("party")),
        button("", () => openOptions(app, [game], mirror), t("options")),
        button("", () => app.routes.home(), t("leave")),
        (ended || !mayEnter) && button("quiet", this.actions.saveReplay, t("key.saveReplay")),
      ),
      !ended && el("div.hints", {}, ...keyHints(game, this.controls)),
    );
  }
}
