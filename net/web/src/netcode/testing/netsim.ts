import { execFileSync, spawn } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { after, type TestContext } from "node:test";
import type { Settings, Spec } from "../control.gen.ts";
import { InputSender } from "../input-sender.ts";
import { Mirror } from "../mirror.ts";

export const FRAME_MS = 1000 / 60;

export interface Client {
  mirror: Mirror;
  inputSender: InputSender;
  /** Where the server has the player now. */
  truth: { x: number; y: number };
}

interface Packet {
  client: number;
  atMs: number;
  bytes: string;
}

// Importing this builds the Go half once for the test file.
const folder = mkdtempSync(join(tmpdir(), "netsim"));
const program = join(folder, "netsim.exe");
execFileSync("go", ["build", "-buildvcs=false", "-o", program, "."], {
  cwd: new URL("testdata/netsim", import.meta.url),
});
after(() => rmSync(folder, { recursive: true }));

/** Real clients and a real Go world with a seeded bad network between them, on a virtual clock. */
export class Netsim {
  readonly clients: Client[] = [];
  nowMs = 0;
  /** How many batches the server has refused. */
  refused = 0;
  private sent: Packet[] = [];

  private constructor(private readonly ask: (request: object) => Promise<string>) {}

  static async start(t: TestContext, game: string, changes: Settings, lag: string, clients = 1): Promise<Netsim> {
    const child = spawn(program, [game, JSON.stringify(changes), lag, `${clients}`], {
      stdio: ["pipe", "pipe", "inherit"],
    });
    t.after(() => child.stdin.end());
    const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
    const sim = new Netsim(async (request) => {
      child.stdin.write(`${JSON.stringify(request)}\n`);
      return (await lines.next()).value;
    });
    const { spec: goSpec, settings, players } = JSON.parse((await lines.next()).value);
    const entries = Object.entries(goSpec).map(([key, value]) => [key[0].toLowerCase() + key.slice(1), value]);
    for (const player of players) sim.seat(game, Object.fromEntries(entries), settings, player);
    return sim;
  }

  /** Runs frames for so long, and calls `each` after every one. */
  async run(durationMs: number, each?: () => void, frameMs = FRAME_MS): Promise<void> {
    for (const endMs = this.nowMs + durationMs; this.nowMs < endMs; ) {
      this.nowMs += frameMs;
      const reply = JSON.parse(await this.ask({ nowMs: this.nowMs, sent: this.sent }));
      this.sent = [];
      this.refused = reply.refused;
      for (const { client, atMs, bytes } of reply.arrived as Packet[]) {
        this.clients[client].mirror.receive(Uint8Array.from(Buffer.from(bytes, "base64")), atMs);
      }
      for (const [i, { mirror, inputSender, truth }] of this.clients.entries()) {
        [truth.x, truth.y] = reply.places[i];
        mirror.show(this.nowMs, inputSender.advance(this.nowMs));
      }
      each?.();
    }
  }

  private seat(game: string, spec: Spec, settings: Settings, player: number): void {
    const client = this.clients.length;
    const mirror = new Mirror();
    const welcome = { room: { game }, token: "secret", settings, world: { player, spec, players: [] } };
    mirror.receive(JSON.stringify({ welcome }), 0);
    const inputSender = new InputSender(mirror, (batch) => {
      this.sent.push({ client, atMs: this.nowMs, bytes: Buffer.from(batch).toString("base64") });
    });
    inputSender.restart(spec);
    this.clients.push({ mirror, inputSender, truth: { x: 0, y: 0 } });
  }
}

/** Returns where a mirror draws a player's first body. */
export function drawnAt({ frame }: Mirror, player: number): { x: number; y: number } {
  const row = frame.owner.subarray(0, frame.living).indexOf(player);
  if (row < 0) throw new Error(`player ${player} is not drawn`);
  return { x: frame.x[row], y: frame.y[row] };
}
