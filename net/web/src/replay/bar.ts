import { button, type Child, el } from "../shell/dom.ts";
import { formatDuration, type Translate } from "../text/translate.ts";

/** A clock that can be paused, moved and sped up. */
export interface Playable {
  readonly durationMs: number;
  readonly positionMs: number;
  readonly paused: boolean;
  speed: number;
  toggle(): void;
  seek(toMs: number): void;
}

/** The controls of a GIF replay or a watched log: play and pause, position and speed. */
export class ReplayBar {
  readonly element: HTMLElement;
  private readonly toggle: HTMLElement;
  private readonly slider: HTMLInputElement;
  private readonly time = el("span.replay-time");

  /** The arrow keys move by skipMs. The extras come last in the bar. */
  constructor(
    private readonly t: Translate,
    language: string,
    private readonly playable: Playable,
    speeds: number[],
    private readonly skipMs: number,
    ...extras: Child[]
  ) {
    this.toggle = button("replay-toggle", () => playable.toggle());
    this.slider = el("input", { type: "range", ariaLabel: t("position") });
    this.slider.oninput = () => playable.seek(this.slider.valueAsNumber);
    const options = speeds.map((speed) =>
      el("option", { value: String(speed), selected: speed === 1 }, `${speed.toLocaleString(language)}×`),
    );
    const select = el("select", { ariaLabel: t("speed") }, ...options);
    select.onchange = () => {
      playable.speed = Number(select.value);
    };
    const parts = [this.toggle, this.slider, this.time, select, ...extras];
    this.element = el("div.plate.replay-bar", { role: "group", ariaLabel: t("replay") }, ...parts);
    this.update();
  }

  /** Call it after each frame. */
  update(): void {
    const { positionMs, durationMs, paused } = this.playable;
    this.slider.max = String(Math.ceil(durationMs));
    this.slider.valueAsNumber = positionMs;
    setText(this.toggle, this.t(paused ? "play" : "pause"));
    setText(this.time, `${formatDuration(positionMs)} / ${formatDuration(durationMs)}`);
  }

  /** Acts on the space bar and the arrow keys. */
  onKeyDown(event: KeyboardEvent): void {
    const { playable, skipMs } = this;
    if (event.target instanceof HTMLSelectElement) return;
    if (event.code === "Space" && !(event.target instanceof HTMLButtonElement)) playable.toggle();
    else if (event.code === "ArrowLeft") playable.seek(playable.positionMs - skipMs);
    else if (event.code === "ArrowRight") playable.seek(playable.positionMs + skipMs);
    else return;
    event.preventDefault();
  }
}

function setText(element: HTMLElement, text: string): void {
  if (element.textContent !== text) element.textContent = text;
}
