import type { Picture } from "../draw/picture.ts";
import { foldRooms, RegionMenu } from "../fleet/rooms.ts";
import type { Directory, RoomInfo } from "../netcode/index.ts";
import { LeaderboardPage } from "../records/page.ts";
import { chooseReplay } from "../replay/page.ts";
import { LANGUAGES } from "../text/translate.ts";
import { type App, type LoadedGame, type Page, roomTitle } from "./app.ts";
import { openCreateRoom } from "./create.ts";
import { button, el, refill } from "./dom.ts";
import { icon, iconButton } from "./icons.ts";
import { openOptions } from "./options.ts";
import { openParty, spellCode } from "./party.ts";
import { profileFields } from "./profile.ts";

const POLL_MS = 3000;
const COVER_HEIGHT_PX = 360;

/** The body of GET /api/site. */
interface Site {
  name: string;
  logo: string;
  motd: string;
  links: { label: string; url: string }[];
}

/** Lists the server's games and rooms, with live player counts. */
export class FrontPage implements Page {
  readonly element: HTMLElement;
  private readonly online = el("p.online");
  private readonly heading = el(
    "h1",
    {},
    el("img", { src: "api/logo", alt: "" }),
    el("bdi.site-name", {}, document.title),
  );
  private readonly slogan = el("p.slogan", { dir: "auto" });
  private readonly links = el("div.links");
  private readonly partyButton: HTMLElement;
  private readonly profile: HTMLElement;
  private readonly cards = el("div.games");
  /** The changing part of each game's card, by name. */
  private readonly details = new Map<string, HTMLElement>();
  private readonly games = new Map<string, LoadedGame>();
  private readonly regions: RegionMenu;
  private timer = 0;
  private closed = false;

  constructor(private readonly app: App) {
    const { t } = app;
    const play = (event: Event) => {
      event.preventDefault();
      app.routes.join({}, true);
    };
    const options = iconButton("options", t("options"), () => openOptions(app, [...this.games.values()]));
    this.regions = new RegionMenu(app);
    this.profile = profileFields(app, { skins: true });
    this.offerSkins(false);
    this.partyButton = button("quiet.party", () => openParty(app));
    this.slogan.append(t("slogan"));
    app.party.onChange.add(this.showParty);
    this.showParty();
    this.element = el(
      "main.front",
      {},
      el(
        "nav",
        {},
        this.regions.element,
        languageMenu(app),
        iconButton("trophy", t("leaderboards"), () => app.show(() => new LeaderboardPage(app))),
        iconButton("replay", t("openReplay"), () => chooseReplay(app)),
        options,
      ),
      this.heading,
      this.slogan,
      el("form.panel.enter", { onsubmit: play }, this.profile, el("button.primary", {}, t("play"))),
      this.partyButton,
      this.links,
      this.online,
      this.cards,
    );
    void this.poll();
  }

  close(): void {
    this.closed = true;
    clearTimeout(this.timer);
    this.app.party.onChange.delete(this.showParty);
  }

  private readonly showParty = (): void => {
    const { party, t } = this.app;
    refill(
      this.partyButton,
      icon("people"),
      party.code ? `${t("party")} ${spellCode(party.code)}` : t("playWithFriends"),
    );
  };

  private offerSkins(offered: boolean): void {
    this.profile.querySelector("button")?.toggleAttribute("hidden", !offered);
  }

  private showSite({ name, logo, motd, links }: Site): void {
    document.title = name;
    refill(this.heading, el("img", { src: logo, alt: "" }), el("bdi.site-name", {}, name));
    this.heading.classList.toggle("long", name.length > 12);
    refill(this.slogan, motd || this.app.t("slogan"));
    refill(
      this.links,
      ...links.map(({ label, url }) => el("a", { href: url, target: "_blank", rel: "noopener" }, el("bdi", {}, label))),
    );
  }

  private async poll(): Promise<void> {
    try {
      if (!document.hidden || this.details.size === 0) {
        const [site, directory] = await Promise.all(
          ["api/site", "api/rooms"].map(async (path) => (await fetch(path)).json()),
        );
        this.showSite(site);
        await this.list(directory);
      }
    } catch {
      this.online.className = "online down";
      refill(this.online, this.app.t("unreachable"));
    }
    if (!this.closed) this.timer = window.setTimeout(() => this.poll(), POLL_MS);
  }

  private async list({ games, rooms }: Directory): Promise<void> {
    const { app } = this;
    const load = async ({ name, client }: Directory["games"][number]) => {
      if (client && !this.games.has(name)) this.games.set(name, await app.loadGame(name, client));
    };
    // A game whose client fails to load is left off, and the others are still offered.
    await Promise.all(games.map((info) => load(info).catch(console.error)));

    this.regions.update(rooms);
    this.offerSkins([...this.games.values()].some((game) => game.skins));
    const nameField = this.profile.querySelector("input");
    if (nameField && rooms[0]?.nameLength) nameField.maxLength = rooms[0].nameLength;
    const count = games.reduce((sum, info) => sum + info.players, 0);
    this.online.className = "online";
    refill(this.online, app.t("online", { count: app.formatNumber(count) }));
    for (const info of games) {
      const game = this.games.get(info.name);
      const own = foldRooms(rooms).filter((room) => room.game === info.name);
      this.details.get(info.name)?.parentElement?.toggleAttribute("hidden", own.length === 0);
      if (!game || own.length === 0) continue;
      const open = info.match ? [] : own;
      const unlocked = own.some((room) => !room.locked);
      const create = () => openCreateRoom(app, { game, modes: info.modes, rooms: own, match: info.match });
      const quick = () => app.routes.join({ quickMatch: info.name }, true);
      refill(
        this.details.get(info.name) ?? this.addCard(game),
        el("header", {}, el("h2", {}, game.t("title")), el("span.count", {}, app.formatNumber(info.players))),
        el("p", {}, game.t("tagline")),
        el(
          "div.actions",
          {},
          unlocked && button("accent", quick, app.t(info.match ? "quickMatch" : "play")),
          info.match && button("", () => app.routes.join({ waitingRoom: {} }), app.t("lobbies")),
          info.modes.length > 0 && button("", create, app.t("privateRoom")),
        ),
        open.length > (unlocked ? 1 : 0) && el("div.rooms", {}, ...open.map((room) => this.roomButton(room, game))),
      );
    }
  }

  private addCard(game: LoadedGame): HTMLElement {
    const details = el("div.details");
    this.details.set(game.name, details);
    this.cards.append(el("section.panel.game", { ariaLabel: game.t("title") }, cover(game.cover), details));
    return details;
  }

  private roomButton(room: RoomInfo, game: LoadedGame): HTMLElement {
    const join = () => this.app.routes.join({ room: room.name }, true);
    return button(
      "room",
      join,
      el("bdi", {}, roomTitle(room, game)),
      room.locked && icon("lock"),
      el("small.count", {}, this.app.formatNumber(room.players)),
    );
  }
}

function cover(picture: Picture | undefined): HTMLElement {
  const half = COVER_HEIGHT_PX / 2;
  const canvas = el("canvas.cover", { width: COVER_HEIGHT_PX * 2, height: COVER_HEIGHT_PX });
  const pen = canvas.getContext("2d") as CanvasRenderingContext2D;
  pen.setTransform(half, 0, 0, half, COVER_HEIGHT_PX, half);
  picture?.paint(pen);
  return canvas;
}

function languageMenu(app: App): HTMLElement {
  const choices = Object.entries(LANGUAGES).map(([code, name]) => new Option(name, code, false, code === app.language));
  const onchange = () => {
    app.preferences.set("language", menu.value);
    app.applyPreferences();
    app.routes.home();
  };
  const menu = el("select", { ariaLabel: app.t("language"), onchange }, ...choices);
  return el("label.language", {}, app.language !== "en" && el("small", {}, app.t("modelTranslated")), menu);
}
