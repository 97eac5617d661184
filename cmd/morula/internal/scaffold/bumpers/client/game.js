// Draws the game and names its keys. The shared client does the rest: menus, chat, boards, touch controls and the connection.
import {
  Blasts,
  blendAngles,
  directionKeys,
  drawFlame,
  drawName,
  drawSky,
  FIRST_FIELDS,
  followedPlayer,
  lifeOf,
  ownField,
  Popups,
  radiansOf,
  STICK,
  withKeyNames,
} from "/arcade.js";
import { colorOf, mix, WHITE } from "/morula.js";
import { COCKPIT, COVER, EDGE, FLOOR, GOLD, STAR } from "./art.js";

// show.go has the same numbers.
const Kind = { ship: 0, star: 1 };
const Effect = { star: 16, bump: 17, dash: 18, fall: 19 };
const Field = { ...FIRST_FIELDS, dashCharge: 3, lastScore: 4, rival: 5 };
const ACTION_DASH = 16;
const EXTRA_THRUST = 1 << 12;

/** @type {import("/morula.js").Game} */
export default {
  catalogues: withKeyNames({
    en: { title: "Bumpers", tagline: "Collect stars, and bump the others over the edge.", "key.dash": "Dash", dash: "Dash" },
  }),
  keys: { ...directionKeys("letters"), dash: { codes: ["Space"], action: ACTION_DASH, touch: true } },
  stick: STICK,
  cover: COVER,
  minimap: false,

  start(context) {
    const { mirror, painter, particles } = context;
    const blasts = new Blasts(context);
    const popups = new Popups();
    return {
      rules: { blendExtra: (_kind, from, to, share) => blendAngles(from, to, share) },

      draw(frame, dtMs, nowMs) {
        painter.camera.follow(frame.cameraX, frame.cameraY, dtMs, 60);
        painter.camera.cover(frame.halfWidth - 60, frame.halfHeight - 60, dtMs);
        blasts.applyShake(dtMs);
        drawSky(painter, painter.camera.x, painter.camera.y, nowMs);
        drawArena(painter, Number(mirror.settings.RADIUS));
        for (let row = 0; row < frame.count; row++) {
          if (frame.kind[row] === Kind.star) drawStar(painter, frame, row, nowMs);
        }
        for (let row = 0; row < frame.count; row++) {
          if (frame.kind[row] === Kind.ship) drawShip(context, frame, row);
        }
        painter.alpha = 1;
        blasts.draw(dtMs);
        popups.draw(painter, dtMs);
      },

      effect(kind, player, other, x, y, value) {
        const mine = player === mirror.player;
        if (kind === Effect.star) particles.burst(x, y, GOLD, 8, 40, 3);
        if (kind === Effect.dash) particles.burst(x, y, colorOf(player), 14, 70, 4);
        if (kind === Effect.fall) blasts.explode(x, y, 40, colorOf(other));
        if (kind === Effect.bump) {
          blasts.spark(x, y, WHITE);
          if (mine || other === mirror.player) blasts.shake(value / 60);
        } else if (mine && value > 0) popups.add(`+${value}`, x, y, GOLD);
      },

      status() {
        const field = (index) => ownField(mirror.own, index);
        const life = lifeOf(mirror.own);
        if (life === "dead") {
          return { life, killer: field(Field.rival), figures: [{ label: "score", value: field(Field.lastScore) }] };
        }
        const figures = [
          { label: "score", value: field(Field.score) },
          { label: "dash", value: "", fill: field(Field.dashCharge) },
        ];
        return { life, figures, watched: followedPlayer(mirror.own) };
      },
    };
  },
};

/** @param {import("/morula.js").Painter} painter */
function drawArena(painter, radius) {
  painter.alpha = 0.85;
  painter.circle(0, 0, radius, FLOOR);
  painter.alpha = 0.14;
  for (let ring = 1; ring < 5; ring++) painter.ring(0, 0, (radius * ring) / 5, 2, EDGE);
  painter.ring(0, 0, radius + 16, 44, EDGE);
  painter.alpha = 1;
  painter.ring(0, 0, radius + 3, 6, EDGE);
}

/** @param {import("/morula.js").Painter} painter */
function drawStar(painter, { id, x, y, size, alpha }, row, nowMs) {
  painter.alpha = alpha[row] * 0.35;
  painter.glow(x[row], y[row], size[row] * 3, GOLD);
  painter.alpha = alpha[row];
  painter.sprite(STAR, x[row], y[row], size[row] * 1.3, nowMs / 900 + id[row]);
}

/** @param {import("/morula.js").GameContext} context */
function drawShip(context, frame, row) {
  const { painter } = context;
  const [x, y, size, owner] = [frame.x[row], frame.y[row], frame.size[row], frame.owner[row]];
  const angle = radiansOf(frame.extra[row]);
  painter.alpha = frame.alpha[row];
  if (frame.extra[row] & EXTRA_THRUST) {
    drawFlame(painter, x - Math.cos(angle) * size * 0.8, y - Math.sin(angle) * size * 0.8, size, angle);
  }
  painter.circle(x, y, size, mix(colorOf(owner), WHITE, 0.65));
  painter.circle(x, y, size - 4, colorOf(owner), 3);
  painter.sprite(COCKPIT, x, y, size, angle);
  drawName(context, owner, x, y - size - 16);
}
