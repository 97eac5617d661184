import { el } from "../shell/dom.ts";
import type { Translate } from "../text/translate.ts";

const MAX_ENTRIES = 100;

/** A field for commands, under those that were run and their answers. */
export class Console {
  readonly element: HTMLElement;
  private readonly log = el("div.scroll.log", { role: "log" });
  private readonly typed: string[] = [];
  private recalled = 0;

  constructor(t: Translate, run: (command: string) => void) {
    const field = el("input", {
      placeholder: t("commandHint"),
      ariaLabel: t("command"),
      spellcheck: false,
      autocapitalize: "off",
    });
    field.onkeydown = (event) => {
      if (event.key !== "ArrowUp" && event.key !== "ArrowDown") return;
      event.preventDefault();
      this.recalled = Math.max(0, Math.min(this.recalled + (event.key === "ArrowUp" ? -1 : 1), this.typed.length));
      field.value = this.typed[this.recalled] ?? "";
    };
    const onsubmit = (event: Event) => {
      event.preventDefault();
      const command = field.value.trim();
      if (!command) return;
      field.value = "";
      this.recalled = this.typed.push(command);
      run(command);
    };
    const header = el("header", {}, el("h2", {}, t("console")));
    this.element = el("section.panel.console", {}, header, this.log, el("form", { onsubmit }, field));
  }

  add(command: string, answer: string, failed: boolean): void {
    const { log } = this;
    log.append(el("div", {}, el("pre.typed", {}, command), el(`pre.${failed ? "failed" : "answer"}`, {}, answer)));
    if (log.childElementCount > MAX_ENTRIES) log.firstChild?.remove();
    log.scrollTop = log.scrollHeight;
  }
}
