import type { Mirror } from "../netcode/index.ts";
import type { App } from "../shell/app.ts";
import { el, refill, toggle } from "../shell/dom.ts";

export const SWITCHES = ["prediction", "reconciliation", "interpolation"] as const;

/** Shows how the connection and the frame rate are doing, with switches for the parts of the netcode. */
export class Overlay {
  private readonly figures = el("dl");
  readonly element: HTMLElement;

  constructor(
    private readonly app: App,
    private readonly mirror: Mirror,
  ) {
    const { switches } = mirror;
    const toggles = SWITCHES.map((name) =>
      toggle(app.t(`net.${name}`), switches[name], (checked) => {
        switches[name] = checked;
      }),
    );
    this.element = el("section.plate.overlay", { hidden: true }, this.figures, ...toggles);
  }

  update(scriptMs: number): void {
    const { app } = this;
    const { stats, frame } = this.mirror;
    const tenths = (value: number) =>
      value.toLocaleString(app.language, { minimumFractionDigits: 1, maximumFractionDigits: 1 });
    const rows = [
      [app.t("net.ping"), `${app.formatNumber(stats.pingMs)} ms`],
      [app.t("net.buffer"), `${app.formatNumber(stats.bufferMs)} ms`],
      [app.t("net.frameRate"), `${app.formatNumber(stats.framesPerSecond)}/s`],
      [app.t("net.drawTime"), `${tenths(scriptMs)} ms`],
      [app.t("net.entities"), app.formatNumber(frame.count)],
      [app.t("net.received"), `${tenths(stats.bytesInPerSecond / 1000)} kB/s`],
      [app.t("net.sent"), `${tenths(stats.bytesOutPerSecond / 1000)} kB/s`],
      [app.t("net.corrections"), app.formatNumber(stats.corrections)],
      [app.t("net.snaps"), app.formatNumber(stats.snaps)],
    ];
    refill(this.figures, ...rows.flatMap(([label, value]) => [el("dt", {}, label), el("dd", {}, value)]));
  }
}
