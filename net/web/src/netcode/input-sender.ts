import { type Input, InputWriter, MAX_INPUTS } from "../wire/index.ts";
import type { Spec } from "./control.gen.ts";
import { clamp } from "./maths.ts";
import type { Mirror } from "./mirror.ts";
import { Action } from "./rules.ts";

/** The most lost time that is made up for after a slow frame. It is half of what the server lets a client bank. */
const CATCH_UP_MS = 150;
const MAX_WAITING_PRESSES = 16;
/** core.MaxPointer. */
const MAX_POINTER = 1e7;

/** Turns the controls into numbered inputs at the game's rate, and sends them in batches. */
export class InputSender {
  /** The pointer and the keys that are down. Every input takes them as they are. */
  readonly controls = { x: 0, y: 0, held: 0 };

  private readonly input: Input = { x: 0, y: 0, held: 0, action: Action.none, arg: 0 };
  private readonly presses: { action: number; arg: number }[] = [];
  private readonly writer = new InputWriter();
  private spec: Spec | undefined;
  private made = 0;
  private unsent = 0;
  private dueMs: number | undefined;
  /**
   * Whether the world has the controls. One that stands still drops what it is sent, and a press may
   * change what they steer, as a switch to one's other half does, after its own input has been applied.
   */
  private delivered = false;

  constructor(
    private readonly mirror: Mirror,
    private readonly send: (batch: Uint8Array<ArrayBuffer>) => void,
  ) {}

  /** Starts numbering again, for a new world or connection. With no spec, inputs stop. Old presses are dropped. */
  restart(spec: Spec | undefined): void {
    this.spec = spec;
    this.made = this.unsent = this.presses.length = 0;
    this.dueMs = undefined;
    this.delivered = false;
  }

  /** Asks for something once: now, or with the next input where inputs are steps. */
  press(action: number, arg: number, nowMs: number): void {
    if (this.presses.length < MAX_WAITING_PRESSES) this.presses.push({ action, arg });
    if (this.spec && !this.spec.inputMoves) this.make(nowMs, true);
  }

  /** Makes the inputs that are due, and returns the share of the time to the next one that has passed. */
  advance(nowMs: number): number {
    const { spec } = this;
    if (!spec) return 1;
    // Where an input only sets a course, a missed one is not worth making up for.
    const oldestMs = nowMs - (spec.inputMoves ? CATCH_UP_MS : spec.inputMs / 2);
    this.dueMs = Math.max(this.dueMs ?? nowMs, oldestMs);
    for (; this.dueMs <= nowMs; this.dueMs += spec.inputMs) {
      if (spec.inputMoves || this.hasNews()) this.make(nowMs, false);
    }
    if (!spec.inputMoves && (this.controls.held !== this.input.held || this.presses.length > 0)) {
      this.make(nowMs, true);
    }
    if (this.unsent * spec.inputMs >= spec.batchMs || (this.unsent > 0 && !spec.inputMoves && !this.hasNews())) {
      this.flush();
    }
    return clamp(1 - (this.dueMs - nowMs) / spec.inputMs, 0, 1);
  }

  /** Where an input only sets a course, one that repeats the last is not sent. */
  private hasNews(): boolean {
    const { input, controls } = this;
    if (this.mirror.paused) this.delivered = false;
    const moved = pointer(controls.x) !== input.x || pointer(controls.y) !== input.y;
    return moved || (!this.delivered && !this.mirror.paused);
  }

  private make(nowMs: number, urgent: boolean): void {
    const { input, controls, writer } = this;
    const press = this.presses.shift();
    input.x = pointer(controls.x);
    input.y = pointer(controls.y);
    input.held = controls.held;
    input.action = press?.action ?? Action.none;
    input.arg = press?.arg ?? 0;
    this.made++;
    this.delivered = !this.mirror.paused && !press;
    if (this.unsent++ === 0) writer.begin(this.made, Math.floor(nowMs));
    writer.add(input);
    this.mirror.predict(this.made, input);
    if (urgent || press || this.unsent === MAX_INPUTS) this.flush();
  }

  private flush(): void {
    this.unsent = 0;
    this.send(this.writer.finish());
  }
}

/** Rounds as the wire does, so that prediction steps with what the server will get. */
function pointer(value: number): number {
  return Number.isNaN(value) ? 0 : Math.fround(clamp(value, -MAX_POINTER, MAX_POINTER));
}
