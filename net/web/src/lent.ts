// The parts of the shared client's objects that a game may rely on. The rest of them can change in any release.
import type { Camera as WholeCamera } from "./draw/camera.ts";
import type { Painter as WholePainter } from "./draw/painter.ts";
import type { Particles as WholeParticles } from "./draw/particles.ts";
import type { Frame as WholeFrame, Mirror as WholeMirror } from "./netcode/index.ts";
import type { Leaderboard, State } from "./wire/index.ts";

type Columns = "kind" | "owner" | "x" | "y" | "size" | "extra";

/** The client's copy of a room. */
export interface Mirror extends Readonly<Pick<WholeMirror, "settings" | "spec" | "player" | "own" | "predicting">> {
  readonly players: Pick<WholeMirror["players"], "get" | "size" | "values">;
  readonly board: Readonly<Pick<Leaderboard, "count" | "player" | "score">>;
  /** The newest state, as it came, with columns by slot. Draw the frame instead. */
  readonly state: Readonly<Pick<State, "timeMs" | "ownLength" | "moving" | "movingCount" | Columns>>;
}

export type Frame = Omit<WholeFrame, "reserve">;

export type Camera = Omit<WholeCamera, "reset">;

export interface Painter extends Omit<WholePainter, "begin" | "end" | "drawn" | "canvas" | "camera"> {
  readonly camera: Camera;
}

export type Particles = Pick<WholeParticles, "burst" | "emit">;
