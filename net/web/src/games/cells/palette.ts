import { type Color, colorOf, type Mirror, mix, TEAMS, teamOf } from "morula";

const RAINBOW = [0xff5a67, 0xffa63d, 0xf7dc3a, 0x5fd16a, 0x2fd0e0, 0x6a85ff, 0xe56bf0];
/** The time from one of the rainbow's colours to the next. */
const HUE_MS = 900;

/** Gives players and pellets their colours, by the room's settings. */
export class Palette {
  teams = 0;
  private rainbow = false;
  /** How far the rainbow has turned, in colours. */
  private hueOffset = 0;

  constructor(private readonly mirror: Mirror) {
    this.update(0);
  }

  /** Settings may change in play, so call this every frame. */
  update(nowMs: number): void {
    const { TEAMS: teams, RAINBOW: rainbow } = this.mirror.settings;
    this.teams = Math.min(Number(teams ?? 0), TEAMS.length);
    this.rainbow = rainbow === true;
    this.hueOffset = nowMs / HUE_MS;
  }

  /** A team's colour says who may be eaten, so it wins over the rainbow. */
  player(player: number): Color {
    return teamOf(player, this.teams)?.color ?? this.any(player);
  }

  any(id: number): Color {
    if (!this.rainbow) return colorOf(id);
    const hue = this.hueOffset + id * 0.618 * RAINBOW.length;
    const from = Math.floor(hue);
    return mix(RAINBOW[from % RAINBOW.length], RAINBOW[(from + 1) % RAINBOW.length], hue - from);
  }
}
