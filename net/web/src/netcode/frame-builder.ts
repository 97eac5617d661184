import type { Input, Latencies, State } from "../wire/index.ts";
import type { World } from "./control.gen.ts";
import { Extrapolator } from "./extrapolator.ts";
import type { Frame } from "./frame.ts";
import type { Interpolator } from "./interpolator.ts";
import { Predictor } from "./predictor.ts";
import type { Motion, Rules } from "./rules.ts";
import type { Stats, Switches } from "./stats.ts";
import { Steerer } from "./steering.ts";
import { Timeline } from "./timeline.ts";

/** The parts of a mirror that a frame builder works on. */
export interface MirrorParts {
  readonly frame: Frame;
  readonly state: State;
  readonly interpolator: Interpolator;
  readonly latencies: Latencies;
  readonly switches: Switches;
  readonly stats: Stats;
}

/** Turns one world's states into frames: the past interpolated, and then whatever the game's rules bring forward. */
export class FrameBuilder {
  predictor: Predictor | undefined;
  private rules: Rules = {};
  private steerer: Steerer | undefined;
  private extrapolator: Extrapolator | undefined;
  private readonly timeline: Timeline;
  private arrivedMs = 0;
  private shownMs: number | undefined;
  /** Only a world that takes one's inputs is predicted. A replay shows what the server saw. */
  private sendsInput = false;

  constructor(
    private readonly parts: MirrorParts,
    private readonly world: World,
  ) {
    this.timeline = new Timeline(world.spec.sendMs);
    parts.interpolator.reset(world.spec.sendMs);
  }

  use(rules: Rules): void {
    const { state, interpolator, latencies, switches, stats } = this.parts;
    const { spec, player } = this.world;
    this.rules = rules;
    this.predictor = rules.motion && new Predictor(rules.motion, spec.inputMs, switches, stats);
    this.steerer = rules.steering && new Steerer(rules.steering, spec, player);
    this.extrapolator = rules.heading && new Extrapolator(state, interpolator.idOfSlot, latencies);
  }

  onInput(number: number, input: Readonly<Input>): void {
    this.sendsInput = true;
    this.predictor?.step(number, input);
  }

  onState(nowMs: number): void {
    const { state, interpolator } = this.parts;
    this.arrivedMs = nowMs;
    interpolator.push(state);
    this.timeline.arrived(state.timeMs, nowMs);
    if (this.sendsInput) this.predictor?.reconcile(state.ack, state.own);
  }

  show(nowMs: number, inputShare: number): void {
    const { frame, interpolator, switches, stats } = this.parts;
    const { rules, predictor, world } = this;
    const dtMs = Math.max(nowMs - (this.shownMs ?? nowMs), 0);
    this.shownMs = nowMs;
    const serverMs = this.timeline.advance(nowMs, dtMs, switches.extraDelayMs);
    stats.bufferMs = switches.interpolation ? this.timeline.bufferMs : 0;
    const segment = interpolator.show(frame, switches.interpolation ? serverMs : Number.POSITIVE_INFINITY, rules);

    if (rules.motion && predictor?.active) {
      predictor.show(dtMs, inputShare);
      this.placeOwn(predictor, rules.motion);
    }
    if (rules.heading && predictor?.active && switches.interpolation) {
      const ageMs = Math.max(nowMs - this.arrivedMs, 0);
      this.extrapolator?.apply(frame, rules.heading, world.spec, world.player, ageMs, dtMs);
    } else {
      this.extrapolator?.skip();
    }
    if (this.sendsInput && switches.prediction) {
      this.steerer?.apply(frame, nowMs, dtMs, stats.pingMs + stats.bufferMs);
    }
    segment?.swallow(frame);
  }

  private placeOwn(predictor: Predictor, motion: Motion): void {
    const { frame } = this.parts;
    for (let i = 0; i < frame.living; i++) {
      if (frame.owner[i] !== this.world.player || frame.kind[i] !== motion.kind) continue;
      frame.x[i] = predictor.x;
      frame.y[i] = predictor.y;
      if (motion.extra) frame.extra[i] = motion.extra(predictor.state, frame.extra[i]);
    }
    if (motion.fixedCamera) return;
    frame.cameraX = predictor.x;
    frame.cameraY = predictor.y;
  }
}
