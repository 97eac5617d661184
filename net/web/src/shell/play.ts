import type { ChatBox } from "../chat/box.ts";
import type { Key } from "../game.ts";
import { Bindings, keyLabel } from "../input/bindings.ts";
import { Controls } from "../input/controls.ts";
import { touchControls } from "../input/touch.ts";
import { clamp, type Session } from "../netcode/index.ts";
import { recordReplays } from "../replay/save.ts";
import { SOUNDS } from "../sound/sounds.ts";
import type { App, LoadedGame } from "./app.ts";
import { iconButton } from "./icons.ts";
import { PlayMenu } from "./menu.ts";
import { openRoomDialog } from "./room-dialog.ts";
import { GameScreen } from "./screen.ts";

/** Within this part of the way from the middle of the screen to its edge, a roaming camera stays still. */
const ROAM_DEAD_ZONE = 0.2;

/** A live world: the screen, with the controls, the menu and the chat that make it playable. */
export class Play {
  readonly screen: GameScreen;
  readonly menu: PlayMenu;
  /** What each of the shared keys does. */
  readonly sharedKeys: Record<string, () => void>;
  private readonly closing = new AbortController();

  constructor(app: App, game: LoadedGame, session: Session, chat: ChatBox, takeSeat: () => void) {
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
      mute() {
        preferences.set("mute", !preferences.flag("mute"));
        app.toast(t(preferences.flag("mute") ? "soundOff" : "soundOn"));
      },
    };

    const { camera } = app.painter;
    const press = (name: string, { action, arg, sound }: Key) => {
      screen.capture?.(); // A press goes out at once, and must carry the pointer as it is now.
      const sent =
        action !== undefined && session.press(action, typeof arg === "function" ? arg(session.mirror.settings) : arg);
      if (sent && sound && screen.status?.life === "alive") app.speaker.play(sound);
      this.sharedKeys[name]?.();
    };
    const guard = (name: string) => {
      const [code = ""] = controls.bindings.codes(name);
      app.toast(t("holdKey", { key: keyLabel(code, t), action: game.t(`key.${name}`) }));
    };
    const controls: Controls = new Controls(new Bindings(preferences, game), camera, session.mirror, { press, guard });
    controls.listen(screen.surface, signal);
    screen.surface.onpointerdown = ({ clientX, clientY }) =>
      screen.view.tap?.(camera.worldX(clientX), camera.worldY(clientY));
    screen.capture = () => {
      const input = session.controls;
      if (this.menu.roaming) {
        Object.assign(input, { held: 0, x: lean(controls, controls.offsetX), y: lean(controls, controls.offsetY) });
        return;
      }
      input.held = controls.held;
      input.x = controls.x;
      input.y = controls.y;
      screen.view.aim?.(controls, input);
    };

    this.menu = new PlayMenu(app, game, session, screen, controls, {
      saveReplay: this.sharedKeys.saveReplay,
      chat: this.sharedKeys.chat,
      takeSeat,
    });
    let alive: boolean | undefined;
    screen.onStatus.add(({ life }) => {
      if (alive !== undefined && alive !== (life === "alive")) app.speaker.play(alive ? SOUNDS.death : SOUNDS.spawn);
      alive = life === "alive";
    });
    const onKeyDown = (event: KeyboardEvent) => {
      if (event.key === "Escape" && !document.querySelector("dialog")) this.menu.toggle();
    };
    addEventListener("keydown", onKeyDown, { signal });
    screen.tools.append(
      iconButton("menu", t("menu"), () => this.menu.toggle()),
      iconButton("chat", t("key.chat"), this.sharedKeys.chat),
    );
    if (session.mirror.lobby?.hosted)
      screen.tools.append(iconButton("people", t("room"), () => openRoomDialog(app, game, session)));
    screen.element.append(touchControls(game, controls, screen), ...this.menu.elements);
  }

  close(): void {
    this.closing.abort();
    this.screen.close();
  }
}

/** Turns the pointer's distance from the middle of the screen into a roaming camera's speed, from -1 to 1. */
function lean({ overWorld }: Controls, offsetPx: number): number {
  const part = (2 * offsetPx) / Math.min(innerWidth, innerHeight);
  return overWorld ? clamp((part - clamp(part, -ROAM_DEAD_ZONE, ROAM_DEAD_ZONE)) / (1 - ROAM_DEAD_ZONE), -1, 1) : 0;
}
