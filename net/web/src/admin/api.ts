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
  sockets: number;
  heapBytes: number;
  rooms: Room[];
}

export interface Person {
  id: number;
  room: string;
  name: string;
  address: string;
  score: number;
  roundTripMs: number;
  bot: boolean;
  alive: boolean;
  away: boolean;
  moderator: boolean;
  muted: boolean;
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
  /** It is kept nowhere else, so closing the page forgets it. */
  token = "";

  status(): Promise<Status> {
    return this.ask(`api/status?seconds=${HISTORY_SECONDS}`);
  }

  async players(room: string): Promise<Person[]> {
    return (await this.ask<{ players: Person[] }>(`api/players?${new URLSearchParams({ room })}`)).players;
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
