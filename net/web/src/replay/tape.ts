import type { ServerMessage } from "../netcode/control.ts";
import type { Mirror, Packet } from "../netcode/mirror.ts";
import { Op } from "../wire/index.ts";
import type { Recorded } from "./file.ts";

export const REPLAY_MS = 20_000;
/** How often a full state is kept, for a replay to start from. */
const REEL_MS = 1000;
/** Past this, the replay gets shorter. It leaves room for the preview within a file's limit. */
const MAX_BYTES = 40 << 20;

/** A full state, and the packets from it to the next. */
interface Reel {
  startMs: number;
  start: Packet[];
  rest: Recorded[];
  bytes: number;
}

/** Keeps the last 20 seconds of what a mirror was told about the world. */
export class Tape {
  private readonly reels: Reel[] = [];
  private bytes = 0;

  constructor(private readonly mirror: Mirror) {
    mirror.onPacket.add(this.record);
  }

  stop(): void {
    this.mirror.onPacket.delete(this.record);
  }

  /** When the oldest record came, on the mirror's clock. */
  get startMs(): number {
    return this.reels[0]?.startMs ?? 0;
  }

  /** Returns the replay, which is empty until a state has come. */
  records(): Recorded[] {
    const start = (this.reels[0]?.start ?? []).map((packet) => ({ atMs: 0, packet: shareable(packet) }));
    const rest = this.reels.flatMap((reel) => reel.rest);
    return [
      ...start,
      ...rest.map(({ atMs, packet }) => ({ atMs: atMs - this.startMs, packet: shareable(packet) })),
    ].filter(({ packet }) => packet.length > 0);
  }

  private readonly record = (packet: Packet, nowMs: number): void => {
    const { reels } = this;
    const last = reels.at(-1);
    if (last) {
      last.rest.push({ atMs: nowMs, packet });
      last.bytes += packet.length;
      this.bytes += packet.length;
    }
    if (packet[0] !== Op.state || (last && nowMs - last.startMs < REEL_MS)) return;
    const start = this.mirror.snapshot();
    if (start.length > 0) reels.push({ startMs: nowMs, start, rest: [], bytes: 0 });
    while (reels.length > 1 && (nowMs - reels[1].startMs >= REPLAY_MS || this.bytes > MAX_BYTES)) {
      this.bytes -= reels[0].bytes;
      reels.shift();
    }
  };
}

/** Replays get passed round, so they hold no chat, no token and no way into a private room. */
function shareable(packet: Packet): Packet {
  if (typeof packet !== "string") return packet;
  const { welcome, world, roster, lobby, settings }: ServerMessage = JSON.parse(packet);
  if (welcome) {
    const room = welcome.room.private ? { ...welcome.room, name: "" } : welcome.room;
    // Fields are named one by one, so that a secret that is added to the welcome stays out.
    const { version, member, settings, world, lobby } = welcome;
    return JSON.stringify({ welcome: { version, room, member, settings, world, lobby } });
  }
  return world || roster || lobby || settings ? packet : "";
}
