// The kit that the built-in games share. A browser loads it from /arcade.js, which the sources call "morula/arcade".
export { angleDelta, angleOf, blendAngles, length, radiansOf, TURN, vectorOf, withAngle } from "./angle.ts";
export { Blasts } from "./blasts.ts";
export { ACTION_FIRE, axis, directionKeys, fireKey, Held, STICK, withKeyNames } from "./controls.ts";
export { FIRST_FIELDS, followedPlayer, lifeOf, ownField, readOwnFields } from "./own.ts";
export { box, halo, mirrored, noise, oval, type Pen, polygon, stroke, transformed } from "./pen.ts";
export { drawName, drawShield, nameOf } from "./players.ts";
export { Popups } from "./popups.ts";
export { type ShotLook, Shots } from "./shots.ts";
export { drawFlame, drawSky, FLAME, NIGHT, paintRock, paintSky, ROCK_COLOR } from "./space.ts";
export { isRecent } from "./time.ts";
