import { type Banner, formatDuration, type GameContext, teamOf } from "morula";
import { Phase, type Round } from "./protocol.ts";

/** Puts a round's state into words. */
export function bannerOf(
  { t, mirror }: GameContext,
  { phase, secondsLeft, winner, contenders }: Round,
): Banner | undefined {
  if (phase === Phase.waiting) return { title: t("round.waiting") };
  if (phase === Phase.starting) return { title: t("round.starting", { seconds: secondsLeft }), loud: secondsLeft <= 5 };
  if (phase === Phase.won) {
    const name = mirror.players.get(winner)?.name || t("unnamed");
    const title = t(winner === 0 ? "round.drawn" : winner === mirror.player ? "round.yours" : "round.won", { name });
    const team = teamOf(winner, Number(mirror.settings.TEAMS));
    const detail = t("round.next", { seconds: secondsLeft });
    return { title: team ? t("teamWins", { team: t(team.name) }) : title, detail, loud: true };
  }
  const { LAST_MAN_STANDING, ROUND_MASS } = mirror.settings;
  const [title, ...details] = [
    secondsLeft > 0 && formatDuration(secondsLeft * 1000),
    LAST_MAN_STANDING === true && t("round.left", { count: contenders }),
    Number(ROUND_MASS) > 0 && t("round.goal", { mass: Number(ROUND_MASS) }),
  ].filter((part) => part !== false);
  return title ? { title, detail: details.join(" · ") } : undefined;
}
