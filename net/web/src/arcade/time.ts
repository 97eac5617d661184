/** Says whether something happened within the last lastsMs. After a seek back in a replay, it may lie in the future. */
export function isRecent(happenedMs: number, nowMs: number, lastsMs: number): boolean {
  return nowMs >= happenedMs && nowMs - happenedMs <= lastsMs;
}
