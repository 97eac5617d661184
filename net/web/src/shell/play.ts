import type { Key } from "../game.ts";
import type { ChatBox } from "../hud/chat.ts";
import { Bindings } from "../input/bindings.ts";
import { Controls } from "../input/controls.ts";
import { touchControls } from "../input/touch.ts";
import type { Session } from "../netcode/index.ts";
import { recordReplays } from "../replay/save.ts";
import type { App, LoadedGame } from "./app.ts";
import { iconButton } from "./icons.ts";
import { PlayMenu } from "./menu.ts";
import { GameScreen } from "./screen.ts";

/** A live world: the screen, with the controls, the menu and the chat that make it playable. */
export class Play {
  readonly screen: GameScreen;
  readonly menu: PlayMenu;
  /** What each of the shared keys does. */
  readonly sharedKeys: Record<string, () => void>;
  private readonly closing = new AbortController();

  constructor(app: App, game: LoadedGame, session: Session, chat: ChatBox) {
    const { preferences, t } = app;
    const { signal } = this.closing;
    const screen = new GameScreen(app, game, session);
    this.screen = screen;
    screen.press = (action, arg) => session.press(action, arg);
    chat.colorOf = screen.playerColor;
    this.sharedKeys = {
      chat() {
        preferences.set("showChat", true);
        screen.element.classList.remove("no-chat");
        chat.focus();
      },
      saveReplay: recordReplays(app, session.mirror, screen, signal),
      overlay: () => preferences.set("overlay", !preferences.flag("overlay")),
    };

    const onPress = (name: string, key: Key) => {
      session.controls.held = controls.held;
      if (key.action !== undefined) session.press(key.action, key.arg);
      this.sharedKeys[name]?.();
    };
    const controls = new Controls(new Bindings(preferences, game), app.painter.camera, session.mirror, onPress);
    controls.listen(screen.surface, signal);
    screen.capture = () => {
      const input = session.controls;
      input.held = controls.held;
      input.x = controls.x;
      input.y = controls.y;
      screen.view.aim?.(controls, input);
    };

    this.menu = new PlayMenu(app, game, session, screen, controls, this.sharedKeys.saveReplay);
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !document.querySelector("dialog")) this.menu.toggle();
    };
    addEventListener("keydown", onKeyDown, { signal });
    screen.tools.append(
      iconButton("menu", t("menu"), () => this.menu.toggle()),
      iconButton("chat", t("key.chat"), this.sharedKeys.chat),
    );
    screen.element.append(touchControls(game, controls, screen), ...this.menu.elements);
  }

  close(): void {
    this.closing.abort();
    this.screen.close();
  }
}
