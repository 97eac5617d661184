import type { Tone } from "./sound.ts";

/** A tone swells for this long, since a sudden start clicks. */
const ATTACK_MS = 4;

/** Returns the samples of some tones played together. */
export function synthesize(tones: readonly Tone[], sampleRate: number): Float32Array<ArrayBuffer> {
  const perMs = sampleRate / 1000;
  const samples = new Float32Array(Math.ceil(perMs * Math.max(1, ...tones.map(({ ms, delayMs = 0 }) => ms + delayMs))));
  for (const { wave = "sine", hz, toHz = hz, ms, delayMs = 0, gain = 0.5 } of tones) {
    const start = Math.floor(delayMs * perMs);
    const count = Math.floor(ms * perMs);
    let phase = 0;
    let noise = 0;
    for (let i = 0; i < count; i++) {
      const step = (hz * (toHz / hz) ** (i / count)) / sampleRate;
      phase = (phase + step) % 1;
      const smoothing = Math.min(2 * Math.PI * step, 1);
      noise += (2 * Math.random() - 1 - noise) * smoothing;
      const level = wave === "noise" ? noise / Math.sqrt(smoothing) : shape(wave, phase);
      samples[start + i] += level * gain * Math.min(i / (ATTACK_MS * perMs), 1) * (1 - i / count) ** 2;
    }
  }
  return samples.map(Math.tanh);
}

function shape(wave: Tone["wave"], phase: number): number {
  if (wave === "square") return phase < 0.5 ? 0.5 : -0.5;
  return wave === "triangle" ? 4 * Math.abs(phase - 0.5) - 1 : Math.sin(2 * Math.PI * phase);
}
