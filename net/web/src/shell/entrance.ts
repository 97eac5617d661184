// The cards that may come between a link and its room.
import type { Hello } from "../netcode/index.ts";
import type { App, Page } from "./app.ts";
import { button, el } from "./dom.ts";
import { profileFields } from "./profile.ts";

function card(onSubmit: () => void, ...children: HTMLElement[]): Page {
  const onsubmit = (event: Event) => {
    event.preventDefault();
    onSubmit();
  };
  const element = el("main.centre", {}, el("form.panel.card.entrance", { onsubmit }, ...children));
  queueMicrotask(() => element.querySelector("input")?.focus());
  return { element };
}

/** Asks someone who has never given a name for one, so that nobody meets them without it. */
export function nameCard(app: App, hello: Hello): Page {
  const { preferences, t } = app;
  const enter = (spectate?: true) => {
    preferences.set("name", preferences.text("name"));
    app.routes.join({ ...hello, spectate }, true);
  };
  return card(
    enter,
    el("h2", {}, document.title),
    el("p", {}, t(app.party.code && !hello.room ? "invitedToParty" : "slogan")),
    profileFields(app, {}),
    el("button.primary", {}, t("play")),
    el(
      "div.actions",
      {},
      !hello.waitingRoom && button("", () => enter(true), t("spectate")),
      button("", app.routes.home, t("home")),
    ),
  );
}

export function passwordCard(app: App, hello: Hello, spawn: boolean): Page {
  const { t } = app;
  const field = el("input", {
    type: "password",
    placeholder: t("password"),
    ariaLabel: t("password"),
    required: true,
    maxLength: 256,
  });
  return card(
    () => app.routes.join({ ...hello, password: field.value }, spawn),
    el("h2", {}, t("password")),
    el("p", { role: "alert" }, t(hello.password ? "wrongPassword" : "REASON_PASSWORD")),
    field,
    el("button.primary", {}, t("join")),
    button("", app.routes.home, t("home")),
  );
}
