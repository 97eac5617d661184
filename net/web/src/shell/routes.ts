// A room's address is the page's with #room=NAME, so it can be shared, reloaded and left by the back button.
import type { Hello } from "../netcode/index.ts";
import { parsePartyCode } from "./party-code.ts";

export const WAITING_ROOM = "#lobbies";
const OPTION_PREFIX = "option.";

export function roomAddress(name: string): string {
  return `#${new URLSearchParams({ room: name })}`;
}

/** Returns the hello that leads to an address, or undefined for the front page. */
export function helloFor(hash: string): Hello | undefined {
  if (hash === WAITING_ROOM) return { waitingRoom: {} };
  const room = new URLSearchParams(hash.slice(1)).get("room");
  if (room) return { room };
  return partyIn(hash) ? {} : undefined; // With no destination, a hello leads to the party.
}

/** Returns the code in a party's link, or nothing. */
export function partyIn(hash: string): string {
  return parsePartyCode(new URLSearchParams(hash.slice(1)).get("party") ?? "");
}

/** Reads ?team= and ?option.NAME= from the page's address. The game on the server decides what they mean. */
export function choicesIn(search: string): Pick<Hello, "team" | "options"> {
  const query = new URLSearchParams(search);
  const options = [...query].flatMap(([key, value]) =>
    key.startsWith(OPTION_PREFIX) ? [[key.slice(OPTION_PREFIX.length), value]] : [],
  );
  return {
    team: query.get("team") ?? undefined,
    options: options.length > 0 ? Object.fromEntries(options) : undefined,
  };
}

/** Notes where the player is. Only leaving the front page adds to the history, so "back" always leads there. */
export function setAddress(hash: string): void {
  if (hash === location.hash) return;
  history[location.hash ? "replaceState" : "pushState"](null, "", location.pathname + location.search + hash);
}
