import type { Painter } from "../draw/painter.ts";
import { THEMES } from "../draw/themes.ts";
import type { Game } from "../game.ts";
import type { Hello, Profile, RoomInfo } from "../netcode/index.ts";
import { Guest } from "../records/guest.ts";
import { catalogues } from "../text/catalogues.ts";
import { chooseLanguage, type Translate, translator } from "../text/translate.ts";
import { Backdrop } from "./backdrop.ts";
import { el } from "./dom.ts";
import { Preferences } from "./preferences.ts";
import { Skins } from "./skins.ts";

const TOAST_MS = 4000;
const MOST_TOASTS = 3;

/** What fills the window. One is open at a time. */
export interface Page {
  readonly element: HTMLElement;
  close?(): void;
}

/** A game's client, once it has loaded. */
export interface LoadedGame extends Game {
  name: string;
  /** Looks in the game's catalogues and then in the shared ones. */
  t: Translate;
}

/** Where the pages can send a player. */
export interface Routes {
  home(): void;
  /** With spawn, the player enters an open world without being asked again. */
  join(hello: Hello, spawn?: boolean): void;
}

/** What every page shares. */
export class App {
  readonly preferences = new Preferences(() => localStorage);
  readonly guest = new Guest(() => localStorage);
  readonly skins = new Skins();
  readonly t = translator(() => this.language, catalogues);
  readonly backdrop = new Backdrop(this);
  page: Page | undefined;
  private readonly toasts = el("div.toasts", { role: "status" });

  constructor(
    readonly painter: Painter,
    readonly routes: Routes,
  ) {
    document.body.append(this.toasts);
    this.applyPreferences();
  }

  get language(): string {
    return chooseLanguage([this.preferences.text("language"), ...navigator.languages]);
  }

  get profile(): Profile {
    return { name: this.preferences.text("name").trim(), skin: this.preferences.text("skin") };
  }

  get theme(): keyof typeof THEMES {
    const name = this.preferences.text("theme");
    return Object.hasOwn(THEMES, name) ? (name as keyof typeof THEMES) : "midnight";
  }

  applyPreferences(): void {
    document.documentElement.lang = this.language;
    document.documentElement.classList.toggle("light", !THEMES[this.theme].dark);
    this.painter.theme = THEMES[this.theme];
  }

  /** Closes the open page, and only then makes the next, since both may want the canvas. */
  show(open: () => Page): void {
    this.page?.close?.();
    this.page?.element.remove();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    this.backdrop.start();
    this.page = open();
    this.toasts.before(this.page.element);
  }

  /** Starts a frame that fills the window. */
  beginFrame(): void {
    this.painter.begin(innerWidth, innerHeight, this.preferences.flag("lowResolution") ? 0.6 : 1);
  }

  toast(text: string): void {
    const toast = this.toasts.appendChild(el("div.toast", {}, text));
    if (this.toasts.childElementCount > MOST_TOASTS) this.toasts.firstChild?.remove();
    setTimeout(() => toast.remove(), TOAST_MS);
  }

  /** Loads a game's module from the address that the server gave. The browser keeps it. */
  async loadGame(name: string, client: string): Promise<LoadedGame> {
    const game: Game = (await import(new URL(client, location.href).href)).default;
    return { ...game, name, t: translator(() => this.language, game.catalogues, catalogues) };
  }

  formatNumber(value: number): string {
    return Math.round(value).toLocaleString(this.language);
  }
}

/** Names a room for players: by its title, or else by its mode if it is named after that. */
export function roomTitle(room: RoomInfo, game: LoadedGame | undefined): string {
  const title = room.title || room.name;
  if (!game) return title;
  if (title === room.game) return game.t("title");
  const key = `mode.${room.mode}`;
  const namedAfterMode = title === room.mode || title === `${room.game}-${room.mode}`;
  return namedAfterMode && key in game.catalogues.en ? game.t(key) : title;
}
