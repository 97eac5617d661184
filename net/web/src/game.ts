// What a game's client implements. Its game.js has a Game as its default export, and the shared client does the
// rest: menus, lobbies, keys, touch, chat, boards and the connection.

import type { Frame, Mirror, Painter, Particles } from "./api.ts";
import type { Color } from "./draw/color.ts";
import type { Picture } from "./draw/picture.ts";
import type { Player } from "./netcode/control.gen.ts";
import type { Rules } from "./netcode/rules.ts";
import type { Sound } from "./sound/sound.ts";
import type { Catalogues, Translate } from "./text/translate.ts";

export interface Game {
  /**
   * The game's words by language. English is required, and fills any gap. The shared client looks for "title",
   * "tagline", "key.NAME" for each key, "option.NAME" for each option, and these if they are there:
   * "mode.NAME", "setting.NAME", "hint.mouse", "hint.touch", and the English text of each of the game's notices.
   */
  catalogues: Catalogues;
  /** The game's controls by name, in the order in which they are listed. Players can rebind them. */
  keys: Record<string, Key>;
  /** On a touch screen a stick moves the pointer. With this, the left half of the screen holds these keys instead. */
  stick?: { up: string; down?: string; left: string; right: string };
  /** A key that the stick which moves the pointer holds at its full lean, so that one thumb can aim and fire. */
  aimStick?: string;
  /** Switches that players find in the options, with their defaults. */
  options?: Record<string, boolean>;
  /** Whether players choose one of the server's skins. */
  skins?: boolean;
  /** Whether they choose a second one too, in a room with these settings. */
  secondSkin?(settings: Mirror["settings"]): boolean;
  /** False leaves out the minimap, as where the whole map is on the screen. */
  minimap?: boolean;
  /** The picture on the game's card on the front page, of aspect 2, over a dark ground. */
  cover?: Picture;
  /** Called for each world: on joining, at the start of each match, and for a replay. */
  start(context: GameContext): View;
}

export interface Key {
  /** The defaults, as KeyboardEvent.code, or "Mouse0" to "Mouse4". */
  codes: string[];
  /** The bits that it sets in an input's held while it is down. */
  held?: number;
  /** The action that a press sends, and its argument. */
  action?: number;
  arg?: number | ((settings: Mirror["settings"]) => number);
  /** Played at each press. */
  sound?: Sound;
  /** While this is true, the key must be held for a moment, since a slip would cost too much. */
  guarded?(settings: Mirror["settings"], mirror: Mirror): boolean;
  /** Gives it a button on a touch screen. The first is the biggest. */
  touch?: boolean;
  /** Hides and disables it while the room's settings, or the player's state, leave no use for it. */
  when?(settings: Mirror["settings"], mirror: Mirror): boolean;
}

/** What the shared client gives a game for one world. */
export interface GameContext {
  /** The room as the client knows it: its settings, spec and players, and the viewer's own state. */
  readonly mirror: Mirror;
  readonly painter: Painter;
  /** Drawn over the world after each frame. */
  readonly particles: Particles;
  /** Looks a message up in the game's catalogues, and then in the shared ones. */
  readonly t: Translate;
  /** The player's current choice for one of the game's options. */
  option(name: string): boolean;
  /** Returns the name to draw on a player, which marks an agent as one. */
  label(player: Player): string;
  /** Returns the colour of a player's team or, without teams, their own. */
  colorOf(player: number): Color;
  /** Plays a sound at the player's volume. With a place in the world it comes from there, and fades off the screen. */
  sound(sound: Sound, x?: number, y?: number): void;
  /** Returns a skin's picture once it has loaded. */
  skin(name: string): Picture | undefined;
  /** Sends one of the game's actions, as a key would. During `start`, and in a replay, it does nothing. */
  press(action: number, arg: number): void;
  /**
   * Sends a reliable message to the game on the server. The type has 1 to 32 ASCII letters, digits or any of "_-.:",
   * and the data is at most 1 KiB as JSON. Anything else throws a RangeError. It returns false, and sends nothing, in a
   * replay, while the connection is down, and beyond 28 messages a second after a burst of 100.
   */
  send(type: string, data?: unknown): boolean;
  /** What the player asked for with ?team= and ?option.NAME= in the page's address. It is empty in a replay. */
  readonly request: { readonly team: string; readonly options: Readonly<Record<string, string>> };
  /** Shows a line of plain text for a few seconds. */
  toast(text: string): void;
}

/** One world of a game, on the screen. */
export interface View {
  /** How the netcode predicts and blends this game. */
  rules: Rules;
  /** Sets an input's x and y from the pointer, before each frame. Without it they are the pointer's place in the world. */
  aim?(pointer: Pointer, input: { x: number; y: number }): void;
  /** Hears of a click or a tap on the world, in world units. */
  tap?(x: number, y: number): void;
  /** Places painter.camera, and then draws the world. */
  draw(frame: Frame, dtMs: number, nowMs: number): void;
  /** Says how the viewer is doing. It is asked after each state. */
  status(): Status;
  /** Hears of the game's own events that happen in view, such as a hit. */
  effect?(kind: number, player: number, other: number, x: number, y: number, value: number): void;
  /** Gets the game's reliable messages from the server in order, with the data parsed. None is missed while loading. */
  // biome-ignore lint/suspicious/noExplicitAny: only the game knows the shape of its data, as with JSON.parse.
  message?(type: string, data: any): void;
  /**
   * Called when the seat is back after a dropped connection or a restart. Messages that were under way are lost, and
   * after a restart the room's clock starts afresh and the world may be a little older.
   */
  resumed?(): void;
  /** A player's colour on the boards and in the chat, where it is not the one that the game was given. */
  playerColor?(player: number): Color;
  /** Adds to the minimap, under the players' dots. The pen is in world units. */
  drawMinimap?(pen: CanvasRenderingContext2D): void;
}

/** The mouse, or where a touch screen's stick points. */
export interface Pointer {
  /** Its place in the world. */
  readonly x: number;
  readonly y: number;
  /** Its direction from the middle of the screen, in radians. It is kept when a stick is let go. */
  readonly angle: number;
}

export interface Status {
  /** In an open world, "dead" shows the death screen, from which the shared client spawns or spectates. */
  life: "alive" | "dead" | "spawning" | "spectating";
  /** The player whom a spectator follows. */
  watched?: number;
  /** Shown during play or, when dead, as the last life's statistics. */
  figures: Figure[];
  /** The player who ended the last life. */
  killer?: number;
  /** Tells one who is spawning why it takes long. It is already translated. */
  delay?: string;
  /** News of the round, at the top of the screen. */
  banner?: Banner;
  /** Shown above the leaderboard's players. */
  teams?: Team[];
}

/** Its texts are already translated. */
export interface Banner {
  title: string;
  detail?: string;
  /** Makes it big, as for a countdown or a winner. */
  loud?: boolean;
}

export interface Team {
  name: string;
  color: Color;
  /** From 0 to 1. */
  share: number;
  own: boolean;
}

export interface Figure {
  /** A key in the catalogues. */
  label: string;
  /** A number is rounded, and written in the player's language. */
  value: number | string;
  /** Adds a bar, filled from 0 to 1, as for health. */
  fill?: number;
}
