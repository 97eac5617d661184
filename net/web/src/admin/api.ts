// The admin API. docs/operating.md describes it.

/** The ticks of one second. A figure that is 0 is left out. */
export interface Second {
  ticks?: number;
  late?: number;
  totalMs?: number;
  worstMs?: number;
}

export interface Room {
  name: string;
  game: string;
  mode: string;
  rooms: number;
  seats: number;
  people: number;
  bots: number;
  paused: boolean;
  history: Second[];
}

export interface Status {
  uptimeSeconds: number;
  draining: boolean;
  durable: boolean;
  sockets: number;
  heapBytes: number;
  rooms: Room[];
}

export interface Person {
  id: number;
  room: string;
  name: string;
  address: string;
  account: string;
  guest: string;
  score: number;
  roundTripMs: number;
  bot: boolean;
  alive: boolean;
  away: boolean;
  moderator: boolean;
  muted: boolean;
  left: boolean;
}

export interface Players {
  players: Person[];
  /** Recent leavers, the latest first. */
  departed: Person[];
}

export interface Ban {
  /** What pardon or unmute takes to lift it. */
  target: string;
  mute?: boolean;
  name?: string;
  until?: string;
  by?: string;
  reason?: string;
}

/** The latest bans and mutes that match a search, and how many match in all. */
export interface Bans {
  bans: Ban[];
  count: number;
}

/** The server's own words for why it did not do something. */
export class Refusal extends Error {
  constructor(
    message: string,
    readonly wantsToken: boolean,
  ) {
    super(message);
  }
}

const HISTORY_SECONDS = 120;

export class Api {
  token = "";

  status(): Promise<Status> {
    return this.ask(`api/status?seconds=${HISTORY_SECONDS}`);
  }

  players(room: string): Promise<Players> {
    return this.ask(`api/players?${new URLSearchParams({ room })}`);
  }

  bans(search: string): Promise<Bans> {
    return this.ask(`api/bans?${new URLSearchParams({ search })}`);
  }

  async run(command: string): Promise<string> {
    return (await this.ask<{ output: string }>("api/command", JSON.stringify({ command }))).output;
  }

  private async ask<Answer>(path: string, body?: string): Promise<Answer> {
    const headers: HeadersInit = this.token ? { Authorization: `Bearer ${this.token}` } : {};
    const response = await fetch(path, { method: body ? "POST" : "GET", headers, body });
    const answer = await response.json();
    if (!response.ok) throw new Refusal(answer.error, response.status === 401 || response.status === 429);
    return answer;
  }
}
