// Keeps the preview's stills and writes the file, away from the game's thread.
import { pack } from "./file.ts";
import { type Still, writeGif } from "./gif.ts";
import { toShades } from "./palette.ts";
import { type Job, PREVIEW_HEIGHT, PREVIEW_WIDTH } from "./preview.ts";

const context = new OffscreenCanvas(PREVIEW_WIDTH, PREVIEW_HEIGHT).getContext("2d", { willReadFrequently: true });
const stills: Still[] = [];

self.onmessage = ({ data: job }: MessageEvent<Job>) => {
  while (stills.length > 1 && stills[0].atMs < job.startMs) stills.shift();
  if (!context) throw new Error("no 2D canvas in a worker");
  if ("still" in job) {
    context.drawImage(job.still, 0, 0);
    job.still.close();
    stills.push({ atMs: job.atMs, shades: toShades(context.getImageData(0, 0, PREVIEW_WIDTH, PREVIEW_HEIGHT).data) });
  } else {
    const file = pack(writeGif(PREVIEW_WIDTH, PREVIEW_HEIGHT, stills), job.records);
    self.postMessage(new Blob([file], { type: "image/gif" }));
  }
};
