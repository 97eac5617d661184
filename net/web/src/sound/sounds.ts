import { Sound } from "./sound.ts";

const notes = (gapMs: number, ms: number, ...pitches: number[]) =>
  new Sound(pitches.map((hz, i) => ({ wave: "triangle", hz, ms, delayMs: i * gapMs, gain: 0.35 })));

/** What the shared client plays in every game. */
export const SOUNDS = {
  spawn: new Sound([{ hz: 260, toHz: 700, ms: 240 }]),
  death: new Sound([
    { wave: "triangle", hz: 330, toHz: 60, ms: 650 },
    { wave: "noise", hz: 900, toHz: 120, ms: 350, gain: 0.3 },
  ]),
  partyLine: notes(70, 160, 880, 1175),
  arrival: notes(90, 200, 523, 784),
  matchStart: notes(110, 260, 392, 523, 784),
  matchEnd: notes(130, 520, 523, 659, 784, 1047),
};
