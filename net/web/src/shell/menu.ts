import type { Status } from "../game.ts";
import { figureTiles } from "../hud/figures.ts";
import { keyHints, primer } from "../hud/hints.ts";
import { nameOf } from "../hud/leaderboard.ts";
import type { Controls } from "../input/controls.ts";
import { Action, type Session } from "../netcode/index.ts";
import { type App, type LoadedGame, roomTitle } from "./app.ts";
import { button, el, refill } from "./dom.ts";
import { iconButton } from "./icons.ts";
import { openOptions } from "./options.ts";
import { profileFields } from "./profile.ts";
import type { GameScreen } from "./screen.ts";

/** How long the menu stays away for the server to answer a request to spawn or to watch. */
const ANSWER_MS = 3000;

/** The card over a world: the way in, the death screen and the pause menu. It has the spectator's bar too. */
export class PlayMenu {
  readonly elements: HTMLElement[];
  /** Set while the viewer may end the match. */
  mayEndMatch = false;
  private readonly card = el("div.centre.dim", { hidden: true, onanimationend: () => this.focus() });
  private readonly bar = el("div.plate.watching", { hidden: true });
  private readonly inMatch: boolean;
  private life: Status["life"] | undefined;
  private paused = false;
  private askedAtMs = -Infinity;
  /** A newcomer is shown the leader too, but from behind the card until they choose. */
  private choseToWatch = false;

  constructor(
    private readonly app: App,
    private readonly game: LoadedGame,
    private readonly session: Session,
    private readonly screen: GameScreen,
    private readonly controls: Controls,
    private readonly saveReplay: () => void,
  ) {
    this.elements = [primer(app, game, controls, screen), this.bar, this.card];
    this.inMatch = session.mirror.lobby !== undefined;
    screen.onStatus.add((status) => this.onStatus(status));
  }

  toggle(): void {
    this.paused = !this.paused;
    this.update();
  }

  spawn(): void {
    this.session.send({ profile: this.app.profile });
    this.ask(Action.spawn, 0);
  }

  private readonly watch = (player: number): void => this.ask(Action.spectate, player);

  private ask(action: number, arg: number): void {
    this.session.press(action, arg);
    this.askedAtMs = performance.now();
    this.choseToWatch = action === Action.spectate;
    this.paused = false;
    this.update();
  }

  private onStatus({ life, watched = 0, delay }: Status): void {
    const { app } = this;
    if (life !== this.life) {
      const died = this.life === "alive" && life === "dead";
      this.life = life;
      if (life === "alive" || life === "spawning") this.askedAtMs = -Infinity;
      if (died && !this.inMatch && app.preferences.flag("autoRespawn")) this.spawn();
      this.screen.watch = life === "alive" ? undefined : this.watch;
      this.card.hidden = true; // So that it is built again.
    }
    this.update();

    this.bar.hidden = !this.card.hidden || (life !== "spectating" && life !== "spawning");
    if (life === "spawning") refill(this.bar, el("span", {}, delay ?? app.t("spawning")));
    if (life !== "spectating") return;
    refill(
      this.bar,
      iconButton("previous", app.t("previousPlayer"), () => this.watchNeighbour(watched, -1)),
      el("span", {}, app.t("watching", { name: nameOf(app, this.session.mirror, watched) })),
      iconButton("next", app.t("nextPlayer"), () => this.watchNeighbour(watched, 1)),
      !this.inMatch && button("primary", () => this.spawn(), app.t("play")),
    );
  }

  private watchNeighbour(watched: number, step: number): void {
    const { count, player } = this.session.mirror.minimap;
    if (count > 0) this.watch(player[(player.subarray(0, count).indexOf(watched) + step + count) % count]);
  }

  private update(): void {
    const out = this.life === "dead" || (this.life === "spectating" && !this.choseToWatch);
    const idle = out && !this.inMatch && performance.now() - this.askedAtMs > ANSWER_MS;
    const open = this.paused || idle;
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
    const mayEnter = !this.inMatch && (this.life === "dead" || this.life === "spectating");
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
      subtitle !== game.t("title") && el("p", {}, subtitle),
      ended && el("div.summary", {}, ...figureTiles(app, game, status.figures)),
      mayEnter && profileFields(app, game.skins === true),
      el("button.primary", {}, t(ended ? "playAgain" : mayEnter ? "play" : "resume")),
      el(
        "div.actions",
        {},
        mayEnter && button("", () => this.watch(0), t("spectate")),
        this.mayEndMatch && button("", () => session.send({ end: {} }), t("endMatch")),
        button("", () => openOptions(app, [game]), t("options")),
        button("", () => app.routes.home(), t("leave")),
        (ended || !mayEnter) && button("quiet", this.saveReplay, t("key.saveReplay")),
      ),
      !ended && el("div.hints", {}, ...keyHints(game, this.controls)),
    );
  }
}
