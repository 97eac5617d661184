import type { Recorded } from "./file.ts";

export const PREVIEW_WIDTH = 384;
export const PREVIEW_HEIGHT = 216;
export const STILL_EVERY_MS = 125;

/** What the worker is sent: a still to keep, or records to answer with a file. Stills before startMs are dropped. */
export type Job = { startMs: number } & ({ still: ImageBitmap; atMs: number } | { records: Recorded[] });
