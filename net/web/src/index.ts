// The shared client, as games see it. They import it as "morula", which is /morula.js in a browser.
export { ease } from "./draw/camera.ts";
export { BLACK, type Color, colorOf, css, mix, WHITE } from "./draw/color.ts";
export { drawGround } from "./draw/ground.ts";
export { DrawOrder } from "./draw/order.ts";
export { Picture } from "./draw/picture.ts";
export type { Theme } from "./draw/themes.ts";
export type { Banner, Figure, Game, Key, Pointer, Stage, Status, Team, View } from "./game.ts";
export type { Camera, Frame, Mirror, Painter, Particles } from "./lent.ts";
export type { Heading, Motion, Point, Rules, Spec, Steering } from "./netcode/index.ts";
export { Action, blendAngle, clamp, direction } from "./netcode/index.ts";
/** @internal The page calls this. It is no part of what games may use. */
export { startApp } from "./shell/start.ts";
export { type Catalogue, type Catalogues, formatDuration, type Translate } from "./text/translate.ts";
