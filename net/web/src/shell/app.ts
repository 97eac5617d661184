import { ModeratorLogin } from "../chat/login.ts";
import type { Painter } from "../draw/painter.ts";
import { THEMES } from "../draw/themes.ts";
import type { Game } from "../game.ts";
import type { Hello, Profile, RoomInfo } from "../netcode/index.ts";
import { Guest } from "../records/guest.ts";
import { Speaker } from "../sound/speaker.ts";
import { catalogues } from "../text/catalogues.ts";
import { chooseLanguage, type Translate, translator } from "../text/translate.ts";
import { Backdrop } from "./backdrop.ts";
import { Bundle } from "./bundle.ts";
import { SLIDERS } from "./options.ts";
import { PartyCode } from "./party-code.ts";
import { Preferences } from "./preferences.ts";
import { Skins } from "./skins.ts";
import { Toasts } from "./toasts.ts";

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
  readonly guest = new Guest(() => localStorage, new URL(".", location.href).pathname);
  readonly party = new PartyCode();
  readonly speaker = new Speaker(() => (this.preferences.flag("mute") ? 0 : this.level("volume") / 100));
  readonly skins = new Skins();
  readonly t = translator(() => this.language, catalogues);
  readonly backdrop = new Backdrop(this);
  readonly toasts = new Toasts(this.t);
  readonly login = new ModeratorLogin();
  readonly bundle = new Bundle();
  page: Page | undefined;

  constructor(
    readonly painter: Painter,
    readonly routes: Routes,
  ) {
    document.body.append(this.toasts.element);
    addEventListener("storage", () => {
      this.preferences.refresh();
      this.applyPreferences();
    });
    this.applyPreferences();
  }

  get language(): string {
    return chooseLanguage([this.preferences.text("language"), ...navigator.languages]);
  }

  get profile(): Profile {
    const { preferences } = this;
    const secondSkin = preferences.text("secondSkin") || undefined;
    return { name: preferences.text("name").trim(), skin: preferences.text("skin"), secondSkin };
  }

  /** Returns the player's choice for one of the sliders. */
  level(name: keyof typeof SLIDERS): number {
    const { min, max, fallback } = SLIDERS[name];
    return Math.max(min, Math.min(this.preferences.number(name, fallback), max));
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
    this.toasts.element.before(this.page.element);
  }

  /** Starts a frame that fills the window. */
  beginFrame(): void {
    this.painter.begin(innerWidth, innerHeight, this.preferences.flag("lowResolution") ? 0.6 : 1);
  }

  toast(text: string): void {
    this.toasts.show(text);
  }

  async copyLink(url: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(url);
      this.toast(this.t("linkCopied"));
    } catch {
      // Browsers lend the clipboard only to pages on HTTPS or localhost.
      prompt(this.t("copyLink"), url);
    }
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

/** Returns one of a game's messages, if it or the shared client has it. */
export function optionalText(game: LoadedGame, key: string): string | undefined {
  const text = game.t(key);
  return text === key ? undefined : text;
}

export function modeTitle(game: LoadedGame, mode: string): string {
  return optionalText(game, `mode.${mode}`) ?? mode;
}

/** Names a room for players: by its title, or else by its game or mode if it is named after that, and its number. */
export function roomTitle(room: RoomInfo, game: LoadedGame | undefined): string {
  const [name] = room.name.split("@");
  const [original, copy = ""] = name.split("~");
  if (room.title && room.title !== name && room.title !== original) return room.title;
  const number = /^\d+$/.test(copy) ? ` ${copy}` : "";
  if (game && original === room.game) return game.t("title") + number;
  const namedAfterMode = game && optionalText(game, `mode.${original.replace(`${room.game}-`, "")}`);
  return (namedAfterMode ? modeTitle(game, room.mode) : original) + number;
}
