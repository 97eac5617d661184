import { button, type Child, el, refill } from "../shell/dom.ts";
import type { Ban, Bans, Person, Players } from "./api.ts";
import type { Context } from "./context.ts";
import { type Action, openActionDialog } from "./dialog.ts";
import { StableList } from "./list.ts";

const MAX_ROWS = 200;
const TABS = ["people", "leavers", "bans"] as const;
type Tab = (typeof TABS)[number];

/** Lists people, recent leavers, and bans and mutes, with a button for each thing that a moderator does. */
export class PlayerPanel {
  readonly element: HTMLElement;
  private readonly tabs = el("div.tabs");
  private readonly search: HTMLInputElement;
  private readonly remark = el("p.remark");
  private readonly personList = new StableList<Person>(
    "rows",
    (person) => String(person.id),
    (person, gone) => this.personRow(person, gone),
  );
  private readonly banList = new StableList<Ban>(
    "rows",
    (ban) => `${ban.mute} ${ban.target}`,
    (ban, gone) => this.banRow(ban, gone),
  );
  private tab: Tab = "people";
  private room = "";
  private players: Players = { players: [], departed: [] };
  private bans: Bans = { bans: [], count: 0 };
  private dialog?: HTMLDialogElement;

  /** The server searches the bans, so onSearch has them fetched again. */
  constructor(
    private readonly context: Context,
    onSearch: () => void,
  ) {
    const { t } = context;
    const oninput = () => {
      this.show(true);
      onSearch();
    };
    this.search = el("input", { type: "search", placeholder: t("search"), ariaLabel: t("search"), oninput });
    const lists = el("div.scroll", {}, this.personList.element, this.banList.element, this.remark);
    this.element = el("section.panel.players", {}, el("header", {}, this.tabs, this.search), lists);
  }

  get searched(): string {
    return this.search.value.trim().toLowerCase();
  }

  update(room: string, players: Players, bans: Bans): void {
    const reorder = room !== this.room;
    this.room = room;
    this.players = players;
    this.bans = bans;
    this.show(reorder);
  }

  /** Forgets every id, since a server that has restarted gives them to other people. */
  reset(): void {
    this.dialog?.close();
    this.personList.update([], true);
  }

  private show(reorder: boolean): void {
    const { t, number } = this.context;
    const matches = ({ id, name, address, room, account, bot }: Person) =>
      !bot && `${id} ${name} ${address} ${room} ${account}`.toLowerCase().includes(this.searched);
    const people = this.players.players.filter(matches).sort((a, b) => a.id - b.id);
    const leavers = this.players.departed.filter(matches);
    const counts = { people: people.length, leavers: leavers.length, bans: this.bans.count };
    const tabButton = (tab: Tab) => {
      const choose = () => {
        this.tab = tab;
        this.show(true);
      };
      const title = tab === "people" && this.room ? t("peopleIn", { name: this.room }) : t(tab);
      const element = button("", choose, el("bdi", {}, title), el("small", {}, number(counts[tab])));
      return Object.assign(element, { ariaPressed: String(tab === this.tab) });
    };
    refill(this.tabs, ...TABS.map(tabButton));
    this.personList.update({ people, leavers, bans: [] }[this.tab].slice(0, MAX_ROWS), reorder);
    this.banList.update(this.tab === "bans" ? this.bans.bans : [], reorder);
    const more = counts[this.tab] - MAX_ROWS;
    this.remark.hidden = more <= 0 && this.personList.size + this.banList.size > 0;
    this.remark.textContent = more > 0 ? t("more", { count: more }) : t(this.tab === "bans" ? "noBans" : "nobody");
  }

  private personRow(person: Person, gone: boolean): Child[] {
    const { t, number, run } = this.context;
    const { id, name, room, score, roundTripMs, address, alive, away, moderator, muted } = person;
    const left = gone || person.left;
    const ask = (action: Action) => () => {
      this.dialog = openActionDialog(this.context, action, person);
    };
    const figures = left ? [] : [alive ? number(score) : "–", `${number(roundTripMs)} ms`];
    return [
      summary(
        [
          el("bdi.name", {}, name || "–"),
          moderator && el("span.tag.gold", {}, t("moderator")),
          muted && el("span.tag", {}, t("muted")),
          (gone || (away && !left)) && el("span.tag", {}, t(gone ? "left" : "away")),
        ],
        [`#${id}`, room, ...figures, address],
      ),
      muted ? button("", () => run(`unmute id:${id} --confirm`), t("unmute")) : button("", ask("mute"), t("mute")),
      !person.left && rowButton(t("kick"), ask("kick"), gone),
      button("danger", ask("ban"), t("ban")),
    ];
  }

  private banRow({ target, mute, name, until, by, reason }: Ban, gone: boolean): Child[] {
    const { t, language, run } = this.context;
    const time = until && new Date(until).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" });
    const shown = target.replace(/^address:/, "");
    return [
      summary(
        [el("bdi.name", {}, name || shown), el(`span.tag.${mute ? "" : "danger"}`, {}, t(mute ? "muted" : "banned"))],
        [time ? t("until", { time }) : t("forGood"), reason, by, name && shown],
      ),
      rowButton(t("lift"), () => run(`${mute ? "unmute" : "pardon"} "${target}"`), gone),
    ];
  }
}

function summary(title: Child[], details: (string | undefined)[]): HTMLElement {
  const given = details.filter(Boolean);
  const line = el("small", { title: given.join(" · ") }, ...given.map((detail) => el("bdi", {}, detail)));
  return el("div.summary", {}, el("div", {}, ...title), line);
}

/** A button that is of no use once its row's item has gone. It is not disabled, which would lose the focus. */
function rowButton(label: string, onclick: () => void, gone: boolean): HTMLElement {
  return Object.assign(
    button("", () => gone || onclick(), label),
    { ariaDisabled: String(gone) },
  );
}
