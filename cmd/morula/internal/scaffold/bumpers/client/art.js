// Pictures are painted once on a 2D canvas, with y from -1 to 1, and then drawn as sprites.
import { oval, paintSky, polygon, stroke, transformed } from "/arcade.js";
import { css, Picture } from "/morula.js";

export const GOLD = 0xffd84a;
export const FLOOR = 0x18224a;
export const EDGE = 0x5ad1ff;

function paintStar(pen) {
  const points = [];
  for (let i = 0; i < 10; i++) {
    const reach = i % 2 ? 0.45 : 0.95;
    points.push(reach * Math.sin((i * Math.PI) / 5), -reach * Math.cos((i * Math.PI) / 5));
  }
  polygon(pen, css(GOLD), ...points);
}

function paintCockpit(pen) {
  oval(pen, "#101a38", 0.28, 0, 0.34, 0.46);
  oval(pen, "#bfeaff", 0.38, -0.16, 0.1, 0.16);
}

export const STAR = new Picture(paintStar);
export const COCKPIT = new Picture(paintCockpit);

/** The game's card on the front page. */
export const COVER = new Picture((pen) => {
  paintSky(pen);
  oval(pen, css(FLOOR), 0, 0.9, 1.7);
  stroke(pen, css(EDGE), 0.04);
  const ship = (color) => () => {
    oval(pen, color, 0, 0, 1);
    stroke(pen, "#ffffffb0", 0.14);
    paintCockpit(pen);
  };
  transformed(pen, -0.3, 0.25, 0.32, -0.4, ship("#ff5d7a"));
  transformed(pen, 0.35, -0.05, 0.32, 2.6, ship("#4ade80"));
  transformed(pen, -1, 0.5, 0.14, 0.3, paintStar);
  transformed(pen, 1, 0.55, 0.18, -0.2, paintStar);
}, 2);
