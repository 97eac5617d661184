import { Painter } from "../draw/painter.ts";
import { releaseSeat } from "../netcode/index.ts";
import { LEADERBOARD, LeaderboardPage } from "../records/page.ts";
import { acceptReplays } from "../replay/page.ts";
import { catalogues } from "../text/catalogues.ts";
import { chooseLanguage, translator } from "../text/translate.ts";
import { isWatching, WatchPage } from "../watch/page.ts";
import { App } from "./app.ts";
import { el } from "./dom.ts";
import { nameCard } from "./entrance.ts";
import { FrontPage } from "./front.ts";
import { currentAddress, takeHandover } from "./handover.ts";
import { notice } from "./notice.ts";
import { RoomPage } from "./room.ts";
import { helloFor, partyIn, setAddress } from "./routes.ts";

/** Builds the client in the page's body. It returns undefined, and says why, where there is no WebGL2. */
export function startApp(): App | undefined {
  const canvas = el("canvas.world");
  const painter = Painter.on(canvas);
  if (!painter) {
    const t = translator(() => chooseLanguage(navigator.languages), catalogues);
    document.body.append(notice(t("noWebGL.title"), t("noWebGL.text")));
    return undefined;
  }
  document.body.append(canvas);

  const app: App = new App(painter, {
    home() {
      setAddress("");
      app.show(() => new FrontPage(app));
    },
    join: (hello, spawn = false) => app.show(() => new RoomPage(app, hello, spawn)),
  });
  canvas.addEventListener("webglcontextlost", () => app.toast(app.t("contextLost")));

  if (isWatching()) {
    app.show(() => new WatchPage(app));
    return app;
  }
  acceptReplays(app);

  const followAddress = () => {
    const hello = helloFor(location.hash);
    app.party.code = partyIn(location.hash) || app.party.code;
    if (hello && !app.preferences.has("name")) app.show(() => nameCard(app, hello));
    else if (hello) app.routes.join(hello);
    else if (location.hash === LEADERBOARD) app.show(() => new LeaderboardPage(app));
    else app.routes.home();
  };
  addEventListener("hashchange", followAddress);
  const handover = takeHandover();
  const hello = helloFor(location.hash);
  if (hello && handover?.address === currentAddress()) {
    app.show(() => new RoomPage(app, hello, false, handover));
  } else {
    if (handover) releaseSeat(handover.seat);
    followAddress();
  }
  return app;
}
