// What a room's page leaves for the next page in the same tab, so that a reload keeps the seat.
// It is stored only from the end of one page to the start of the next. A duplicated tab copies the storage of a page
// that is running, so it finds nothing, and joins as another player.
import type { Seat } from "../netcode/index.ts";
import { choicesIn } from "./routes.ts";

const KEY = "morula.handover.1";

export interface Handover {
  /** The room and the choices that the seat is for. */
  address: string;
  seat: Seat;
  /** Chat lines that were yet to be sent. */
  unsent: string[];
  /** The line that was being typed, if the chat had the focus. */
  draft?: string;
  spectating: boolean;
  magnification: number;
}

export function currentAddress(): string {
  return JSON.stringify([location.pathname, location.hash, choicesIn(location.search)]);
}

export function storeHandover(handover: Handover): void {
  try {
    sessionStorage.setItem(KEY, JSON.stringify(handover));
  } catch {
    // With no storage, a reload joins afresh.
  }
}

/** Returns what the last page left, once. */
export function takeHandover(): Handover | undefined {
  try {
    const stored = sessionStorage.getItem(KEY);
    sessionStorage.removeItem(KEY);
    return stored ? JSON.parse(stored) : undefined;
  } catch {
    return undefined;
  }
}
