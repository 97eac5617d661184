// Generated from Morula's client. Do not edit.
import type { Catalogues } from "/morula.js";
import type { Color } from "/morula.js";
import type { Frame } from "/morula.js";
import type { GameContext } from "/morula.js";
import type { Key } from "/morula.js";
import type { Painter } from "/morula.js";
import type { Picture } from "/morula.js";
import type { Point } from "/morula.js";
import type { Status } from "/morula.js";

/** Returns the signed difference from one angle to another, the short way round. */
export declare function angleDelta(from: number, to: number): number;

/** Converts radians to the nearest angle. */
export declare function angleOf(radians: number): number;

/** Returns the Extra `to`, with the angle in the bits from shift blended from that of `from`. */
export declare function blendAngles(from: number, to: number, share: number, shift?: number): number;

/** Returns a vector's length, to the same bits as core.Length. */
export declare function length(x: number, y: number): number;

/** Converts the angle in the low 12 bits of a number to radians. */
export declare function radiansOf(angle: number): number;

/** A full circle. An angle takes 12 bits. */
export declare const TURN: number;

/** Sets out to an angle's unit vector, to the server's bits. */
export declare function vectorOf(angle: number, out: Point): void;

/** Returns an Extra with another angle in the bits from shift. */
export declare function withAngle(extra: number, angle: number, shift?: number): number;

/** Flashes and explosions, and the shaking of the screen. */
export declare class Blasts {
    private readonly context;
    private readonly shown;
    private made;
    private tremor;
    private readonly calm;
    constructor(context: GameContext);
    /** A short burst of light, as at a muzzle. */
    flash(x: number, y: number, size: number, color: Color): void;
    /** A flash and a few sparks, as where a shot strikes. */
    spark(x: number, y: number, color: Color): void;
    /** Blows up something of this radius and colour. */
    explode(x: number, y: number, size: number, color: Color): void;
    /** Starts a shake of so many world units, unless the player prefers reduced motion. */
    shake(reach: number): void;
    /** Shakes the camera. Call it once the camera is placed, before drawing. */
    applyShake(dtMs: number): void;
    /** Ages the blasts and draws them. Call it once a frame. */
    draw(dtMs: number): void;
}

/** The fire key sends this as well, so that a tap between two inputs is not lost. */
export declare const ACTION_FIRE = 16;

/** Returns -1, 0 or 1 for a pair of opposite keys. */
export declare function axis(held: number, less: number, more: number): number;

/** The four directions, on both W, A, S, D and the arrows. Menus show those of the set that is asked for. */
export declare function directionKeys(shown: "letters" | "arrows"): Record<"up" | "left" | "down" | "right", Key>;

/** Makes a key that fires while it is held, with a button on touch screens. */
export declare function fireKey(code: string): Key;

/** The bits of an input's held. */
export declare const Held: {
    readonly up: 1;
    readonly down: 2;
    readonly left: 4;
    readonly right: 8;
    readonly fire: 16;
    readonly boost: 32;
};

/** A game's stick, for the keys of directionKeys. */
export declare const STICK: {
    up: string;
    down: string;
    left: string;
    right: string;
};

/** Adds the names of the keys up, down, left, right and fire to a game's catalogues, where it has none of its own. */
export declare function withKeyNames(catalogues: Catalogues): Catalogues;

/** The fields that every such game starts with. */
export declare const FIRST_FIELDS: {
    readonly x: 0;
    readonly y: 1;
    readonly score: 2;
};

/** Returns the player whom the camera follows. */
export declare function followedPlayer(own: DataView): number;

/** Says whether the viewer is alive, dead, spawning or spectating. */
export declare function lifeOf(own: DataView): Status["life"];

/** Returns one of the floats, counting from 0. */
export declare function ownField(own: DataView, index: number): number;

/** Copies the first so many fields to a predicted state, and says whether the viewer is alive. */
export declare function readOwnFields(own: DataView, state: Float32Array, count: number): boolean;

/** Fills a rectangle, with corners of the given radius. */
export declare function box(pen: Pen, fill: Fill, left: number, top: number, right: number, bottom: number, corner?: number): void;

export type Pen = CanvasRenderingContext2D;

type Fill = string | CanvasGradient;

/** Fills a disc with colours that run evenly from its centre to its rim. */
export declare function halo(pen: Pen, x: number, y: number, radius: number, ...colors: string[]): void;

/** Paints something, and then its mirror image across the x axis. */
export declare function mirrored(pen: Pen, paint: () => void): void;

/** Returns a number from 0 to 1 that looks random, and is always the same for the same whole numbers. */
export declare function noise(a: number, b?: number, c?: number): number;

/** Fills an ellipse. Its width and height are radii. */
export declare function oval(pen: Pen, fill: Fill, x: number, y: number, width: number, height?: number): void;

/** Fills a shape whose corners are x and y pairs. */
export declare function polygon(pen: Pen, fill: Fill, ...points: number[]): void;

/** Draws a line round the shape that was last filled. */
export declare function stroke(pen: Pen, color: string, width: number): void;

/** Paints something moved, scaled and turned. */
export declare function transformed(pen: Pen, x: number, y: number, scale: number, angle: number, paint: (pen: Pen) => void): void;

/** Writes a player's name about a point. One's own is gold. */
export declare function drawName({ mirror, painter, label }: GameContext, player: number, x: number, y: number): void;

/** Draws a pulsing bubble. */
export declare function drawShield(painter: Painter, x: number, y: number, radius: number, color: Color, nowMs: number): void;

/** Returns a player's name, or "Unnamed" in the viewer's language. */
export declare function nameOf({ mirror, t }: GameContext, player: number): string;

/** Points won and lost, rising from where it happened. */
export declare class Popups {
    private readonly shown;
    add(text: string, x: number, y: number, color: Color): void;
    draw(painter: Painter, dtMs: number): void;
}

export interface ShotLook {
    /** The kind of the entities that fire, and how far from their centres the muzzle is. */
    gunKind: number;
    muzzle: number;
    /** In units a second. */
    speed: number;
    length: number;
    width: number;
}

/**
 * Draws shots, whose Extra is their direction. One's own ship is drawn ahead of the server's, and states are far apart
 * for something so fast, so each shot is started from the muzzle that is on the screen and kept moving to its end.
 */
export declare class Shots {
    private readonly context;
    private readonly blasts;
    private readonly look;
    /** By slot. */
    private readonly seen;
    constructor(context: GameContext, blasts: Blasts, look: ShotLook);
    draw(frame: Frame, row: number, color: Color, nowMs: number): void;
}

/** Draws a flame from a point, for a ship that faces along an angle. */
export declare function drawFlame(painter: Painter, x: number, y: number, size: number, angle: number): void;

/** Fills the screen with a sky, as seen from a place. */
export declare function drawSky(painter: Painter, fromX: number, fromY: number, nowMs: number): void;

/** Starts at the middle, and trails to the left. */
export declare const FLAME: Picture;

/** The sky's colour. */
export declare const NIGHT: Color;

/** Paints a rock with facets and craters inside an outline of x and y pairs. */
export declare function paintRock(pen: Pen, outline: number[], seed: number): void;

/** Paints a sky for a cover. */
export declare function paintSky(pen: Pen): void;

export declare const ROCK_COLOR: Color;

/** Says whether something happened within the last lastsMs. After a seek back in a replay, it may lie in the future. */
export declare function isRecent(happenedMs: number, nowMs: number, lastsMs: number): boolean;

export {};
