// Generated from Morula's client. Do not edit.

/** Which part of the world is on the screen. */
export interface Camera {
    /** The world's point at the middle of the screen. */
    x: number;
    y: number;
    /** CSS pixels to a world unit. */
    zoom: number;
    /** How much closer the player has asked to be, with the wheel or a pinch. A game may work it into its zoom. */
    magnification: number;
    /** The screen's size in CSS pixels. */
    width: number;
    height: number;
    /** Moves part of the way to a point, with lagMs as the time constant. Zero goes there at once. */
    follow(x: number, y: number, dtMs: number, lagMs: number): void;
    /** Eases the zoom until a view of these half extents fills the screen, so that nothing beyond it shows. */
    cover(halfWidth: number, halfHeight: number, dtMs: number): void;
    /** Eases the zoom until all of a view of these half extents is on the screen. */
    contain(halfWidth: number, halfHeight: number, dtMs: number): void;
    /** Eases the zoom toward a goal. In a world's first frame it goes there at once. */
    zoomTo(zoom: number, dtMs: number): void;
    /** These turn CSS pixels from the screen's top left corner into world units. */
    worldX(screenX: number): number;
    worldY(screenY: number): number;
}

/** The entities to draw now, with one row each. The arrays may be replaced between frames, so do not keep them. */
export interface Frame {
    /** How many rows there are. */
    count: number;
    /** The rows below this exist. The rest are fading out. */
    living: number;
    /** Stays the same for as long as an entity is in view. Its low 16 bits are the slot, which all viewers share. */
    id: Uint32Array;
    kind: Uint8Array;
    /** A player id, or 0. */
    owner: Uint16Array;
    x: Float32Array;
    y: Float32Array;
    size: Float32Array;
    /** 32 bits that mean what the game says, such as an angle. */
    extra: Uint32Array;
    /** Below 1 while an entity fades in or out, or slides into its eater. */
    alpha: Float32Array;
    /** The middle and the half extents of the view that the server chose. */
    cameraX: number;
    cameraY: number;
    halfWidth: number;
    halfHeight: number;
}

/** The client's copy of a room. */
export interface Mirror {
    /** The room's settings by name. The object is replaced when the operator changes one. */
    readonly settings: Settings;
    /** The world's size and periods: the game's core.Spec. */
    readonly spec: Spec;
    /** The viewer's own player id, or 0 for a spectator with no seat, whose `own` is that of whom they follow. */
    readonly player: number;
    /** The people and bots in the world, by player id. */
    readonly players: Pick<Map<number, Player>, "get" | "size" | "values">;
    /** What the server packed for this viewer alone, in View.Own. Only the first `state.ownLength` bytes count. */
    readonly own: DataView;
    /** Whether `rules.motion` is predicting the viewer's entity just now. */
    readonly predicting: boolean;
    /** The leaderboard, best first. Only the first `count` entries are in use. */
    readonly board: {
        readonly count: number;
        readonly player: Uint16Array;
        readonly score: Float32Array;
    };
    readonly state: LatestState;
}

/** A room's settings by name. */
export type Settings = Record<string, number | boolean | string>;

export interface Spec {
    stepMs: number;
    sendMs: number;
    inputMs: number;
    batchMs: number;
    inputMoves: boolean;
    seats: number;
    slots: number;
    halfWidth: number;
    halfHeight: number;
    quantum: number;
    teams: number;
}

export interface Player {
    id: number;
    name: string;
    skin: string;
    bot: boolean;
    moderator: boolean;
    agent: boolean;
    secondSkin: string;
}

/** The newest state as the server sent it, with columns by slot. To draw, use the frame instead. */
interface LatestState {
    /** The room's clock. It starts afresh when the server restarts. */
    readonly timeMs: number;
    readonly ownLength: number;
    /** The slots of the moving entities in view. Only the first `movingCount` are in use. */
    readonly moving: Uint16Array;
    readonly movingCount: number;
    readonly kind: Uint8Array;
    readonly owner: Uint16Array;
    readonly x: Float32Array;
    readonly y: Float32Array;
    readonly size: Float32Array;
    readonly extra: Uint32Array;
}

/**
 * Draws shapes, pictures and text in world units, later ones on top. What is off the screen costs almost nothing.
 * Place the camera before drawing.
 */
export interface Painter {
    readonly camera: Camera;
    /** The map's colours, as the player chose them. */
    theme: Theme;
    /** The opacity of what is drawn next. Each frame starts at 1. */
    alpha: number;
    /** Says whether any of the square that reaches this far from a point is on the screen. */
    sees(x: number, y: number, reach: number): boolean;
    /** Draws a flat disc or, given the width of its darker rim, a softly lit one. */
    circle(x: number, y: number, radius: number, color: Color, rim?: number): void;
    /** Draws a lit disc whose edge ripples within its rim. The phase, in radians, moves the ripple on. */
    jelly(x: number, y: number, radius: number, color: Color, rim: number, phase: number): void;
    /** Draws a band that reaches inward from the radius. */
    ring(x: number, y: number, radius: number, width: number, color: Color): void;
    /** Adds a light that fades to nothing at the radius. */
    glow(x: number, y: number, radius: number, color: Color): void;
    /** Draws a disc with this many teeth, whose tips reach the radius. */
    spikes(x: number, y: number, radius: number, teeth: number, color: Color, angle?: number): void;
    /** Draws a rectangle about its centre. Angles are in radians, clockwise on the screen. */
    rect(x: number, y: number, halfWidth: number, halfHeight: number, color: Color, angle?: number, corner?: number): void;
    /** Draws a line with round ends. */
    line(x1: number, y1: number, x2: number, y2: number, width: number, color: Color): void;
    /** Draws a picture about its centre. The tint multiplies its colours, so white art serves every player. */
    sprite(picture: Picture, x: number, y: number, halfHeight: number, angle?: number, tint?: Color): void;
    /** Draws a square picture cut to a circle, as for a skin. */
    roundSprite(picture: Picture, x: number, y: number, radius: number, angle?: number): void;
    /** Draws an outlined line of text about its centre, smaller if it would be wider than maxWidth. */
    text(text: string, x: number, y: number, size: number, color?: Color, maxWidth?: number): void;
    /** Draws a number from 0 to 2³¹, rounded, about its centre. Unlike text, it may change every frame at no cost. */
    number(value: number, x: number, y: number, size: number, color?: Color): void;
    /** Draws a number as `number` does, but from a thousand on as 1.2k, 34k or 5.6M. */
    shortNumber(value: number, x: number, y: number, size: number, color?: Color): void;
}

/** The colours of the map. */
export interface Theme {
    /** The map, and what lies beyond its edge. */
    ground: Color;
    outside: Color;
    grid: Color;
    edge: Color;
    /** Stands out against the ground. */
    ink: Color;
    dark: boolean;
}

/** A colour written as 0xRRGGBB. */
export type Color = number;

/**
 * Something drawn by code on a 2D canvas. It is drawn once for each size at which it is seen, and then kept in the
 * atlas, so make a picture once and keep it.
 */
export declare class Picture {
    readonly paint: (pen: CanvasRenderingContext2D) => void;
    readonly aspect: number;
    /**
     * @param paint draws with the origin in the middle, y from -1 to 1 and x from -aspect to aspect.
     * @param aspect is the width over the height.
     */
    constructor(paint: (pen: CanvasRenderingContext2D) => void, aspect?: number);
    /**
     * Makes a picture of one of the game's own files, such as `new URL("ship.png", import.meta.url)`. It is blank until
     * the file has loaded.
     */
    static load(url: URL | string, aspect?: number): Picture;
}

/** Sparks that fly out, slow down and fade. When there are too many, the oldest go. */
export interface Particles {
    /** Throws sparks of about the given radius in all directions, as far as reach. */
    burst(x: number, y: number, color: Color, count: number, reach: number, radius: number, lifeMs?: number): void;
    /** Adds one spark, which flies by dx and dy over its life. */
    emit(x: number, y: number, dx: number, dy: number, color: Color, radius: number, lifeMs: number): void;
}

/** Returns the part of a gap that closes in dtMs, whatever the frame rate. */
export declare function ease(dtMs: number, lagMs: number): number;

export declare const BLACK: Color;

/** Returns the colour of a player or an entity. Neighbouring ids get very different hues. */
export declare function colorOf(id: number): Color;

/** Writes a colour for CSS or a 2D canvas. */
export declare function css(color: Color): string;

/** Returns the colour that lies the given part of the way between two others. */
export declare function mix(from: Color, to: Color, part: number): Color;

export declare const WHITE: Color;

/** Draws the map's grid, its edge and what lies beyond. A spacing of 0 leaves out the grid. */
export declare function drawGround(painter: Painter, halfWidth: number, halfHeight: number, spacing: number): void;

/** Sorts rows by size in linear time, so that bigger things are drawn over smaller ones. */
export declare class DrawOrder {
    private rows;
    private spare;
    private keys;
    private readonly starts;
    private readonly size;
    private readonly sizeBits;
    /** Returns the row numbers, smallest first. Sizes within 0.4% go by id, so that equals never flicker. */
    sort({ count, id, size }: {
        count: number;
        id: Uint32Array;
        size: Float32Array;
    }): Uint32Array;
    /** One pass of a radix sort. */
    private distribute;
}

/** The teams, from the first. Each name is a key in the shared catalogues. */
export declare const TEAMS: readonly {
    name: string;
    color: Color;
}[];

/** Returns a player's entry in TEAMS, in a world with so many, or undefined if they have none. */
export declare function teamOf(player: number, teams: number): (typeof TEAMS)[number] | undefined;

/** Its texts are already translated. */
export interface Banner {
    title: string;
    detail?: string;
    /** Makes it big, as for a countdown or a winner. */
    loud?: boolean;
}

export interface Figure {
    /** A key in the catalogues. */
    label: string;
    /** A number is rounded, and written in the player's language. */
    value: number | string;
    /** Adds a bar, filled from 0 to 1, as for health. */
    fill?: number;
}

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
    stick?: {
        up: string;
        down?: string;
        left: string;
        right: string;
    };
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

/** Catalogues by language code. */
export type Catalogues = {
    en: Catalogue;
} & Record<string, Catalogue>;

/** Messages by key. A message may hold {placeholders}. */
export type Catalogue = Record<string, string>;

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

/** Something to hear. It is made or loaded once, so make a sound once and keep it. */
export declare class Sound {
    readonly source: readonly Tone[] | URL;
    /** @param source is tones to play together, or a file such as `new URL("hit.mp3", import.meta.url)`. */
    constructor(source: readonly Tone[] | URL);
}

/** One note or noise. It starts at once, and dies away over its length. */
export interface Tone {
    /** The default is a sine. Noise is duller the lower its pitch. */
    wave?: "sine" | "triangle" | "square" | "noise";
    hz: number;
    /** The pitch that it has slid to by its end. */
    toHz?: number;
    ms: number;
    delayMs?: number;
    /** From 0 to 1. The default is 0.5. */
    gain?: number;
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
    readonly request: {
        readonly team: string;
        readonly options: Readonly<Record<string, string>>;
    };
    /** Shows a line of plain text for a few seconds. */
    toast(text: string): void;
}

/** Returns a message as plain text, or its key if there is none. Numbers are written in the player's language. */
export type Translate = (key: string, values?: Record<string, string | number>) => string;

/** One world of a game, on the screen. */
export interface View {
    /** How the netcode predicts and blends this game. */
    rules: Rules;
    /** Sets an input's x and y from the pointer, before each frame. Without it they are the pointer's place in the world. */
    aim?(pointer: Pointer, input: {
        x: number;
        y: number;
    }): void;
    /** Hears of a click or a tap on the world, in world units. */
    tap?(x: number, y: number): void;
    /** Places painter.camera, and then draws the world. */
    draw(frame: Frame, dtMs: number, nowMs: number): void;
    /** Says how the viewer is doing. It is asked after each state. */
    status(): Status;
    /** Hears of the game's own events that happen in view, such as a hit. */
    effect?(kind: number, player: number, other: number, x: number, y: number, value: number): void;
    /** Gets the game's reliable messages from the server in order, with the data parsed. None is missed while loading. */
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

/** What a game tells the netcode. With none of it, everything is interpolated. */
export interface Rules {
    /** Blends two values of an entity's Extra. Without it, the later one is shown. */
    blendExtra?(kind: number, from: number, to: number, share: number): number;
    /** Predicts one's own body exactly, in a game whose inputs move it. */
    motion?: Motion;
    /** Shows other players where they are now, not where they were. */
    heading?: Heading;
    /** Predicts one's own bodies roughly, in a game whose inputs only set a course. */
    steering?: Steering;
}

export interface Motion {
    /** The kind of one's own entity. */
    kind: number;
    /** Fills state from the server's View.Own, or returns false if one has no body. */
    read(own: DataView, state: Float32Array): boolean;
    /** Applies one input, to the same bits as the server does. */
    step(state: Float32Array, input: Readonly<Input>): void;
    /** Returns the Extra to draw one's own entity with. */
    extra?(state: Float32Array, extra: number): number;
    /** Set if the camera stays where the server put it, rather than following one's own body. */
    fixedCamera?: boolean;
}

/** The state of the controls, with at most one press. */
export interface Input {
    x: number;
    y: number;
    held: number;
    action: number;
    arg: number;
}

export interface Heading {
    /** The kind of the entities to extrapolate. */
    kind: number;
    /** Sets out to the velocity, a millisecond, of an entity with this Extra. */
    velocity(extra: number, out: Point): void;
}

export interface Point {
    x: number;
    y: number;
}

export interface Steering {
    /** A bit for each kind of one's own that heads for the aim now, or 0. It is read every frame. */
    readonly kinds: number;
    /** Where they head, in world coordinates. It is read every frame. */
    readonly aim: Readonly<Point>;
    /** The share of the map within which they stay, if it is not all of it. It is read every frame. */
    readonly border?: number;
    /** The distance that a body of this size covers in a millisecond. */
    speed(size: number): number;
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

export interface Team {
    name: string;
    color: Color;
    /** From 0 to 1. */
    share: number;
    own: boolean;
}

/** The number nearest to value from low to high, or low if they cross: core.Clamp. */
export declare function clamp(value: number, low: number, high: number): number;

/** Sets out to the unit vector at an angle, to the same bits as core.SinCos. Math.sin differs between browsers. */
export declare function direction(angle: number, out: Point): void;

/** The actions that every game has. A game's own start at 16. */
export declare const Action: {
    readonly none: 0;
    readonly spawn: 1;
    readonly spectate: 2;
    readonly roam: 3;
};

/** Blends two angles the short way round, where `turn` is a full circle in their unit. */
export declare function blendAngle(from: number, to: number, share: number, turn: number): number;

/** Writes a time as minutes and seconds. */
export declare function formatDuration(ms: number): string;

export {};
