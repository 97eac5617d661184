// A room's address is the page's with #room=NAME, so it can be shared, reloaded and left by the back button.
import type { Hello } from "../netcode/index.ts";

export const WAITING_ROOM = "#lobbies";

export function roomAddress(name: string): string {
  return `#${new URLSearchParams({ room: name })}`;
}

/** Returns the hello that leads to an address, or undefined for the front page. */
export function helloFor(hash: string): Hello | undefined {
  if (hash === WAITING_ROOM) return { waitingRoom: {} };
  const room = new URLSearchParams(hash.slice(1)).get("room");
  return room ? { room } : undefined;
}

/** Notes where the player is. Only leaving the front page adds to the history, so "back" always leads there. */
export function setAddress(hash: string): void {
  if (hash === location.hash) return;
  history[location.hash ? "replaceState" : "pushState"](null, "", location.pathname + location.search + hash);
}
