/** So many splits take one cell to the highest limit that a room may have. */
export const MAX_SPLITS = 12;

/** Names the key that splits so many times. Players' bindings are stored under these names. */
export function splitKeyName(count: number): string {
  return ["splitTwice", "splitThrice", "splitFourTimes"][count - 2] ?? `split${count}`;
}
