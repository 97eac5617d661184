import type { App, LoadedGame, Page } from "../shell/app.ts";
import { askFirst } from "../shell/dialog.ts";
import { el } from "../shell/dom.ts";
import { iconButton } from "../shell/icons.ts";
import { setAddress } from "../shell/routes.ts";
import { GameScreen } from "../shell/screen.ts";
import { type Translate, translator } from "../text/translate.ts";
import { ReplayBar } from "./bar.ts";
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
    const playing = document.querySelector('.room:not(.replay) .screen[data-life="alive"]');
    if (!game) app.toast(t("noGame"));
    else if (!playing || (await askFirst(app.t, app.t("replayQuestion"), app.t("openReplay")))) {
      app.show(() => new ReplayPage(app, t, game, playback));
    }
  } catch (error) {
    app.toast(t(error instanceof ReplayError ? error.fault : "unreadable"));
  }
}

/** A replay on the game's own screen, with a bar to pause, seek and change its speed. */
class ReplayPage implements Page {
  readonly element: HTMLElement;
  private readonly screen: GameScreen;
  private readonly bar: ReplayBar;

  constructor(
    private readonly app: App,
    t: Translate,
    game: LoadedGame,
    playback: Playback,
  ) {
    setAddress("#replay");
    const close = iconButton("close", t("close"), () => app.routes.home());
    this.bar = new ReplayBar(t, app.language, playback, SPEEDS, SKIP_MS, close);
    this.screen = new GameScreen(app, game, playback);
    this.screen.onDrawn.add(() => this.bar.update());
    this.element = el("main.room.replay", {}, this.screen.element, this.bar.element);
    addEventListener("keydown", this.onKeyDown);
  }

  close(): void {
    removeEventListener("keydown", this.onKeyDown);
    this.screen.close();
  }

  private readonly onKeyDown = (event: KeyboardEvent): void => {
    if (event.code === "Escape" && !(event.target instanceof HTMLSelectElement)) this.app.routes.home();
    else this.bar.onKeyDown(event);
  };
}
