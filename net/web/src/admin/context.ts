import type { Translate } from "../text/translate.ts";

/** A command's answer, or why it failed. */
export interface Outcome {
  text: string;
  failed: boolean;
}

/** What each part of the admin page works with. */
export interface Context {
  t: Translate;
  language: string;
  number(value: number, decimals?: number): string;
  /** Runs a button's command. Its answer shows in the console, and for a moment over the page. */
  run(command: string): Promise<Outcome>;
}
