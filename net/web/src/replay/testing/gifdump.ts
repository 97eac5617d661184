import { execFileSync } from "node:child_process";

/** Decodes a GIF with Go's image/gif, which shares no code with our writer. */
export function decodeWithGo(file: Uint8Array): { delayMs: number; rgb: Buffer }[] {
  const options = { cwd: new URL("testdata/gifdump", import.meta.url), input: file, maxBuffer: 1 << 28 };
  const frames: { delayMs: number; rgb: string }[] = JSON.parse(`${execFileSync("go", ["run", "."], options)}`);
  return frames.map(({ delayMs, rgb }) => ({ delayMs, rgb: Buffer.from(rgb, "base64") }));
}
