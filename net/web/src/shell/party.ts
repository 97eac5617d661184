import type { Session } from "../netcode/index.ts";
import type { App } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { button, el, refill } from "./dom.ts";
import { newPartyCode, parsePartyCode } from "./party-code.ts";
import { avatar } from "./profile.ts";

/** Writes a code in fours, to be read out. */
export function spellCode(code: string): string {
  return code.replace(/(.{4})(?=.)/g, "$1-");
}

/** Opens the dialog that makes, shares, joins and leaves a party. In a room, making or leaving one costs no life. */
export function openParty(app: App, session?: Session): void {
  const { party, t } = app;
  const change = (code: string) => {
    party.code = code;
    session?.send({ party: code });
  };
  const field = el("input", {
    placeholder: t("partyCode"),
    ariaLabel: t("partyCode"),
    autocomplete: "off",
    spellcheck: false,
    required: true,
  });
  field.oninput = () => field.setCustomValidity(parsePartyCode(field.value) ? "" : t("badPartyCode"));
  const onsubmit = (event: Event) => {
    event.preventDefault();
    party.code = parsePartyCode(field.value);
    app.routes.join({}, true);
  };
  const outside = el(
    "div.stack",
    {},
    button("primary", () => change(newPartyCode()), t("newParty")),
    el("form.inline", { onsubmit }, field, el("button.accent", {}, t("join"))),
  );
  const inside = el("div.stack");
  const render = () => {
    outside.hidden = party.code !== "";
    inside.hidden = !outside.hidden;
    const members = (session?.party?.members ?? []).map(({ name, skin, away }) =>
      el("li", {}, avatar(app, skin), el("bdi", {}, name || t("unnamed")), away && el("span.tag", {}, t("away"))),
    );
    refill(
      inside,
      el("output.party-code", { ariaLabel: t("partyCode") }, spellCode(party.code)),
      button("primary", () => app.copyLink(party.link), t("copyLink")),
      members.length > 0 && el("ul.list", {}, ...members),
      button("", () => change(""), t("leaveParty")),
    );
  };
  render();
  party.onChange.add(render);
  session?.mirror.onMessage.add(render);
  const dialog = openDialog(t, t("party"), el("div.stack", {}, el("p.muted", {}, t("aboutParties")), outside, inside));
  dialog.addEventListener("close", () => {
    party.onChange.delete(render);
    session?.mirror.onMessage.delete(render);
  });
}
