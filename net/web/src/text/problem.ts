import type { Problem, Reason } from "../netcode/index.ts";
import type { Translate } from "./translate.ts";

/** These have many causes, and only the server's English says which. */
const VAGUE: Reason[] = ["REASON_NOT_ALLOWED", "REASON_MALFORMED"];

const UNITS = [
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
] as const;

/** Explains a refusal or a goodbye in the player's language. A kick, ban or mute comes with its reason and its end. */
export function explainProblem(t: Translate, language: string, problem: Problem): string {
  const { reason, text, remark } = problem;
  const message = t(reason);
  if (message === reason || (reason === "REASON_NOT_ALLOWED" && language === "en")) return text;
  if (VAGUE.includes(reason) && text) return `${message} (${text})`;
  return [message, ending(t, language, problem), remark && t("quoted", { text: remark })].filter(Boolean).join(" ");
}

function ending(t: Translate, language: string, { reason, remainingSeconds }: Problem): string {
  if (!remainingSeconds) return reason === "REASON_BANNED" || reason === "REASON_MUTED" ? t("noEnd") : "";
  if (reason === "REASON_BANNED") {
    const end = new Date(Date.now() + 1000 * remainingSeconds);
    return t("bannedUntil", { time: end.toLocaleString(language, { dateStyle: "medium", timeStyle: "short" }) });
  }
  // From two of a unit on, rounding is off by a quarter at most.
  const [unit, seconds] = UNITS.find(([, seconds]) => remainingSeconds >= 2 * seconds) ?? ["second", 1];
  const when = new Intl.RelativeTimeFormat(language).format(Math.round(remainingSeconds / seconds), unit);
  return t(reason === "REASON_MUTED" ? "mayWriteAgain" : "mayComeBack", { when });
}
