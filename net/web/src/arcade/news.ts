/** Says whether something is still news. After a replay's seek back, it may not have happened yet. */
export function isNews(happenedMs: number, nowMs: number, lastsMs: number): boolean {
  return nowMs >= happenedMs && nowMs - happenedMs <= lastsMs;
}
