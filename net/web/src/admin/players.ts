import { button, type Child, el, refill } from "../shell/dom.ts";
import type { Person } from "./api.ts";
import type { Desk } from "./desk.ts";

const MOST_ROWS = 200;

/** Lists people, with a button for each thing that a moderator does. */
export class PlayerTable {
  readonly element: HTMLElement;
  private readonly title = el("h2");
  private readonly search: HTMLInputElement;
  private readonly body = el("tbody");
  private readonly remark = el("p.remark");
  private people: Person[] = [];

  constructor(private readonly desk: Desk) {
    const { t } = desk;
    this.search = el("input", {
      type: "search",
      placeholder: t("search"),
      ariaLabel: t("search"),
      oninput: () => this.show(),
    });
    const titles = [t("id"), t("name"), t("room"), t("score"), t("ping"), t("address"), ""];
    const head = el("thead", {}, el("tr", {}, ...titles.map((title) => el("th", {}, title))));
    const list = el("div.scroll", {}, el("table", {}, head, this.body), this.remark);
    this.element = el("section.panel.players", {}, el("header", {}, this.title, this.search), list);
  }

  update(room: string, everyone: Person[]): void {
    const { t } = this.desk;
    this.title.textContent = room ? t("peopleIn", { name: room }) : t("people");
    this.people = everyone.filter((person) => !person.bot).sort((a, b) => a.id - b.id);
    // Rows must not move under a pointer that is about to ban one.
    if (!this.body.matches(":has(button:hover)")) this.show();
  }

  private show(): void {
    const { t } = this.desk;
    const wanted = this.search.value.trim().toLowerCase();
    const found = this.people.filter(({ id, name, address }) =>
      `${id} ${name} ${address}`.toLowerCase().includes(wanted),
    );
    refill(this.body, ...found.slice(0, MOST_ROWS).map((person) => this.row(person)));
    this.remark.hidden = found.length > 0 && found.length <= MOST_ROWS;
    this.remark.textContent = found.length === 0 ? t("nobody") : t("more", { count: found.length - MOST_ROWS });
  }

  private row({ id, name, room, score, roundTripMs, address, alive, away, moderator, muted }: Person): HTMLElement {
    const { t, number, run } = this.desk;
    const cell = (...children: Child[]) => el("td", {}, ...children);
    const ban = () => confirm(t("confirmBan", { address })) && run(`ban ${id}`);
    return el(
      "tr",
      {},
      cell(String(id)),
      cell(
        el("bdi", {}, name || "–"),
        moderator && el("span.tag.gold", {}, t("moderator")),
        muted && el("span.tag", {}, t("muted")),
        away && el("span.tag", {}, t("away")),
      ),
      cell(el("bdi", {}, room)),
      cell(alive ? number(score) : "–"),
      cell(`${number(roundTripMs)} ms`),
      cell(address),
      cell(
        button("", () => run(`${muted ? "unmute" : "mute"} ${id}`), t(muted ? "unmute" : "mute")),
        button("", () => run(`kick ${id}`), t("kick")),
        button("danger", ban, t("ban")),
      ),
    );
  }
}
