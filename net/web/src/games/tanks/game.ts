import { type Banner, css, type Figure, type Game, type Mirror } from "morula";
import {
  Blasts,
  directionKeys,
  fireKey,
  followedPlayer,
  Held,
  isRecent,
  lifeOf,
  nameOf,
  ownField,
  Popups,
  STICK,
} from "morula/arcade";
import { COVER, WALL_TOP } from "./art.ts";
import { catalogues } from "./messages.ts";
import { rulesFor, tankFinder } from "./motion.ts";
import { ACTION_RESIZE, Effect, Own } from "./protocol.ts";
import { Scene } from "./scene.ts";
import { screenArgument } from "./screen.ts";
import { Walls } from "./walls.ts";

const NEWS_MS = 2500;
const NARROW_PX = 640;
const GOLD = 0xffd84a;

export default {
  catalogues,
  keys: {
    ...directionKeys("letters"),
    fire: fireKey("Mouse0"),
    boost: { codes: ["Space"], held: Held.boost, touch: true },
  },
  stick: STICK,
  aimStick: "fire",
  cover: COVER,
  start(context) {
    const { mirror, painter, t } = context;
    const { spec, settings } = mirror;
    if (!spec) throw new Error("tanks was started with no world");
    const walls = new Walls(settings);
    const blasts = new Blasts(context);
    const scene = new Scene(context, spec, blasts);
    const popups = new Popups();
    let toldScreen = 0;
    let news: { banner: Banner; atMs: number } | undefined;
    return {
      rules: rulesFor(settings, walls, tankFinder(mirror)),
      aim(pointer, input) {
        input.x = pointer.angle;
        input.y = 0;
      },
      effect(kind, player, other, x, y, value) {
        if (other === mirror.player) blasts.shake(kind === Effect.kill ? 40 : 14);
        if (kind === Effect.spark) return blasts.spark(x, y, 0xffd9a0);
        blasts.explode(x, y, kind === Effect.kill ? 48 : 13, context.colorOf(other));
        if (kind !== Effect.kill) return;
        scene.scorch(x, y);
        if (player !== mirror.player) return;
        popups.add(`+${value}`, x, y, GOLD);
        const title = t("destroyed", { name: nameOf(context, other) });
        news = { banner: { title }, atMs: mirror.state.timeMs };
      },
      draw(frame, dtMs, nowMs) {
        const screen = screenArgument(painter.camera.width, painter.camera.height);
        if (screen !== toldScreen) context.press(ACTION_RESIZE, screen);
        toldScreen = screen;
        scene.draw(frame, dtMs, nowMs);
        popups.draw(painter, dtMs);
      },
      drawMinimap(pen) {
        pen.fillStyle = `${css(WALL_TOP)}99`;
        for (const wall of walls.plots) {
          if (!wall) continue;
          pen.fillRect(wall.x - wall.halfWidth, wall.y - wall.halfHeight, 2 * wall.halfWidth, 2 * wall.halfHeight);
        }
      },
      status() {
        const { own, state } = mirror;
        const life = lifeOf(own);
        const killer = life === "spawning" && followedPlayer(own) === mirror.player ? ownField(own, Own.killer) : 0;
        walls.use(ownField(own, Own.layout));
        if (news && !isRecent(news.atMs, state.timeMs, NEWS_MS)) news = undefined;
        const banner = killer ? { title: t("killedBy", { name: nameOf(context, killer) }), loud: true } : news?.banner;
        return { life, watched: followedPlayer(own), banner, figures: figuresOf(mirror, painter.camera.width) };
      },
    };
  },
} satisfies Game;

function figuresOf({ own, settings }: Mirror, widthPx: number): Figure[] {
  const health = ownField(own, Own.health);
  const ammo = ownField(own, Own.ammo);
  const fuel = ownField(own, Own.fuel);
  const [score, armour, bullets, boost] = [
    { label: "score", value: ownField(own, Own.score) },
    { label: "health", value: Math.ceil(health), fill: health / Number(settings.TANK_HEALTH) },
    { label: "ammo", value: Math.floor(ammo), fill: ammo / Number(settings.AMMO_LIMIT) },
    { label: "key.boost", value: 100 * fuel, fill: fuel },
  ];
  // The tank shows its own armour and bullets too, so a narrow screen does without them.
  return widthPx < NARROW_PX ? [score, boost] : [score, armour, bullets, boost];
}
