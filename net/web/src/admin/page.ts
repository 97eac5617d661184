import { el, refill } from "../shell/dom.ts";
import { translator } from "../text/translate.ts";
import { Api, Refusal, type Status } from "./api.ts";
import { Console } from "./console.ts";
import type { Desk } from "./desk.ts";
import { catalogues } from "./messages.ts";
import { PlayerTable } from "./players.ts";
import { figure, roomCard } from "./rooms.ts";

const REFRESH_MS = 1000;

/** The admin page: the server's figures, its rooms, their people, and a console. */
export class AdminPage implements Desk {
  readonly t = translator(() => this.language, catalogues);
  readonly element = el("main");
  private readonly api = new Api();
  private readonly totals = el("div.figures.totals");
  private readonly alert = el("span.alert", { role: "status" });
  private readonly rooms = el("div.rooms");
  private readonly players: PlayerTable;
  private readonly console: Console;
  private readonly board: HTMLElement;
  private chosenRoom = "";
  private refreshes = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly language: string) {
    this.players = new PlayerTable(this);
    this.console = new Console(this.t, this.run);
    const logo = el("img", { src: "icon.svg", alt: "" });
    const header = el("header.top", {}, logo, el("h1", {}, this.t("title")), this.alert, this.totals);
    this.board = el(
      "div.board",
      {},
      header,
      this.rooms,
      el("div.split", {}, this.players.element, this.console.element),
    );
    this.refresh();
  }

  readonly number = (value: number, decimals = 0): string =>
    value.toLocaleString(this.language, { minimumFractionDigits: decimals, maximumFractionDigits: decimals });

  readonly run = async (command: string): Promise<void> => {
    try {
      this.console.add(command, await this.api.run(command), false);
    } catch (error) {
      this.console.add(command, this.explain(error), true);
    }
    this.refresh();
  };

  private explain(error: unknown): string {
    return error instanceof Refusal ? error.message : this.t("unreachable");
  }

  private async refresh(): Promise<void> {
    clearTimeout(this.timer);
    const turn = ++this.refreshes;
    try {
      const status = await this.api.status();
      const people = await this.api.players(this.chosenRoom);
      if (turn !== this.refreshes) return;
      this.show(status);
      this.players.update(this.chosenRoom, people);
    } catch (error) {
      if (turn !== this.refreshes) return;
      if (error instanceof Refusal && error.wantsToken) return this.askForToken(this.api.token && error.message);
      this.alert.textContent = this.explain(error);
      this.chosenRoom = "";
    }
    if (!this.board.isConnected) this.element.replaceChildren(this.board);
    this.timer = setTimeout(() => this.refresh(), REFRESH_MS);
  }

  private show({ rooms, sockets, heapBytes, uptimeSeconds, draining }: Status): void {
    const { t, number } = this;
    this.alert.textContent = draining ? t("draining") : "";
    refill(
      this.totals,
      figure("", t("people"), number(rooms.reduce((count, room) => count + room.people, 0))),
      figure("", t("sockets"), number(sockets)),
      figure("", t("heap"), `${number(heapBytes / 2 ** 20, 1)} MiB`),
      figure("", t("uptime"), this.uptime(uptimeSeconds)),
    );
    const choose = (name: string) => () => {
      this.chosenRoom = name === this.chosenRoom ? "" : name;
      this.refresh();
    };
    refill(this.rooms, ...rooms.map((room) => roomCard(this, room, room.name === this.chosenRoom, choose(room.name))));
  }

  private uptime(seconds: number): string {
    const units = Object.entries({ day: 86400, hour: 3600, minute: 60 });
    const [unit, length] = units.find(([, length]) => seconds >= 2 * length) ?? ["second", 1];
    return Math.floor(seconds / length).toLocaleString(this.language, { style: "unit", unit });
  }

  private askForToken(complaint: string): void {
    const { t } = this;
    const field = el("input", { type: "password", placeholder: t("token"), ariaLabel: t("token"), pattern: "[ -~]+" });
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.api.token = field.value.trim();
      this.refresh();
    };
    const logo = el("img", { src: "icon.svg", alt: "" });
    const rest = [el("span.alert", { role: "alert" }, complaint), el("button.primary", {}, t("enter"))];
    this.element.replaceChildren(el("form.panel.gate", { onsubmit }, logo, el("h1", {}, t("title")), field, ...rest));
    field.focus();
  }
}
