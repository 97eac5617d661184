/** One note or noise. It starts at once, and dies away over its length. */
export interface Tone {
  /** The default is a sine. Noise is duller the lower its pitch. */
  wave?: "sine" | "triangle" | "square" | "noise";
  hz: number;
  /** The pitch that it has slid to by its end. */
  toHz?: number;
  ms: number;
  delayMs?: number;
  /** From 0 to 1. The default is 0.5. */
  gain?: number;
}

/** Something to hear. It is made or loaded once, so make a sound once and keep it. */
export class Sound {
  /** @param source is tones to play together, or a file such as `new URL("hit.mp3", import.meta.url)`. */
  constructor(readonly source: readonly Tone[] | URL) {}
}
