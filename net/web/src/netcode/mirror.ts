import type * as api from "../api.ts";
import { type Input, isState, Latencies, Leaderboard, Minimap, Op, State, type StateListener } from "../wire/index.ts";
import type { Lobby, Player, ServerMessage, Settings, Spec, Welcome, World } from "./control.gen.ts";
import { Frame } from "./frame.ts";
import { FrameBuilder } from "./frame-builder.ts";
import { Inbox } from "./game-messages.ts";
import { Interpolator } from "./interpolator.ts";
import type { Rules } from "./rules.ts";
import { Stats, type Switches } from "./stats.ts";

/** One message from the server: control as text, the rest as bytes. */
export type Packet = string | Uint8Array;

export type EffectListener = NonNullable<StateListener["effect"]>;

/** The client's copy of a room. It is fed packets, live or recorded, and has no socket or clock of its own. */
export class Mirror {
  welcome: Welcome | undefined;
  lobby: Lobby | undefined;
  settings: Settings = {};
  /** Whether the world stands still: in a pause, or while its players come back after a restart. */
  paused = false;
  /** Whether the last welcome resumed the world that was here before it, with the same player and spec. */
  continued = false;
  /** Absent until there is a world. */
  spec: Spec | undefined;
  /** One's own id in the world. */
  player = 0;
  readonly players = new Map<number, Player>();

  /** The newest state, as it came. Draw `frame` instead. */
  readonly state = new State();
  readonly frame = new Frame();
  readonly board = new Leaderboard();
  readonly minimap = new Minimap();
  readonly latencies = new Latencies();
  readonly switches: Switches = { prediction: true, reconciliation: true, interpolation: true };
  readonly stats = new Stats();
  readonly inbox = new Inbox();

  /** These hear of what has just been applied. */
  readonly onMessage = new Set<(message: ServerMessage) => void>();
  readonly onState = new Set<() => void>();
  readonly onEffect = new Set<EffectListener>();
  readonly onPacket = new Set<(packet: Packet, nowMs: number) => void>();

  private readonly interpolator = new Interpolator();
  private readonly listener: StateListener = {
    added: (slot) => this.interpolator.added(slot),
    removed: (slot, eater) => this.interpolator.removed(slot, eater),
    effect: (...effect) => {
      for (const listener of this.onEffect) listener(...effect);
    },
  };
  private rules: Rules = {};
  private builder: FrameBuilder | undefined;
  /** The last packet of each type that replaces the one before it. */
  private readonly tables = new Map<number, Uint8Array>();
  private hasState = false;

  /** The game's View.Own, from the newest state. Only its first `state.ownLength` bytes count. */
  get own(): DataView {
    return this.state.own;
  }

  /** Whether one's own body is being predicted exactly. */
  get predicting(): boolean {
    return this.builder?.predictor?.active ?? false;
  }

  /** The mirror as a game sees it. A game runs only while there is a world, and so a spec. */
  get forGame(): api.Mirror {
    return this as this & { spec: Spec };
  }

  /** Sets the game's netcode. Until then, everything is interpolated. */
  use(rules: Rules): void {
    this.rules = rules;
    this.builder?.use(rules);
  }

  /** Applies a packet, whose bytes must not change afterwards. It throws if they are malformed. */
  receive(packet: Packet, nowMs: number): void {
    this.stats.bytesIn += packet.length;
    if (typeof packet === "string") this.onControl(JSON.parse(packet));
    else if (isState(packet)) this.onStatePacket(packet, nowMs);
    else this.onTable(packet);
    for (const listener of this.onPacket) listener(packet, nowMs);
  }

  /** Predicts an input that is on its way to the server. */
  predict(number: number, input: Readonly<Input>): void {
    this.builder?.onInput(number, input);
  }

  /** Brings the frame up to nowMs, when `inputShare` of the time to the next input has passed. */
  show(nowMs: number, inputShare = 1): void {
    // After a resume, the last picture stays until there is a new one.
    if (this.hasState || !this.continued) this.builder?.show(nowMs, inputShare);
  }

  /** Returns packets that would bring another mirror to where this one is. */
  snapshot(): Packet[] {
    const { spec, player, lobby, settings } = this;
    if (!this.welcome || !spec || !this.hasState) return [];
    const world = { spec, player, players: [...this.players.values()] };
    const welcome: Welcome = { ...this.welcome, world, lobby, settings, resumed: false };
    return [JSON.stringify({ welcome }), ...this.tables.values(), this.state.snapshot()];
  }

  private onControl(message: ServerMessage): void {
    const { welcome, roster, chat } = message;
    if (welcome) {
      this.welcome = welcome;
      this.settings = welcome.settings ?? {};
    }
    if (welcome || chat?.notice === "NOTICE_UNPAUSED") this.paused = false;
    if (chat?.notice === "NOTICE_PAUSED" || chat?.notice === "NOTICE_AWAITING_PLAYERS") this.paused = true;
    this.settings = message.settings ?? this.settings;
    this.lobby = message.lobby ?? (welcome ? welcome.lobby : this.lobby);
    const world = message.world ?? welcome?.world;
    if (welcome || world) this.continued = welcome?.resumed === true && world !== undefined && this.isIn(world);
    if (world) this.enter(world);
    for (const id of roster?.left ?? []) this.players.delete(id);
    for (const player of roster?.players ?? []) this.players.set(player.id, player);
    if (message.game) this.inbox.receive(message.game);
    for (const listener of this.onMessage) listener(message);
  }

  private isIn({ player, spec }: World): boolean {
    return player === this.player && JSON.stringify(spec) === JSON.stringify(this.spec);
  }

  private enter(world: World): void {
    const { frame, state, interpolator, latencies, switches, stats } = this;
    this.spec = world.spec;
    this.player = world.player;
    this.players.clear();
    for (const player of world.players) this.players.set(player.id, player);
    state.reset();
    if (!this.continued) {
      this.tables.clear();
      this.inbox.clear();
      this.board.count = this.minimap.count = 0;
    }
    this.hasState = false;
    this.builder = new FrameBuilder({ frame, state, interpolator, latencies, switches, stats }, world);
    this.builder.use(this.rules);
  }

  private onStatePacket(packet: Uint8Array, nowMs: number): void {
    if (!this.builder) return;
    this.state.decode(packet, this.listener);
    this.hasState = true;
    this.builder.onState(nowMs);
    for (const listener of this.onState) listener();
  }

  private onTable(packet: Uint8Array): void {
    switch (packet[0]) {
      case Op.leaderboard:
        this.board.decode(packet);
        break;
      case Op.minimap:
        this.minimap.decode(packet);
        break;
      case Op.latencies:
        this.latencies.decode(packet);
        this.stats.pingMs = this.latencies.roundTripMs[this.player];
        break;
      default:
        return;
    }
    this.tables.set(packet[0], packet);
  }
}
