import { Sound } from "morula";

export const SOUNDS = {
  pellet: new Sound([{ hz: 620, toHz: 900, ms: 55, gain: 0.14 }]),
  meal: new Sound([{ hz: 150, toHz: 420, ms: 170, gain: 0.6 }]),
  split: new Sound([
    { wave: "noise", hz: 2400, toHz: 500, ms: 150, gain: 0.25 },
    { hz: 420, toHz: 180, ms: 130, gain: 0.35 },
  ]),
  feed: new Sound([{ wave: "triangle", hz: 380, toHz: 240, ms: 70, gain: 0.25 }]),
  virus: new Sound([
    { wave: "noise", hz: 3000, toHz: 250, ms: 320 },
    { wave: "square", hz: 180, toHz: 60, ms: 200, gain: 0.3 },
  ]),
};
