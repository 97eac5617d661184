// Reports the client's script time with 7,500 moving cells on the screen, from decoding to the last draw call.
// Every shape is uploaded, but only the first is rasterised: a GPU's time is no script time, and in software it would
// take every core.
import assert from "node:assert/strict";
import { launchBrowser, serve, settings, until, visit } from "../e2e/harness.ts";

/** A view holds at most 8,192 moving entities. */
const CELLS = 7500;
const WARM_UP_FRAMES = 100;
const FRAMES = 300;

/** Each bot bursts into about 50 cells that never merge, and nobody can eat. The whole map is in view. */
const CROWD = {
  BOTS: 160,
  BOT_SPAWN_SIZE: 700,
  PLAYER_AUTOSPLIT_SIZE: 100,
  PLAYER_MERGE_TIME: 1000,
  PLAYER_MIN_EJECT_SIZE: 1000,
  PLAYER_VIEW_MIN: 40_000,
  PLAYER_SAFE_SPAWN_RADIUS: 0,
  EAT_MULT: 10,
  VIRUS_COUNT: 0,
  PELLET_COUNT: 0,
  MAP_HW: 19_000,
  MAP_HH: 10_500,
};

const cleanUps: (() => Promise<void>)[] = [];
const run = { after: (cleanUp: () => Promise<void>) => cleanUps.unshift(cleanUp) };
try {
  const browser = await launchBrowser();
  run.after(() => browser.close());
  const { url } = await serve(run, "--mode", "ffa", ...settings(CROWD));
  // Few device pixels spare the software compositor. What is drawn depends on CSS pixels alone.
  const screen = { viewport: { width: 1920, height: 1080 }, deviceScaleFactor: 0.2, framePauseMs: 0 };
  const page = await visit(run, browser, `${url}#room=ffa`, screen);
  await page.locator(".card").waitFor();
  await page.evaluate(() => {
    const gl = morula.painter.canvas.getContext("webgl2") as WebGL2RenderingContext;
    const draw = gl.drawArraysInstanced.bind(gl);
    gl.drawArraysInstanced = (mode, first, count) => draw(mode, first, count, 1);
    // The camera stays on the whole map, whoever leads.
    Object.assign(morula.painter.camera, { x: 0, y: 0, zoom: 0.05, follow() {}, zoomTo() {} });
    document.querySelector(".centre")?.remove();
  });
  await until("the crowd is there", () =>
    page.evaluate((cells) => morula.page.session.mirror.frame.living >= cells, CELLS),
  );

  const samples = await page.evaluate(
    (frames) =>
      new Promise<Record<"updateMs" | "frameMs" | "cells" | "shapes", number[]>>((resolve) => {
        const samples = {
          updateMs: [] as number[],
          frameMs: [] as number[],
          cells: [] as number[],
          shapes: [] as number[],
        };
        const { painter } = morula;
        const { mirror } = morula.page.session;
        const receive = mirror.receive.bind(mirror);
        mirror.receive = (packet, nowMs) => {
          const before = mirror.state.frame;
          const startMs = performance.now();
          receive(packet, nowMs);
          if (mirror.state.frame !== before) samples.updateMs.push(performance.now() - startMs);
        };
        const request = requestAnimationFrame;
        window.requestAnimationFrame = (callback) =>
          request((nowMs) => {
            const startMs = performance.now();
            callback(nowMs);
            samples.frameMs.push(performance.now() - startMs);
            const { living, x, y, size } = mirror.frame;
            samples.cells.push(
              x.subarray(0, living).filter((_, row) => painter.sees(x[row], y[row], size[row])).length,
            );
            samples.shapes.push(painter.drawn);
            if (samples.frameMs.length === frames) resolve(samples);
          });
      }),
    WARM_UP_FRAMES + FRAMES,
  );

  const warm = (values: number[]) => values.slice((values.length * WARM_UP_FRAMES) / (WARM_UP_FRAMES + FRAMES));
  const percentile = (values: number[], part: number) => {
    const sorted = warm(values).sort((a, b) => a - b);
    return sorted[Math.floor(sorted.length * part)];
  };
  const cells = percentile(samples.cells, 0.5);
  assert(cells >= CELLS, `only ${cells} cells were on the screen`);
  console.log(`${cells} cells on the screen, ${percentile(samples.shapes, 0.5)} shapes, ${FRAMES} frames`);
  const warmSum = (values: number[]) => warm(values).reduce((total, ms) => total + ms, 0);
  const meanMs = (warmSum(samples.updateMs) + warmSum(samples.frameMs)) / FRAMES;
  const perFrame = (samples.updateMs.length / samples.frameMs.length).toFixed(2);
  console.log(`Script time a frame: ${meanMs.toFixed(1)} ms on average, with ${perFrame} updates a frame`);
  const row = (...parts: number[][]) => {
    const sum = (part: number) => Number(parts.reduce((total, ms) => total + percentile(ms, part), 0).toFixed(1));
    return { "median ms": sum(0.5), "95th percentile ms": sum(0.95) };
  };
  console.table({
    "decoding an update": row(samples.updateMs),
    "interpolating and drawing": row(samples.frameMs),
    "a frame with an update": row(samples.updateMs, samples.frameMs),
  });
} finally {
  for (const cleanUp of cleanUps) await cleanUp();
}
