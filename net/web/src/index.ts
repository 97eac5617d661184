// The shared client, as games see it. A browser loads it from /morula.js, which the sources here call "morula".
export type { Camera, Frame, Mirror, Painter, Particles } from "./api.ts";
export { ease } from "./draw/camera.ts";
export { BLACK, type Color, colorOf, css, mix, WHITE } from "./draw/color.ts";
export { drawGround } from "./draw/ground.ts";
export { DrawOrder } from "./draw/order.ts";
export { Picture } from "./draw/picture.ts";
export { TEAMS, teamOf } from "./draw/teams.ts";
export type { Theme } from "./draw/themes.ts";
export type { Banner, Figure, Game, GameContext, Key, Pointer, Status, Team, View } from "./game.ts";
export type { Player, Settings, Spec } from "./netcode/control.gen.ts";
export { clamp, direction } from "./netcode/maths.ts";
export {
  Action,
  blendAngle,
  type Heading,
  type Motion,
  type Point,
  type Rules,
  type Steering,
} from "./netcode/rules.ts";
/** @internal The page calls this. It is no part of what games may use. */
export { startApp } from "./shell/start.ts";
export { Sound, type Tone } from "./sound/sound.ts";
export { type Catalogue, type Catalogues, formatDuration, type Translate } from "./text/translate.ts";
export type { Input } from "./wire/messages.ts";
