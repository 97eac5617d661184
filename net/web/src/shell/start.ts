import { Painter } from "../draw/painter.ts";
import { LEADERBOARD, LeaderboardPage } from "../records/page.ts";
import { acceptReplays } from "../replay/page.ts";
import { catalogues } from "../text/catalogues.ts";
import { chooseLanguage, translator } from "../text/translate.ts";
import { App } from "./app.ts";
import { el } from "./dom.ts";
import { FrontPage } from "./front.ts";
import { notice } from "./notice.ts";
import { RoomPage } from "./room.ts";
import { helloFor, setAddress } from "./routes.ts";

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

  acceptReplays(app);

  const followAddress = () => {
    const hello = helloFor(location.hash);
    if (hello) app.routes.join(hello);
    else if (location.hash === LEADERBOARD) app.show(() => new LeaderboardPage(app));
    else app.routes.home();
  };
  addEventListener("hashchange", followAddress);
  followAddress();
  return app;
}
