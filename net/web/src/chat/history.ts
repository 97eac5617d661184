import type { Chat } from "../netcode/index.ts";

type Line = Pick<Chat, "member" | "text">;

/**
 * Returns the lines of a room's history that come after those on the screen. It returns undefined if the two do not
 * join up, as when lines were retracted meanwhile.
 */
export function missedLines<L extends Line>(shown: Line[], history: L[]): L[] | undefined {
  if (shown.length === 0 || history.length === 0) return history;
  for (let end = history.length; end > 0; end--) {
    const overlap = Math.min(end, shown.length);
    const tail = shown.slice(-overlap);
    const same = ({ member, text }: Line, i: number) => member === tail[i].member && text === tail[i].text;
    if (history.slice(end - overlap, end).every(same)) return history.slice(end);
  }
  return undefined;
}
