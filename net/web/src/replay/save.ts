import type { Mirror } from "../netcode/index.ts";
import type { App } from "../shell/app.ts";
import { el, usesTouch } from "../shell/dom.ts";
import type { GameScreen } from "../shell/screen.ts";
import { translator } from "../text/translate.ts";
import { catalogues } from "./messages.ts";
import { Recorder } from "./recorder.ts";

/** Long enough for any browser to have started the download. */
const KEEP_FILE_MS = 60_000;
/** On the death card, the replay ends this long after the death. */
const AFTER_DEATH_MS = 2500;

/** Records a screen until the signal aborts, and returns the function that downloads its last 20 seconds. */
export function recordReplays(app: App, mirror: Mirror, screen: GameScreen, signal: AbortSignal): () => void {
  const t = translator(() => app.language, catalogues);
  if (typeof OffscreenCanvas === "undefined") return () => app.toast(t("notSaved"));
  const recorder = new Recorder(mirror);
  screen.onDrawn.add((canvas, nowMs) => recorder.onDrawn(canvas, nowMs));
  let aliveAtMs = Number.POSITIVE_INFINITY;
  screen.onStatus.add(({ life }) => {
    if (life !== "dead") aliveAtMs = life === "alive" ? performance.now() : Number.POSITIVE_INFINITY;
    recorder.frozen = performance.now() - aliveAtMs > AFTER_DEATH_MS;
  });
  signal.addEventListener("abort", () => recorder.stop());

  const download = (file: Blob | undefined) => {
    if (!file) return;
    const time = new Date().toISOString().replace(/\D/g, "").slice(0, "YYYYMMDDhhmmss".length);
    const href = URL.createObjectURL(file);
    el("a", { href, download: `morula-${mirror.welcome?.room.game}-${time}.gif` }).click();
    setTimeout(() => URL.revokeObjectURL(href), KEEP_FILE_MS);
    app.toast(t(usesTouch() ? "savedTouch" : "saved"));
  };
  return () => recorder.save().then(download, () => app.toast(t("notSaved")));
}
