import { type Banner, formatDuration, type Game, type GameContext } from "morula";
import {
  Blasts,
  directionKeys,
  fireKey,
  followedPlayer,
  isRecent,
  lifeOf,
  nameOf,
  ownField,
  ROCK_COLOR,
} from "morula/arcade";
import { COVER } from "./art.ts";
import { catalogues } from "./messages.ts";
import { rulesFor } from "./motion.ts";
import { ACTION_BROWSE, ACTION_CHOOSE, Effect, HULLS, Own } from "./protocol.ts";
import { Scene } from "./scene.ts";

const NEWS_MS = 3000;
const { up, left, right } = directionKeys("letters");

export default {
  catalogues,
  keys: {
    up,
    left: { ...left, action: ACTION_BROWSE, arg: 0 },
    right: { ...right, action: ACTION_BROWSE, arg: 1 },
    fire: fireKey("Space"),
  },
  stick: { up: "up", left: "left", right: "right" },
  cover: COVER,
  start(context) {
    const { mirror } = context;
    const { spec } = mirror;
    if (!spec) throw new Error("asteroids was started with no world");
    const blasts = new Blasts(context);
    const scene = new Scene(context, spec, blasts);
    const banner = banners(context);
    return {
      rules: rulesFor(spec),
      aim(_pointer, input) {
        input.x = input.y = 0;
      },
      tap(x, y) {
        const hull = scene.hullAt(x, y);
        if (hull >= 0) context.press(ACTION_CHOOSE, hull);
      },
      effect(kind, player, _other, x, y, size) {
        if (kind === Effect.shatter) blasts.explode(x, y, size * 0.6, ROCK_COLOR);
        else if (kind === Effect.wreck) blasts.explode(x, y, 55, context.colorOf(player));
        else blasts.flash(x, y, 70, 0x56d6ff);
        if (player === mirror.player) blasts.shake(kind === Effect.shatter ? size / 10 : 36);
      },
      draw: (frame, dtMs, nowMs) => scene.draw(frame, dtMs, nowMs),
      status() {
        const { own } = mirror;
        return {
          life: lifeOf(own),
          watched: followedPlayer(own),
          banner: banner(),
          figures: [
            { label: "score", value: ownField(own, Own.score) },
            { label: "shields", value: ownField(own, Own.shields) },
            { label: "timeAlive", value: formatDuration(ownField(own, Own.seconds) * 1000) },
          ],
        };
      },
    };
  },
} satisfies Game;

/** Returns what says the news: the countdown, and each wreck for a few seconds. */
function banners(context: GameContext): () => Banner | undefined {
  const { mirror, t } = context;
  let wrecked = 0;
  let wreckedAtMs = 0;
  return () => {
    const { own, state } = mirror;
    const seconds = Math.ceil(ownField(own, Own.countdownMs) / 1000);
    if (seconds > 0 && mirror.player === 0) return { title: String(seconds) };
    if (seconds > 0) return { title: t("choose", { seconds }), detail: t(`about.${HULLS[ownField(own, Own.hull)]}`) };
    if (wrecked !== ownField(own, Own.lastWreck)) {
      wrecked = ownField(own, Own.lastWreck);
      wreckedAtMs = state.timeMs;
    }
    const count = ownField(own, Own.shipsAlive);
    if (lifeOf(own) === "dead") {
      return { title: t("youWrecked"), detail: t("tally", { count: ownField(own, Own.rocksShot) }), loud: true };
    }
    if (count === 0 && wrecked !== 0) return { title: t("gameOver"), loud: true };
    if (wrecked === 0 || wrecked === mirror.player || !isRecent(wreckedAtMs, state.timeMs, NEWS_MS)) return undefined;
    return { title: t("wrecked", { name: nameOf(context, wrecked) }), detail: t("shipsLeft", { count }) };
  };
}
