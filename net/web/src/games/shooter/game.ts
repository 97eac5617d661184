import { Action, type Banner, type Game, type GameContext, type Mirror, teamOf } from "morula";
import { Blasts, directionKeys, fireKey, followedPlayer, lifeOf, nameOf, ownField, Popups, STICK } from "morula/arcade";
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
  start(context) {
    const { mirror, painter } = context;
    const { spec } = mirror;
    if (!spec) throw new Error("shooter was started with no world");
    const blasts = new Blasts(context);
    const scene = new Scene(context, spec, blasts);
    const popups = new Popups();
    return {
      rules: rulesFor(spec),
      aim(_pointer, input) {
        input.x = input.y = 0;
      },
      effect(kind, player, other, x, y, enemy) {
        if (kind === Effect.spark) {
          blasts.spark(x, y, context.colorOf(player));
        } else if (kind === Effect.wreck) {
          blasts.explode(x, y, 44, context.colorOf(player));
          if (player === mirror.player) blasts.shake(30);
        } else if (kind === Effect.enemyHit) {
          blasts.explode(x, y, 28, ENEMIES[enemy].color);
          if (player !== 0) popups.add("+1", x, y, context.colorOf(player));
        } else {
          blasts.explode(x, y, 20, context.colorOf(other));
          popups.add("+1", x - 26, y - 20, context.colorOf(player));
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
        const score = teamScore(mirror) ?? ownField(own, Own.score);
        const fill = Math.max(score / Number(settings.WIN_SCORE), 0);
        const figures = [{ label: "score", value: `${score} / ${settings.WIN_SCORE}`, fill }];
        return { life: lifeOf(own), watched: followedPlayer(own), figures, banner: bannerOf(context) };
      },
    };
  },
} satisfies Game;

/** With teams, it is a team's sum that wins. The leaderboard has every ship. */
function teamScore({ board, own, spec }: Mirror): number | undefined {
  const team = teamOf(followedPlayer(own), spec.teams);
  const scores = board.score.subarray(0, board.count);
  return team && scores.reduce((sum, score, i) => sum + (teamOf(board.player[i], spec.teams) === team ? score : 0), 0);
}

function bannerOf(context: GameContext): Banner | undefined {
  const { mirror, t } = context;
  const { own, player, settings } = mirror;
  const winner = ownField(own, Own.winner);
  const seconds = Math.ceil(ownField(own, Own.countdownMs) / 1000);
  const team = teamOf(winner, mirror.spec.teams);
  if (team) return { title: t("teamWins", { team: t(team.name) }), loud: true };
  if (winner) return { title: t(winner === player ? "youWin" : "wins", { name: nameOf(context, winner) }), loud: true };
  if (seconds) return { title: `${seconds}`, detail: t("goal", { score: Number(settings.WIN_SCORE) }), loud: true };
  return lifeOf(own) === "spectating" ? { title: t("rejoin") } : undefined;
}
