import type { RoomInfo } from "../netcode/index.ts";
import type { App } from "../shell/app.ts";
import { el } from "../shell/dom.ts";

/**
 * Folds a fleet's instances of each of the operator's rooms into one, under the bare name, for which the gateway
 * chooses a server. A single server's rooms have no server in their names, and stay as they are.
 */
export function foldRooms(rooms: RoomInfo[]): RoomInfo[] {
  const folded = new Map<string, RoomInfo>();
  for (const room of rooms) {
    const name = room.permanent ? room.name.split("@")[0] : room.name;
    folded.set(name, { ...room, name, players: room.players + (folded.get(name)?.players ?? 0) });
  }
  return [...folded.values()];
}

/** Lets the player choose among a fleet's regions. It stays hidden unless there are several. */
export class RegionMenu {
  readonly element: HTMLSelectElement;
  private listed = "";

  constructor(private readonly app: App) {
    const onchange = () => app.preferences.set("region", this.element.value);
    this.element = el("select", { ariaLabel: app.t("region"), hidden: true, onchange });
  }

  update(rooms: RoomInfo[]): void {
    const { app, element } = this;
    const regions = [...new Set(rooms.flatMap((room) => room.region || []))].sort();
    if (regions.join() === this.listed) return;
    this.listed = regions.join();
    element.hidden = regions.length < 2;
    const chosen = app.preferences.text("region");
    const options = regions.map((region) => new Option(region, region, false, region === chosen));
    element.replaceChildren(new Option(app.t("anyRegion"), ""), ...options);
  }
}
