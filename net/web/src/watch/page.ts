import type { ServerMessage } from "../netcode/control.gen.ts";
import { ReplayBar } from "../replay/bar.ts";
import { catalogues as barCatalogues } from "../replay/messages.ts";
import type { App, LoadedGame, Page } from "../shell/app.ts";
import { button, el, refill, usesTouch } from "../shell/dom.ts";
import { notice } from "../shell/notice.ts";
import { GameScreen } from "../shell/screen.ts";
import { catalogues as sharedCatalogues } from "../text/catalogues.ts";
import { type Translate, translator } from "../text/translate.ts";
import { Director } from "./director.ts";
import { Feed } from "./feed.ts";
import { catalogues } from "./messages.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4, 8, 16];
const SKIP_MS = 5000;
const ROAM = "roam";

/** Whether this page was served by "morula replay --watch". */
export function isWatching(): boolean {
  return document.documentElement.hasAttribute("data-watch");
}

/** An input log on its game's own screen, with a bar to move through it and to choose what the camera follows. */
export class WatchPage implements Page {
  readonly element = el("main.room.replay.watch");
  private readonly t: Translate;
  private readonly feed = new Feed((reason) => this.fail(reason));
  private readonly targets: HTMLSelectElement;
  private readonly note = el("div.plate.watch-note", { role: "status", hidden: true });
  private readonly closing = new AbortController();
  private screen: GameScreen | undefined;
  private loading = false;
  private rosterChanged = true;

  constructor(private readonly app: App) {
    this.t = translator(() => app.language, catalogues, barCatalogues, sharedCatalogues);
    this.targets = el("select.watch-target", { ariaLabel: this.t("camera") });
    this.feed.mirror.onMessage.add((message) => this.onMessage(message));
  }

  close(): void {
    this.closing.abort();
    this.feed.close();
    this.screen?.close();
    this.screen = undefined;
  }

  private onMessage({ welcome, roster }: ServerMessage): void {
    for (const player of roster?.players ?? []) {
      player.name = this.t(player.bot ? "bot" : "player", { id: String(player.id) });
    }
    this.rosterChanged ||= roster !== undefined;
    if (!welcome || this.loading) return;
    this.loading = true;
    document.title = `${welcome.room.name} · ${this.t("replay")}`;
    this.app.loadGame(welcome.room.game, welcome.room.client).then(
      (game) => this.closing.signal.aborted || this.start(game),
      () => this.fail(this.t("noGame")),
    );
  }

  private start(game: LoadedGame): void {
    const { app, feed, targets } = this;
    const screen = new GameScreen(app, game, feed);
    const director = new Director(app.painter.camera, feed, screen.surface);
    const bar = new ReplayBar(this.t, app.language, feed, SPEEDS, SKIP_MS, targets);
    this.screen = screen;
    feed.onJump = () => app.painter.camera.reset();
    targets.onchange = () => (targets.value === ROAM ? director.roam() : director.follow(Number(targets.value)));
    screen.watch = (player) => director.follow(player);
    screen.capture = () => director.update(performance.now());
    screen.onDrawn.add(() => {
      bar.update();
      this.updateTargets(director.target);
      this.updateNote();
    });
    const onKey = (event: KeyboardEvent) => {
      director.onKey(event);
      if (event.type === "keydown") bar.onKeyDown(event);
    };
    addEventListener("keydown", onKey, { signal: this.closing.signal });
    addEventListener("keyup", onKey, { signal: this.closing.signal });
    this.element.append(screen.element, this.note, bar.element);
    app.toast(this.t(usesTouch() ? "hintTouch" : "hint"));
  }

  private updateTargets(target: number | undefined): void {
    const { t, targets } = this;
    const { players } = this.feed.mirror;
    // The server shows the leader in place of a player who is not in the world at this time.
    const value = target === undefined ? ROAM : String(players.has(target) ? target : 0);
    if (this.rosterChanged) {
      this.rosterChanged = false;
      const sorted = [...players.values()].sort((a, b) => Number(a.bot) - Number(b.bot) || a.id - b.id);
      const options = sorted.map(({ id, name }) => el("option", { value: String(id) }, name));
      refill(targets, el("option", { value: "0" }, t("leader")), el("option", { value: ROAM }, t("roam")), ...options);
    }
    if (targets.value !== value) targets.value = value;
    this.element.classList.toggle("roaming", target === undefined);
  }

  private updateNote(): void {
    const { feed, note, t } = this;
    const stopped = feed.ended && feed.stopped;
    note.hidden = !feed.seeking && !stopped;
    note.classList.toggle("seeking", feed.seeking);
    if (!note.hidden) refill(note, feed.seeking ? t("seeking") : t("stopped"));
  }

  private fail(reason: string | undefined): void {
    const { t } = this;
    this.close();
    const reload = button("primary", () => location.reload(), t("reload"));
    this.element.replaceChildren(notice(t("ended.title"), reason ?? t("ended.text"), reload));
  }
}
