import { type Color, colorOf, type Mirror, mix } from "morula";

/** In the order in which the server deals players to teams. */
export const TEAMS = [
  { name: "team.red", color: 0xff5a67 },
  { name: "team.green", color: 0x3ccf91 },
  { name: "team.blue", color: 0x4f9bff },
  { name: "team.yellow", color: 0xf7c433 },
];

const RAINBOW = [0xff5a67, 0xffa63d, 0xf7dc3a, 0x5fd16a, 0x2fd0e0, 0x6a85ff, 0xe56bf0];
/** The time from one of the rainbow's colours to the next. */
const HUE_MS = 900;

/** Gives players and pellets their colours, by the room's settings. */
export class Palette {
  teams = 0;
  private rainbow = false;
  /** How far the rainbow has turned, in colours. */
  private turn = 0;

  constructor(private readonly mirror: Mirror) {
    this.update(0);
  }

  /** Settings may change in play, so call this every frame. */
  update(nowMs: number): void {
    const { TEAMS: teams, RAINBOW: rainbow } = this.mirror.settings;
    this.teams = Math.min(Number(teams ?? 0), TEAMS.length);
    this.rainbow = rainbow === true;
    this.turn = nowMs / HUE_MS;
  }

  teamOf(player: number): number {
    return (player - 1) % this.teams;
  }

  /** A team's colour says who may be eaten, so it wins over the rainbow. */
  player(player: number): Color {
    return this.teams > 0 && player > 0 ? TEAMS[this.teamOf(player)].color : this.any(player);
  }

  any(id: number): Color {
    if (!this.rainbow) return colorOf(id);
    const hue = this.turn + id * 0.618 * RAINBOW.length;
    const from = Math.floor(hue);
    return mix(RAINBOW[from % RAINBOW.length], RAINBOW[(from + 1) % RAINBOW.length], hue - from);
  }
}
