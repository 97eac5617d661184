import type { ServerMessage } from "../netcode/control.gen.ts";
import type { Mirror, Packet } from "../netcode/mirror.ts";
import { isState } from "../wire/index.ts";
import type { Recorded } from "./file.ts";

export const REPLAY_MS = 20_000;
/** How often a full state is kept, for a replay to start from. */
const KEYFRAME_MS = 1000;
/** Past this, the replay gets shorter. It leaves room for the preview within a file's limit. */
const MAX_BYTES = 40 << 20;

/** A full state, and the packets from it to the next. */
interface Chunk {
  startMs: number;
  start: Packet[];
  rest: Recorded[];
  bytes: number;
}

/** Keeps the last 20 seconds of what a mirror was told about the world. */
export class ReplayBuffer {
  private readonly chunks: Chunk[] = [];
  private bytes = 0;
  frozen = false;

  constructor(private readonly mirror: Mirror) {
    mirror.onPacket.add(this.record);
  }

  stop(): void {
    this.mirror.onPacket.delete(this.record);
  }

  freeze(frozen: boolean): void {
    // Each state builds on the one before, so nothing can follow a gap.
    if (this.frozen && !frozen) this.bytes = this.chunks.length = 0;
    this.frozen = frozen;
  }

  /** When the oldest record came, on the mirror's clock. */
  get startMs(): number {
    return this.chunks[0]?.startMs ?? 0;
  }

  /** Returns the replay, which is empty until a state has come. */
  records(): Recorded[] {
    const start = (this.chunks[0]?.start ?? []).map((packet) => ({ atMs: 0, packet: shareable(packet) }));
    const rest = this.chunks.flatMap((chunk) => chunk.rest);
    return [
      ...start,
      ...rest.map(({ atMs, packet }) => ({ atMs: atMs - this.startMs, packet: shareable(packet) })),
    ].filter(({ packet }) => packet.length > 0);
  }

  private readonly record = (packet: Packet, nowMs: number): void => {
    if (this.frozen) return;
    const { chunks } = this;
    const last = chunks.at(-1);
    if (last) {
      last.rest.push({ atMs: nowMs, packet });
      last.bytes += packet.length;
      this.bytes += packet.length;
    }
    if (!isState(packet) || (last && nowMs - last.startMs < KEYFRAME_MS)) return;
    const start = this.mirror.snapshot();
    if (start.length > 0) chunks.push({ startMs: nowMs, start, rest: [], bytes: 0 });
    // After a long drop, the oldest chunk would put all of that time into the replay.
    const isOld = () => nowMs - chunks[1].startMs >= REPLAY_MS || nowMs - chunks[0].startMs >= 2 * REPLAY_MS;
    while (chunks.length > 1 && (isOld() || this.bytes > MAX_BYTES)) {
      this.bytes -= chunks[0].bytes;
      chunks.shift();
    }
  };
}

/** Replays get passed round, so they hold no chat, no token and no way into a private room. */
function shareable(packet: Packet): Packet {
  if (typeof packet !== "string") return packet;
  const { welcome, world, roster, lobby, settings, game }: ServerMessage = JSON.parse(packet);
  if (welcome) {
    const room = welcome.room.private ? { ...welcome.room, name: "" } : welcome.room;
    // Fields are named one by one, so that a secret that is added to the welcome stays out.
    const { version, member, settings, world, lobby, resumed } = welcome;
    return JSON.stringify({ welcome: { version, room, member, settings, world, lobby, resumed } });
  }
  return world || roster || lobby || settings || game ? packet : "";
}
