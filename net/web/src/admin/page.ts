import { el, refill } from "../shell/dom.ts";
import { translator } from "../text/translate.ts";
import { Api, Refusal, type Room, type Status } from "./api.ts";
import { Console } from "./console.ts";
import type { Context, Outcome } from "./context.ts";
import { StableList } from "./list.ts";
import { catalogues } from "./messages.ts";
import { PlayerPanel } from "./players.ts";
import { figure, roomCard } from "./rooms.ts";
import { keepToken, takeToken } from "./token.ts";

const REFRESH_MS = 1000;
const TOAST_MS = 8000;

/** The admin page: the server's figures, its people and bans, a console, and its rooms. */
export class AdminPage implements Context {
  readonly t = translator(() => this.language, catalogues);
  readonly element = el("main");
  private readonly api = new Api();
  private readonly totals = el("div.figures.totals");
  private readonly alert = el("span.alert", { role: "status" });
  private readonly volatile = el("p.notice", { hidden: true });
  private readonly toast = el("p.panel.toast", { hidden: true, role: "status" });
  private readonly rooms = new StableList<Room>(
    "rooms",
    (room) => room.name,
    (room) => [roomCard(this, room, room.name === this.chosenRoom, () => this.choose(room.name))],
  );
  private readonly players: PlayerPanel;
  private readonly console: Console;
  private readonly board: HTMLElement;
  private chosenRoom = "";
  private refreshes = 0;
  private uptimeSeconds = 0;
  private toastTimer: ReturnType<typeof setTimeout> | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(readonly language: string) {
    this.players = new PlayerPanel(this, () => this.refresh());
    this.console = new Console(this.t, (command) => this.execute(command));
    const logo = el("img", { src: "icon.svg", alt: "" });
    const header = el("header.top", {}, logo, el("h1", {}, this.t("title")), this.alert, this.totals);
    this.board = el(
      "div.board",
      {},
      header,
      this.volatile,
      el("div.split", {}, this.players.element, this.console.element),
      this.rooms.element,
      this.toast,
    );
    this.volatile.textContent = this.t("volatile");
    const start = () => {
      this.api.token = takeToken() || this.api.token;
      this.refresh();
    };
    addEventListener("hashchange", start);
    start();
  }

  readonly number = (value: number, decimals = 0): string =>
    value.toLocaleString(this.language, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

  readonly run = async (command: string): Promise<Outcome> => {
    const outcome = await this.execute(command);
    Object.assign(this.toast, { textContent: outcome.text, hidden: false });
    this.toast.classList.toggle("failed", outcome.failed);
    clearTimeout(this.toastTimer);
    this.toastTimer = setTimeout(() => this.toast.toggleAttribute("hidden", true), TOAST_MS);
    return outcome;
  };

  private async execute(command: string): Promise<Outcome> {
    const outcome = await this.api.run(command).then(
      (text) => ({ text, failed: false }),
      (error) => ({ text: this.explain(error), failed: true }),
    );
    this.console.add(command, outcome.text, outcome.failed);
    this.refresh();
    return outcome;
  }

  private choose(room: string): void {
    this.chosenRoom = room === this.chosenRoom ? "" : room;
    if (this.chosenRoom) this.players.element.scrollIntoView({ block: "nearest" });
    this.refresh();
  }

  private explain(error: unknown): string {
    return error instanceof Refusal ? error.message : this.t("unreachable");
  }

  private async refresh(): Promise<void> {
    clearTimeout(this.timer);
    const request = ++this.refreshes;
    try {
      const status = await this.api.status();
      const [people, bans] = await Promise.all([
        this.api.players(this.chosenRoom),
        this.api.bans(this.players.searched),
      ]);
      if (request !== this.refreshes) return;
      this.show(status);
      this.players.update(this.chosenRoom, people, bans);
    } catch (error) {
      if (request !== this.refreshes) return;
      if (error instanceof Refusal && error.wantsToken) return this.askForToken(this.api.token && error.message);
      this.alert.textContent = this.explain(error);
      this.chosenRoom = "";
    }
    if (!this.board.isConnected) this.element.replaceChildren(this.board);
    this.timer = setTimeout(() => this.refresh(), REFRESH_MS);
  }

  private show({ rooms, sockets, heapBytes, uptimeSeconds, draining, durable }: Status): void {
    const { t, number } = this;
    this.alert.textContent = draining ? t("draining") : "";
    this.volatile.hidden = durable;
    if (uptimeSeconds < this.uptimeSeconds) this.players.reset();
    this.uptimeSeconds = uptimeSeconds;
    refill(
      this.totals,
      figure("", t("people"), number(rooms.reduce((count, room) => count + room.people, 0))),
      figure("", t("sockets"), number(sockets)),
      figure("", t("heap"), `${number(heapBytes / 2 ** 20, 1)} MiB`),
      figure("", t("uptime"), this.uptime(uptimeSeconds)),
    );
    this.rooms.update([...rooms].sort((a, b) => Number(b.people > 0) - Number(a.people > 0)));
  }

  private uptime(seconds: number): string {
    const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
    const [unit, length] = units.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
    return Math.floor(seconds / length).toLocaleString(this.language, { style: "unit", unit });
  }

  private askForToken(complaint: string): void {
    const { t } = this;
    keepToken(""); // A wrong one would count as a guess at every reload.
    const field = el("input", { type: "password", placeholder: t("token"), ariaLabel: t("token"), pattern: "[ -~]+" });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.api.token = field.value.trim();
      keepToken(this.api.token);
      this.refresh();
    };
    const logo = el("img", { src: "icon.svg", alt: "" });
    const rest = [el("span.alert", { role: "alert" }, complaint), el("button.primary", {}, t("enter"))];
    this.element.replaceChildren(el("form.panel.gate", { onsubmit }, logo, el("h1", {}, t("title")), field, ...rest));
    field.focus();
  }
}
