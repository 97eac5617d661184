import { Known, NO_EATER, State } from "../../wire/index.ts";
import type { RoomInfo, Spec, Welcome } from "../control.gen.ts";
import { Frame } from "../frame.ts";
import { Interpolator } from "../interpolator.ts";
import type { Rules } from "../rules.ts";

export const SPEC: Spec = {
  stepMs: 50,
  sendMs: 50,
  inputMs: 50,
  batchMs: 50,
  inputMoves: false,
  seats: 4,
  slots: 1 << 16,
  halfWidth: 1000,
  halfHeight: 1000,
  quantum: 1,
  teams: 0,
};

export function welcome(token: string, spec = SPEC, more: Partial<Welcome> = {}): string {
  const fields: Partial<Welcome> = {
    token,
    member: 1,
    room: { name: "ffa~2" } as RoomInfo,
    history: [],
    loginNonce: `nonce of ${token}`,
    settings: { SOCKET_RECONNECT: 5000 },
    world: { player: 1, spec, players: [] },
    ...more,
  };
  return JSON.stringify({ welcome: fields });
}

/** Stands in for the decoder: a test moves entities about, and an interpolator hears of it. */
export class Script {
  readonly state = new State();
  private readonly frame = new Frame();
  private readonly interpolator = new Interpolator();

  constructor() {
    this.interpolator.reset(SPEC.sendMs);
  }

  add(slot: number, x: number): void {
    const { state } = this;
    state.known[slot] = Known.moving;
    state.x[slot] = x;
    state.size[slot] = 10;
    state.moving[state.movingCount++] = slot;
    this.interpolator.added(slot);
  }

  remove(slot: number, eater = NO_EATER): void {
    const { state } = this;
    const at = state.moving.indexOf(slot);
    state.known[slot] = Known.no;
    state.moving.copyWithin(at, at + 1, state.movingCount--);
    this.interpolator.removed(slot, eater);
  }

  send(): void {
    this.interpolator.push(this.state);
    this.state.timeMs += SPEC.sendMs;
  }

  show(serverMs: number, rules: Rules = {}): Frame {
    this.interpolator.show(this.frame, serverMs, rules)?.swallow(this.frame);
    return this.frame;
  }
}
