import type { Translate } from "../text/translate.ts";

/** What each part of the admin page works with. */
export interface Desk {
  t: Translate;
  number(value: number, decimals?: number): string;
  /** Runs a command, and shows it and its answer in the console. */
  run(command: string): void;
}
