import { nameOf } from "../hud/leaderboard.ts";
import type { Mirror, Player } from "../netcode/index.ts";
import type { App } from "./app.ts";
import { openDialog } from "./dialog.ts";
import { button, type Child, el, refill } from "./dom.ts";
import { iconButton } from "./icons.ts";

/** The bar of someone who is not playing: whom they follow, and the ways to someone else. */
export class WatchBar {
  readonly element = el("div.plate.watching", { hidden: true });
  /** Whom the player last asked for. While that one is dead the camera is elsewhere, and the arrows go on from here. */
  private asked = 0;

  /** Without roam, the game has no map to roam. */
  constructor(
    private readonly app: App,
    private readonly mirror: Mirror,
    private readonly watch: (player: number) => void,
    private readonly roam?: () => void,
  ) {}

  say(text: string): void {
    refill(this.element, el("span", {}, text));
  }

  show(watched: number, roaming: boolean, last: Child): void {
    const { app, mirror, roam } = this;
    const { t } = app;
    const roamButton = roam && iconButton("roam", t("roam"), roaming ? () => this.follow(this.asked) : roam);
    if (roamButton) roamButton.ariaPressed = String(roaming);
    const label = roaming
      ? t("roaming")
      : watched
        ? t("watching", { name: nameOf(app, mirror, watched) })
        : t("nobodyToWatch");
    refill(
      this.element,
      iconButton("previous", t("previousPlayer"), () => this.step(watched, -1)),
      button("followed", () => this.openList(), el("bdi", {}, label)),
      iconButton("next", t("nextPlayer"), () => this.step(watched, 1)),
      roamButton,
      last,
    );
  }

  private follow(player: number): void {
    this.asked = player;
    this.watch(player);
  }

  /** People come first, in an order that scores do not change. */
  private others(): Player[] {
    const { players, player } = this.mirror;
    return [...players.values()]
      .filter(({ id }) => id !== player)
      .sort((a, b) => Number(a.bot) - Number(b.bot) || a.name.localeCompare(b.name, this.app.language) || a.id - b.id);
  }

  private step(watched: number, step: number): void {
    const ids = this.others().map(({ id }) => id);
    const from = ids.indexOf(ids.includes(this.asked) ? this.asked : watched);
    if (ids.length > 0) this.follow(ids[(from + step + ids.length) % ids.length]);
  }

  private openList(): void {
    const { t } = this.app;
    const choice = (player: number, ...children: Child[]) => {
      const choose = () => {
        this.follow(player);
        dialog.close();
      };
      return button("", choose, ...children);
    };
    const rows = this.others().map(({ id, name, bot, agent }) =>
      choice(id, el("bdi", {}, name || t("unnamed")), (bot || agent) && el("span.tag", {}, t(bot ? "bot" : "agent"))),
    );
    const dialog = openDialog(
      t,
      t("spectate"),
      el("div.choices-list", {}, choice(0, el("bdi", {}, t("theLeader"))), ...rows),
    );
  }
}
