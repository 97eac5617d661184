import { colorOf } from "../draw/color.ts";
import { drawGround } from "../draw/ground.ts";
import type { App } from "./app.ts";

const FRAME_MS = 1000 / 30;
const BODIES = 150;
/** One body in this many is a big one. */
const BIG_EVERY = 11;
/** Steps of the plastic number scatter points evenly, with no random numbers. */
const STEP_X = 0.7548776662;
const STEP_Y = 0.569840291;

/** The cells that drift behind the menus while no game is on the canvas. */
export class Backdrop {
  private request = 0;

  constructor(private readonly app: App) {}

  start(): void {
    this.stop();
    const still = matchMedia("(prefers-reduced-motion: reduce)");
    let drawn = "";
    const onFrame = (nowMs: number) => {
      this.request = requestAnimationFrame(onFrame);
      // It drifts so slowly that half the frames will do, and a still one needs none: menus spare the battery.
      const moment = still.matches ? 0 : Math.floor(nowMs / FRAME_MS);
      const wanted = `${moment} ${innerWidth} ${innerHeight} ${this.app.theme}`;
      if (wanted !== drawn) this.draw(still.matches ? 0 : nowMs / 1000);
      drawn = wanted;
    };
    this.request = requestAnimationFrame(onFrame);
  }

  stop(): void {
    cancelAnimationFrame(this.request);
  }

  private draw(seconds: number): void {
    const { painter } = this.app;
    const { camera } = painter;
    this.app.beginFrame();
    Object.assign(camera, { x: 0, y: 0, zoom: Math.max(camera.width, camera.height) / 1800 });
    drawGround(painter, 1e4, 1e4, 64);
    for (let body = 0; body < BODIES; body++) {
      const big = body % BIG_EVERY === 0;
      const sway = big ? 60 : 14;
      const x = (((body * STEP_X) % 1) - 0.5) * 1900 + Math.sin(seconds * 0.21 + body) * sway;
      const y = (((body * body * STEP_Y) % 1) - 0.5) * 1900 + Math.cos(seconds * 0.17 + body * 2) * sway;
      const radius = big ? 40 + ((body * 37) % 90) : 4 + (body % 4);
      painter.alpha = big ? 0.16 : 0.5;
      painter.circle(x, y, radius, colorOf(body));
      if (big) painter.ring(x, y, radius, 4, colorOf(body));
    }
    painter.end();
  }
}
