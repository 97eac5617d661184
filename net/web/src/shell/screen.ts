import { ease } from "../draw/camera.ts";
import { type Color, colorOf } from "../draw/color.ts";
import { Particles } from "../draw/particles.ts";
import { teamOf } from "../draw/teams.ts";
import type { Status, View } from "../game.ts";
import { figureTiles } from "../hud/figures.ts";
import { LeaderboardPanel } from "../hud/leaderboard.ts";
import { MinimapPanel } from "../hud/minimap.ts";
import { Overlay } from "../hud/overlay.ts";
import { clamp, type EffectListener, type Frame, runLoop, type Source } from "../netcode/index.ts";
import type { Sound } from "../sound/sound.ts";
import { formatDuration } from "../text/translate.ts";
import type { App, LoadedGame } from "./app.ts";
import { el, publishHeight, refill } from "./dom.ts";
import { SHARED_OPTIONS } from "./options.ts";

/** The boards and figures are page elements, which are too dear to touch every frame. */
const HUD_MS = 150;
/** After a stall, effects go on from where they were. */
const MAX_FRAME_MS = 250;

/** Shows one world with its boards. It only watches, so a live session and a replay can both feed it. */
export class GameScreen {
  readonly element: HTMLElement;
  /** Lies over the canvas and under everything else, to catch the pointer. */
  readonly surface = el("div.surface");
  /** The row of buttons in the top corner. */
  readonly tools = el("div.tools");
  readonly view: View;
  /** Set for a spectator who has no seat, and so is sent the state of whom they follow as their own. */
  readonly seatless: boolean;
  /** Called before each frame, to read the controls. */
  capture: (() => void) | undefined;
  /** If set, a game's own presses go to it. */
  press: ((action: number, arg: number) => void) | undefined;
  /** If set, a click on the leaderboard calls it. */
  watch: ((player: number) => void) | undefined;
  /** Called right after each frame is drawn, which is the only time that the canvas can be copied. */
  readonly onDrawn = new Set<(canvas: HTMLCanvasElement, nowMs: number) => void>();
  /** The viewer's status as of the last state. */
  status: Status | undefined;
  readonly onStatus = new Set<(status: Status) => void>();

  private readonly particles = new Particles();
  private readonly figures = el("div.plate.figures", { hidden: true });
  private readonly news = el("div.plate.news", { hidden: true });
  private readonly leaderboard: LeaderboardPanel;
  private readonly minimap: MinimapPanel;
  private readonly overlay: Overlay;
  private readonly stopLoop: () => void;
  private readonly stopMeasuring: () => void;
  private lastFrameMs = 0;
  private lastHudMs = 0;
  private drawMs = 0;

  constructor(
    private readonly app: App,
    private readonly game: LoadedGame,
    private readonly source: Source,
  ) {
    const { mirror } = source;
    const { painter, preferences } = app;
    const agentMark = `[${app.t("agent")}]`;
    this.view = game.start({
      mirror: mirror.forGame,
      painter,
      particles: this.particles,
      t: game.t,
      option: (name) => preferences.flag(`${game.name}.${name}`, game.options?.[name]),
      label: ({ name, agent }) => (agent ? `${name} ${agentMark}` : name),
      colorOf: this.sideColor,
      sound: (sound, x, y) => this.playSound(sound, x, y),
      skin: (name) => app.skins.picture(name),
      press: (action, arg) => this.press?.(action, arg),
      send: (type, data) => source.sendGameMessage?.(type, data) ?? false,
      request: { team: source.hello?.team ?? "", options: source.hello?.options ?? {} },
      toast: (text) => app.toast(text),
    });
    this.seatless = source.hello !== undefined && mirror.player === 0;
    mirror.use(this.seatless ? { blendExtra: this.view.rules.blendExtra } : this.view.rules);
    mirror.onState.add(this.readStatus);
    mirror.onEffect.add(this.showEffect);
    mirror.inbox.listen((type, data) => this.view.message?.(type, data));

    this.leaderboard = new LeaderboardPanel(app, mirror, this.playerColor);
    this.minimap = new MinimapPanel(mirror, painter.camera, this.playerColor);
    this.overlay = new Overlay(app, mirror);
    const corner = el("div.corner", {}, el("div.row", {}, this.tools, this.figures), this.overlay.element);
    this.element = el(
      "div.screen",
      {},
      this.surface,
      corner,
      this.leaderboard.element,
      this.minimap.element,
      this.news,
    );

    this.stopMeasuring = publishHeight(this.leaderboard.element, "board-height");
    app.backdrop.stop();
    painter.camera.reset();
    this.stopLoop = runLoop(source, {
      capture: () => this.capture?.(),
      draw: (frame, nowMs) => this.draw(frame, nowMs),
    });
  }

  close(): void {
    this.stopLoop();
    this.stopMeasuring();
    this.source.mirror.onState.delete(this.readStatus);
    this.source.mirror.onEffect.delete(this.showEffect);
    this.source.mirror.inbox.listen(undefined);
    this.element.remove();
    this.app.backdrop.start();
  }

  readonly playerColor = (player: number): Color => this.view.playerColor?.(player) ?? this.sideColor(player);

  private readonly sideColor = (player: number): Color =>
    teamOf(player, this.source.mirror.spec?.teams ?? 0)?.color ?? colorOf(player);

  private playSound(sound: Sound, x?: number, y?: number): void {
    const { camera } = this.app.painter;
    // These are 1 at the screen's edge.
    const across = (2 * ((x ?? camera.x) - camera.x) * camera.zoom) / camera.width;
    const down = (2 * ((y ?? camera.y) - camera.y) * camera.zoom) / camera.height;
    this.app.speaker.play(sound, 1 - 0.7 * Math.hypot(across, down), clamp(0.7 * across, -1, 1));
  }

  private readonly showEffect: EffectListener = (...effect) => this.view.effect?.(...effect);

  private readonly readStatus = (): void => {
    this.status = this.view.status();
    if (this.seatless) this.status = { ...this.status, life: "spectating", watched: this.source.watched };
    for (const listener of this.onStatus) listener(this.status);
  };

  private draw(frame: Frame, nowMs: number): void {
    const { painter } = this.app;
    const dtMs = Math.max(0, Math.min(nowMs - this.lastFrameMs, MAX_FRAME_MS));
    this.lastFrameMs = nowMs;
    const startMs = performance.now();
    this.app.beginFrame();
    if (this.status) {
      this.view.draw(frame, dtMs, nowMs);
      this.particles.draw(painter, dtMs);
    }
    painter.end();
    this.drawMs += (performance.now() - startMs - this.drawMs) * ease(dtMs, 500);
    for (const listener of this.onDrawn) listener(painter.canvas, nowMs);
    if (nowMs - this.lastHudMs < HUD_MS) return;
    this.lastHudMs = nowMs;
    this.updateHud();
  }

  private updateHud(): void {
    const { app, minimap, overlay, status } = this;
    const shown = (option: keyof typeof SHARED_OPTIONS) => app.preferences.flag(option, SHARED_OPTIONS[option]);
    const { mirror, remainingMs, party } = this.source;
    const clock = remainingMs === undefined ? [] : [{ label: "timeLeft", value: formatDuration(remainingMs) }];
    const figures = [...(status && status.life !== "dead" ? status.figures : []), ...clock];
    app.painter.camera.speed = app.level("cameraSpeed") / 100;
    mirror.switches.extraDelayMs = app.level("animationDelay");
    refill(this.figures, ...figureTiles(app, this.game, figures));
    this.figures.hidden = figures.length === 0;
    this.element.dataset.life = status?.life;
    this.element.classList.toggle("no-chat", !shown("showChat"));
    this.leaderboard.update(status?.teams ?? [], this.watch);
    const banner = status?.banner;
    this.news.hidden = !banner;
    this.news.classList.toggle("loud", banner?.loud === true);
    if (banner) refill(this.news, el("b", {}, banner.title), el("span", {}, banner.detail ?? ""));
    minimap.element.hidden = !shown("showMinimap") || this.game.minimap === false;
    if (!minimap.element.hidden) minimap.update(this.view, app.painter.theme, party?.members ?? []);
    overlay.element.hidden = !shown("overlay");
    if (!overlay.element.hidden) overlay.update(this.drawMs);
  }
}
