import { Action, type Banner, colorOf, type Game, type Stage } from "morula";
import { nameOf } from "../../arcade/badges.ts";
import { Blasts } from "../../arcade/blasts.ts";
import { directionKeys, fireKey, STICK } from "../../arcade/controls.ts";
import { field, followed, lifeOf } from "../../arcade/own.ts";
import { Popups } from "../../arcade/popups.ts";
import { COVER, ENEMIES } from "./art.ts";
import { catalogues } from "./messages.ts";
import { rulesFor } from "./motion.ts";
import { Effect, Own } from "./protocol.ts";
import { Scene } from "./scene.ts";

const LOSS_COLOR = 0xff4747;

export default {
  catalogues,
  keys: { ...directionKeys("arrows"), fire: fireKey("Space"), watch: { codes: ["KeyV"], action: Action.spectate } },
  stick: STICK,
  minimap: false,
  cover: COVER,
  start(stage) {
    const { mirror, painter } = stage;
    const { spec } = mirror;
    if (!spec) throw new Error("shooter was started with no world");
    const blasts = new Blasts(stage);
    const scene = new Scene(stage, spec, blasts);
    const popups = new Popups();
    return {
      rules: rulesFor(spec),
      aim(_pointer, input) {
        input.x = input.y = 0;
      },
      effect(kind, player, other, x, y, enemy) {
        if (kind === Effect.spark) {
          blasts.spark(x, y, colorOf(player));
        } else if (kind === Effect.wreck) {
          blasts.explode(x, y, 44, colorOf(player));
          if (player === mirror.player) blasts.shake(30);
        } else if (kind === Effect.enemyHit) {
          blasts.explode(x, y, 28, ENEMIES[enemy].color);
          if (player !== 0) popups.add("+1", x, y, colorOf(player));
        } else {
          blasts.explode(x, y, 20, colorOf(other));
          popups.add("+1", x - 26, y - 20, colorOf(player));
          popups.add("−1", x + 26, y - 20, LOSS_COLOR);
          if (other === mirror.player) blasts.shake(18);
        }
      },
      draw(frame, dtMs, nowMs) {
        scene.draw(frame, dtMs, nowMs);
        popups.draw(painter, dtMs);
      },
      status() {
        const { own, settings } = mirror;
        const score = field(own, Own.score);
        const fill = Math.max(score / Number(settings.WIN_SCORE), 0);
        const figures = [{ label: "score", value: `${score} / ${settings.WIN_SCORE}`, fill }];
        return { life: lifeOf(own), watched: followed(own), figures, banner: bannerOf(stage) };
      },
    };
  },
} satisfies Game;

function bannerOf(stage: Stage): Banner | undefined {
  const { mirror, t } = stage;
  const { own, player, settings } = mirror;
  const winner = field(own, Own.winner);
  const seconds = Math.ceil(field(own, Own.countdownMs) / 1000);
  if (winner) return { title: t(winner === player ? "youWin" : "wins", { name: nameOf(stage, winner) }), loud: true };
  if (seconds) return { title: `${seconds}`, detail: t("goal", { score: Number(settings.WIN_SCORE) }), loud: true };
  return lifeOf(own) === "spectating" ? { title: t("rejoin") } : undefined;
}
