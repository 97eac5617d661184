import { colorOf, formatDuration, type Game, type Status } from "morula";
import { lifeOf } from "../../arcade/own.ts";
import { Popups } from "../../arcade/popups.ts";
import { COVER, TRAP_COLOR } from "./art.ts";
import { catalogues } from "./messages.ts";
import { rulesFor } from "./motion.ts";
import { Effect, Own } from "./protocol.ts";
import { Scene } from "./scene.ts";

const GAIN_COLOR = 0xffd84a;

export default {
  catalogues,
  keys: {},
  cover: COVER,
  start(stage) {
    const { mirror, painter, particles } = stage;
    const { spec } = mirror;
    if (!spec) throw new Error("gems was started with no world");
    const scene = new Scene(stage, spec);
    const popups = new Popups();
    return {
      rules: rulesFor(spec),
      aim(pointer, input) {
        input.x = pointer.angle;
        input.y = 0;
      },
      effect(kind, player, other, x, y, value) {
        const trap = kind === Effect.trap;
        particles.burst(x, y, trap ? TRAP_COLOR : colorOf(other), 28, 110, 5, 750);
        if (player !== mirror.player || value === 0) return;
        popups.add(`${trap ? "−" : "+"}${value}`, x, y, trap ? TRAP_COLOR : GAIN_COLOR);
      },
      draw(frame, dtMs, nowMs) {
        scene.draw(frame, dtMs, nowMs);
        popups.draw(painter, dtMs);
      },
      status: () => statusOf(mirror.own),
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
