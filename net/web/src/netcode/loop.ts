import type { Hello, Party } from "./control.gen.ts";
import type { Frame } from "./frame.ts";
import type { Mirror } from "./mirror.ts";

/** What feeds a mirror: a live session or a replay. */
export interface Source {
  readonly mirror: Mirror;
  /** Steps to a time on performance.now's clock, and brings the mirror's frame up to it. */
  advance(nowMs: number): void;
  /** Only a live session has these. */
  readonly hello?: Hello;
  readonly party?: Party;
  /** Whom a spectator with no seat follows. */
  readonly watched?: number;
  /** The time left on the lobby's or the match's clock, if one runs. */
  readonly remainingMs?: number;
  sendGameMessage?(type: string, data: unknown): boolean;
}

export interface Screen {
  /** Reads the controls. */
  capture(): void;
  draw(frame: Frame, nowMs: number): void;
}

/** Captures, steps and draws on every animation frame, until the function that it returns is called. */
export function runLoop(source: Source, screen: Screen): () => void {
  let request = requestAnimationFrame(function onFrame(nowMs) {
    request = requestAnimationFrame(onFrame);
    screen.capture();
    source.advance(nowMs);
    source.mirror.stats.countFrame(nowMs);
    screen.draw(source.mirror.frame, nowMs);
  });
  return () => cancelAnimationFrame(request);
}
