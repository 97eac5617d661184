import { formatDuration, type Game, Sound, type Status } from "morula";
import { lifeOf, Popups } from "morula/arcade";
import { COVER, TRAP_COLOR } from "./art.ts";
import { catalogues } from "./messages.ts";
import { rulesFor } from "./motion.ts";
import { Effect, Own } from "./protocol.ts";
import { Scene } from "./scene.ts";

const GAIN_COLOR = 0xffd84a;
const GEM_SOUND = new Sound([{ hz: 1320, toHz: 1760, ms: 90, gain: 0.16 }]);
const MEAL_SOUND = new Sound([{ hz: 160, toHz: 440, ms: 200, gain: 0.6 }]);
const TRAP_SOUND = new Sound([{ wave: "square", hz: 220, toHz: 90, ms: 220, gain: 0.35 }]);

export default {
  catalogues,
  keys: {},
  cover: COVER,
  start(context) {
    const { mirror, painter, particles } = context;
    const { spec } = mirror;
    if (!spec) throw new Error("gems was started with no world");
    const scene = new Scene(context, spec);
    const popups = new Popups();
    let lastGems = 0;
    return {
      rules: rulesFor(spec),
      aim(pointer, input) {
        input.x = pointer.angle;
        input.y = 0;
      },
      effect(kind, player, other, x, y, value) {
        const trap = kind === Effect.trap;
        particles.burst(x, y, trap ? TRAP_COLOR : context.colorOf(other), 28, 110, 5, 750);
        context.sound(trap ? TRAP_SOUND : MEAL_SOUND, x, y);
        if (player !== mirror.player || value === 0) return;
        popups.add(`${trap ? "−" : "+"}${value}`, x, y, trap ? TRAP_COLOR : GAIN_COLOR);
      },
      draw(frame, dtMs, nowMs) {
        scene.draw(frame, dtMs, nowMs);
        popups.draw(painter, dtMs);
      },
      status() {
        const gems = mirror.own.getUint32(Own.gems, true);
        if (gems > lastGems) context.sound(GEM_SOUND);
        lastGems = gems;
        return statusOf(mirror.own);
      },
    };
  },
} satisfies Game;

function statusOf(own: DataView): Status {
  const life = lifeOf(own);
  const figures: Status["figures"] = [
    { label: "score", value: own.getFloat32(Own.score, true) },
    { label: "gems", value: own.getUint32(Own.gems, true) },
  ];
  if (life !== "dead") return { life, figures, watched: own.getUint16(Own.player, true) };
  figures.push(
    { label: "kills", value: own.getUint16(Own.meals, true) },
    { label: "timeAlive", value: formatDuration(own.getUint32(Own.seconds, true) * 1000) },
  );
  return { life, figures, killer: own.getUint16(Own.killer, true) };
}
