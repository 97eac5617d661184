/** The server finds a guest by this much of their id. */
const MIN_LENGTH = 4;

/** Maps each guest's id to the shortest start of it that no other of these ids has. Empty ids are left out. */
export function idTags(ids: string[]): Map<string, string> {
  const sorted = [...new Set(ids)].filter(Boolean).sort();
  return new Map(
    sorted.map((id, index) => {
      const shared = (tag: string) => [sorted[index - 1], sorted[index + 1]].some((other) => other?.startsWith(tag));
      let length = MIN_LENGTH;
      while (length < id.length && shared(id.slice(0, length))) length++;
      return [id, id.slice(0, length)];
    }),
  );
}
