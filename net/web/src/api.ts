// The objects that the shared client hands to a game. A game may rely on what is listed here, and on nothing else of
// them.
import type { Color } from "./draw/color.ts";
import type { Picture } from "./draw/picture.ts";
import type { Theme } from "./draw/themes.ts";
import type { Player, Settings, Spec } from "./netcode/control.gen.ts";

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
  readonly board: { readonly count: number; readonly player: Uint16Array; readonly score: Float32Array };
  readonly state: LatestState;
}

/** The newest state as the server sent it, with columns by slot. To draw, use the frame instead. */
export interface LatestState {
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
  rect(
    x: number,
    y: number,
    halfWidth: number,
    halfHeight: number,
    color: Color,
    angle?: number,
    corner?: number,
  ): void;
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

/** Sparks that fly out, slow down and fade. When there are too many, the oldest go. */
export interface Particles {
  /** Throws sparks of about the given radius in all directions, as far as reach. */
  burst(x: number, y: number, color: Color, count: number, reach: number, radius: number, lifeMs?: number): void;
  /** Adds one spark, which flies by dx and dy over its life. */
  emit(x: number, y: number, dx: number, dy: number, color: Color, radius: number, lifeMs: number): void;
}
