import type { App, LoadedGame, Page } from "../shell/app.ts";
import { button, el } from "../shell/dom.ts";
import { iconButton } from "../shell/icons.ts";
import { setAddress } from "../shell/routes.ts";
import { GameScreen } from "../shell/screen.ts";
import { formatDuration, type Translate, translator } from "../text/translate.ts";
import { MAX_FILE_BYTES, ReplayError, unpack } from "./file.ts";
import { catalogues } from "./messages.ts";
import { Playback } from "./playback.ts";

const SPEEDS = [0.25, 0.5, 1, 2, 4];
const SKIP_MS = 2000;

/** Plays any replay that is dropped on the page. */
export function acceptReplays(app: App): void {
  addEventListener("dragover", (event) => event.dataTransfer?.types.includes("Files") && event.preventDefault());
  addEventListener("drop", (event) => {
    const file = event.dataTransfer?.files[0];
    if (!file) return;
    event.preventDefault();
    void openReplay(app, file);
  });
}

/** Asks for a replay with the system's dialog, for devices where nothing can be dropped. */
export function chooseReplay(app: App): void {
  const chooser = el("input", { type: "file", accept: ".gif" });
  chooser.onchange = () => chooser.files?.[0] && openReplay(app, chooser.files[0]);
  chooser.click();
}

/** A file that is no replay changes nothing, and a toast says why. */
async function openReplay(app: App, file: File): Promise<void> {
  const t = translator(() => app.language, catalogues);
  try {
    if (file.size > MAX_FILE_BYTES) throw new ReplayError("tooBig");
    const playback = new Playback(unpack(new Uint8Array(await file.arrayBuffer())));
    // A file is anyone's work, so it may name a game but never the address of its code.
    const game = await app.loadGame(playback.game, `games/${playback.game}/game.js`).catch(() => undefined);
    if (game) app.show(() => new ReplayPage(app, t, game, playback));
    else app.toast(t("noGame"));
  } catch (error) {
    app.toast(t(error instanceof ReplayError ? error.fault : "unreadable"));
  }
}

/** A replay on the game's own screen, with a bar to pause, seek and change its speed. */
class ReplayPage implements Page {
  readonly element: HTMLElement;
  private readonly screen: GameScreen;

  constructor(
    private readonly app: App,
    t: Translate,
    game: LoadedGame,
    private readonly playback: Playback,
  ) {
    setAddress("#replay");
    const toggle = button("replay-toggle", () => playback.toggle());
    const time = el("span.replay-time");
    const slider = el("input", { type: "range", max: String(playback.durationMs), ariaLabel: t("position") });
    slider.oninput = () => playback.seek(slider.valueAsNumber);
    const options = SPEEDS.map((speed) => el("option", { value: String(speed), selected: speed === 1 }, `${speed}×`));
    const speeds = el("select", { ariaLabel: t("speed") }, ...options);
    speeds.onchange = () => {
      playback.speed = Number(speeds.value);
    };
    const close = iconButton("close", t("close"), () => app.routes.home());
    const bar = el(
      "div.plate.replay-bar",
      { role: "group", ariaLabel: t("replay") },
      toggle,
      slider,
      time,
      speeds,
      close,
    );

    this.screen = new GameScreen(app, game, playback);
    this.screen.onDrawn.add(() => {
      slider.valueAsNumber = playback.positionMs;
      setText(toggle, t(playback.paused ? "play" : "pause"));
      setText(time, `${formatDuration(playback.positionMs)} / ${formatDuration(playback.durationMs)}`);
    });
    this.element = el("main.room.replay", {}, this.screen.element, bar);
    addEventListener("keydown", this.onKeyDown);
  }

  close(): void {
    removeEventListener("keydown", this.onKeyDown);
    this.screen.close();
  }

  private readonly onKeyDown = (event: KeyboardEvent): void => {
    const { playback } = this;
    if (event.target instanceof HTMLSelectElement) return;
    if (event.code === "Space" && !(event.target instanceof HTMLButtonElement)) playback.toggle();
    else if (event.code === "ArrowLeft") playback.seek(playback.positionMs - SKIP_MS);
    else if (event.code === "ArrowRight") playback.seek(playback.positionMs + SKIP_MS);
    else if (event.code === "Escape") this.app.routes.home();
    else return;
    event.preventDefault();
  };
}

function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
