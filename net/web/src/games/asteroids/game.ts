import { type Banner, colorOf, formatDuration, type Game, type Stage } from "morula";
import { nameOf } from "../../arcade/badges.ts";
import { Blasts } from "../../arcade/blasts.ts";
import { directionKeys, fireKey } from "../../arcade/controls.ts";
import { isNews } from "../../arcade/news.ts";
import { field, followed, lifeOf } from "../../arcade/own.ts";
import { ROCK_COLOR } from "../../arcade/space.ts";
import { COVER } from "./art.ts";
import { catalogues } from "./messages.ts";
import { rulesFor } from "./motion.ts";
import { ACTION_BROWSE, Effect, HULLS, Own } from "./protocol.ts";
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
  start(stage) {
    const { mirror } = stage;
    const { spec } = mirror;
    if (!spec) throw new Error("asteroids was started with no world");
    const blasts = new Blasts(stage);
    const scene = new Scene(stage, spec, blasts);
    const banner = banners(stage);
    return {
      rules: rulesFor(spec),
      aim(_pointer, input) {
        input.x = input.y = 0;
      },
      effect(kind, player, _other, x, y, size) {
        if (kind === Effect.shatter) blasts.explode(x, y, size * 0.6, ROCK_COLOR);
        else if (kind === Effect.wreck) blasts.explode(x, y, 55, colorOf(player));
        else blasts.flash(x, y, 70, 0x56d6ff);
        if (player === mirror.player) blasts.shake(kind === Effect.shatter ? size / 10 : 36);
      },
      draw: (frame, dtMs, nowMs) => scene.draw(frame, dtMs, nowMs),
      status() {
        const { own } = mirror;
        return {
          life: lifeOf(own),
          watched: followed(own),
          banner: banner(),
          figures: [
            { label: "score", value: field(own, Own.score) },
            { label: "shields", value: field(own, Own.shields) },
            { label: "timeAlive", value: formatDuration(field(own, Own.seconds) * 1000) },
          ],
        };
      },
    };
  },
} satisfies Game;

/** Returns what says the news: the countdown, and each wreck for a few seconds. */
function banners(stage: Stage): () => Banner | undefined {
  const { mirror, t } = stage;
  let wrecked = 0;
  let wreckedAtMs = 0;
  return () => {
    const { own, state } = mirror;
    const seconds = Math.ceil(field(own, Own.countdownMs) / 1000);
    if (seconds > 0) return { title: t("choose", { seconds }), detail: t(`about.${HULLS[field(own, Own.hull)]}`) };
    if (wrecked !== field(own, Own.lastWreck)) {
      wrecked = field(own, Own.lastWreck);
      wreckedAtMs = state.timeMs;
    }
    const count = field(own, Own.shipsAlive);
    if (lifeOf(own) === "dead") {
      return { title: t("youWrecked"), detail: t("tally", { count: field(own, Own.rocksShot) }), loud: true };
    }
    if (count === 0 && wrecked !== 0) return { title: t("gameOver"), loud: true };
    if (wrecked === 0 || wrecked === mirror.player || !isNews(wreckedAtMs, state.timeMs, NEWS_MS)) return undefined;
    return { title: t("wrecked", { name: nameOf(stage, wrecked) }), detail: t("shipsLeft", { count }) };
  };
}
