// The control messages, in protobuf's JSON form. control.proto is their definition.
import type { Challenge } from "../tickets/work.ts";

export const CONTROL_VERSION = 1;

type Empty = Record<string, never>;

export interface Profile {
  name: string;
  skin: string;
}

/** At most one destination is set. With none, the server picks its first room. */
export interface Hello {
  profile?: Profile;
  room?: string;
  quickMatch?: string;
  create?: { like: string; title: string; private: boolean };
  waitingRoom?: Empty;
  resume?: string;
  pass?: string;
  guest?: string;
  seatTicket?: string;
  region?: string;
}

export type ClientMessage =
  | { hello: Hello & { version: number } }
  | { profile: Profile }
  | { chat: string }
  | { ready: boolean }
  | { start: Empty }
  | { end: Empty }
  | { proof: number }
  | { leave: Empty };

/** Exactly one field is set. */
export interface ServerMessage {
  welcome?: Welcome;
  world?: World;
  roster?: { players: Player[]; left: number[] };
  chat?: Chat;
  lobby?: Lobby;
  directory?: Directory;
  /** The operator changed the room's settings. These replace the welcome's. */
  settings?: Settings;
  refusal?: Problem;
  goodbye?: Problem;
  challenge?: Challenge;
  placement?: { url: string; seatTicket: string };
  saved?: { score: number; failed: boolean };
}

export type Settings = Record<string, number | boolean | string>;

export interface Welcome {
  version: number;
  room: RoomInfo;
  member: number;
  token: string;
  settings: Settings;
  history: Chat[];
  world?: World;
  lobby?: Lobby;
  resumed: boolean;
  guest?: string;
}

export interface World {
  player: number;
  spec: Spec;
  players: Player[];
}

export interface Spec {
  stepMs: number;
  sendMs: number;
  inputMs: number;
  batchMs: number;
  inputMoves: boolean;
  seats: number;
  slots: number;
  halfWidth: number;
  halfHeight: number;
  quantum: number;
}

export interface Player extends Profile {
  id: number;
  bot: boolean;
  moderator?: boolean;
}

export interface Chat {
  member: number;
  player: number;
  name: string;
  text: string;
  notice: `NOTICE_${"NONE" | "TEXT" | "JOINED" | "LEFT" | "RESTARTED" | "DRAINING" | "PAUSED" | "UNPAUSED" | "NEW_WORLD"}`;
  moderator?: boolean;
}

export type Phase = `PHASE_${"OPEN" | "WAITING_FOR_PLAYERS" | "WAITING_FOR_READY" | "IN_GAME" | "LEADERBOARD"}`;

export interface Lobby {
  phase: Phase;
  members: (Profile & { id: number; ready: boolean; away: boolean; moderator?: boolean })[];
  host: number;
  minPlayers: number;
  hostStarts: boolean;
  results: { name: string; score: number; bot: boolean; member: number }[];
  remainingMs: number;
}

export interface Directory {
  version: number;
  games: { name: string; client: string; match: boolean; players: number }[];
  rooms: RoomInfo[];
}

export interface RoomInfo {
  name: string;
  title: string;
  game: string;
  mode: string;
  players: number;
  seats: number;
  phase: Phase;
  private: boolean;
  client: string;
  permanent: boolean;
  region?: string;
}

export interface Problem {
  reason: `REASON_${string}`;
  /** English words that name the cause. */
  text: string;
  /** The words of whoever kicked or banned. */
  remark?: string;
  /** How long a ban still lasts, or 0 if it never ends. */
  remainingSeconds?: number;
}
