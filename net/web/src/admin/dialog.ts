import { button, el } from "../shell/dom.ts";
import type { Person } from "./api.ts";
import type { Context } from "./context.ts";

export type Action = "kick" | "mute" | "ban";

const MAX_REASON_LENGTH = 200;
const DURATIONS = [
  [10, "minute"],
  [1, "hour"],
  [1, "day"],
  [7, "day"],
  [30, "day"],
] as const;

/** Asks for the reason of a kick, mute or ban, with its time and scope where it has them, and then runs it. */
export function openActionDialog({ t, language, run }: Context, action: Action, who: Person): HTMLDialogElement {
  const reason = el("input", { maxLength: MAX_REASON_LENGTH, autofocus: true });
  const duration = el(
    "select",
    {},
    ...DURATIONS.map(([count, unit]) =>
      el(
        "option",
        { value: count + unit[0] },
        count.toLocaleString(language, { style: "unit", unit, unitDisplay: "long" }),
      ),
    ),
    el("option", { value: "forever" }, t("forGood")),
  );
  duration.value = action === "mute" ? "10m" : "1d";
  const choice = (value: string, label: string) =>
    el("label", {}, el("input", { type: "radio", name: "scope", value, checked: value === "" }), label);
  const scope = el(
    "fieldset",
    {},
    el("legend", {}, t("scope")),
    choice("", t("scopeNewcomers")),
    Boolean(who.guest || who.account) && choice("--only", t("scopeOnly")),
    choice("--address", t("scopeAddress", { address: who.address })),
  );
  const failure = el("p.failed", { role: "alert" });
  const submit = el("button.submit", {}, t(action));
  const onsubmit = async (event: Event) => {
    event.preventDefault();
    // With --confirm the id holds even if someone has it for a name. In quotes, the reason is never read as a time.
    const words = [action, `id:${who.id}`, "--confirm", String(new FormData(form).get("scope") ?? "")];
    if (action !== "kick") words.push(duration.value);
    if (reason.value.trim()) words.push(`"${reason.value.trim().replace(/["“”„]/g, "'")}"`);
    submit.disabled = true;
    const { text, failed } = await run(words.filter(Boolean).join(" "));
    submit.disabled = false;
    if (failed) failure.textContent = text;
    else dialog.close();
  };
  const form = el(
    "form",
    { onsubmit },
    el("h2", {}, `${t(action)}: `, el("bdi", {}, who.name || "–"), el("small", {}, ` #${who.id}`)),
    el("label", {}, t("reason"), reason),
    action !== "kick" && el("label", {}, t("duration"), duration),
    action === "ban" && scope,
    failure,
    el(
      "div.actions",
      {},
      button("", () => dialog.close(), t("cancel")),
      submit,
    ),
  );
  const dialog = el("dialog.panel", { ariaLabel: t(action), onclose: () => dialog.remove() }, form);
  document.body.appendChild(dialog).showModal();
  return dialog;
}
