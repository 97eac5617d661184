import { button, el } from "../shell/dom.ts";
import type { Room } from "./api.ts";
import { chart, meanMs, roundTop, sum } from "./chart.ts";
import type { Context } from "./context.ts";

/** A card's figures are those of the last seconds, and its chart goes further back. */
const RECENT_SECONDS = 10;

export function figure(kind: string, label: string, value: string): HTMLElement {
  return el(`div.figure.${kind}`, {}, el("b", {}, value), el("small", {}, label));
}

export function roomCard({ t, number, run }: Context, room: Room, chosen: boolean, choose: () => void): HTMLElement {
  const whole = sum(room.history);
  const recent = sum(room.history.slice(-RECENT_SECONDS));
  const topMs = roundTop(whole.worstMs);
  const ms = (value: number) => (recent.ticks > 0 ? `${number(value, 2)} ms` : "–");
  const at = `@"${room.name}"`;
  const restart = () => confirm(t("confirmRestart", { name: room.name })) && run(`restart ${at}`);
  return el(
    `article.panel.card.${chosen ? "chosen" : ""}`,
    { ariaLabel: room.name },
    el(
      "header",
      {},
      Object.assign(button("name", choose, el("bdi", {}, room.name)), { ariaPressed: String(chosen) }),
      el("small.game", {}, room.rooms > 1 ? `${room.game} ×${room.rooms}` : room.game),
      button(
        room.paused ? "held" : "",
        () => run(`pause ${at} ${room.paused ? "off" : "on"}`),
        t(room.paused ? "unpause" : "pause"),
      ),
      button("", restart, t("restart")),
    ),
    el(
      "div.chart",
      {},
      chart(room.history, topMs, t("tickTimes")),
      el("small", {}, whole.ticks > 0 ? `${number(topMs)} ms` : t("idle")),
    ),
    el(
      "div.figures",
      {},
      figure("", t("people"), `${number(room.people)}/${number(room.seats * room.rooms)}`),
      figure("", t("bots"), number(room.bots)),
      figure("mean", t("mean"), ms(meanMs(recent))),
      figure("worst", t("worst"), ms(recent.worstMs)),
      figure(whole.late > 0 ? "late" : "", t("late"), number(whole.late)),
    ),
  );
}
