import type { ServerMessage, Session } from "../netcode/index.ts";
import { type App, type LoadedGame, roomTitle } from "./app.ts";
import { askFirst, openDialog } from "./dialog.ts";
import { button, el, refill } from "./dom.ts";
import { openRules } from "./rules.ts";
import { SideList } from "./sides.ts";

/** Opens a private room's people and its host's controls, over a world. */
export function openRoomDialog(app: App, game: LoadedGame, session: Session): void {
  const { mirror } = session;
  const { t } = app;
  const sides = new SideList(app, session);
  const body = el("div.stack");
  const restart = async () => {
    if (!(await askFirst(t, t("restartQuestion"), t("restart")))) return;
    session.send({ host: { restart: {} } });
    dialog.close();
  };
  const render = () => {
    const { lobby } = mirror;
    if (!lobby) return;
    const hosts = sides.hosts(lobby);
    refill(
      body,
      el(
        "div.actions",
        {},
        button("accent", () => app.copyLink(location.href), t("copyLink")),
        button("", () => openRules(app, game, session), t("rules")),
        hosts &&
          button("", () => session.send({ host: { pause: !lobby.paused } }), t(lobby.paused ? "resume" : "pause")),
        hosts && button("", restart, t("restart")),
      ),
      sides.render(lobby),
    );
  };
  const onMessage = ({ lobby }: ServerMessage) => {
    if (lobby?.phase === "PHASE_LEADERBOARD") dialog.close();
    else if (lobby) render();
  };
  render();
  mirror.onMessage.add(onMessage);
  const dialog = openDialog(t, mirror.welcome ? roomTitle(mirror.welcome.room, game) : "", body);
  dialog.addEventListener("close", () => mirror.onMessage.delete(onMessage));
}
