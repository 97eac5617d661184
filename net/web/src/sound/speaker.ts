import type { Sound } from "./sound.ts";
import { synthesize } from "./synth.ts";

/** One sound starts no more often than this, so that a crowd of them is neither loud nor dear. */
const MIN_GAP_MS = 55;

/** Plays sounds. Browsers allow none before the first click or key, so until then it is silent. */
export class Speaker {
  private context: AudioContext | undefined;
  private readonly loaded = new WeakMap<Sound, { buffer?: AudioBuffer; playedMs: number }>();

  /** volume returns the player's choice, from 0 to 1. */
  constructor(private readonly volume: () => number) {
    const wake = () => {
      if (volume() > 0 && typeof AudioContext !== "undefined") this.context ??= new AudioContext();
      if (this.context?.state === "suspended") void this.context.resume();
    };
    for (const type of ["pointerup", "keydown"]) addEventListener(type, wake, { capture: true, passive: true });
  }

  /** The pan runs from -1 on the left to 1 on the right. */
  play(sound: Sound, loudness = 1, pan = 0): void {
    const { context } = this;
    const gain = loudness * this.volume() ** 2; // The ear hears in ratios.
    if (context?.state !== "running" || !(gain > 0.001)) return;
    const entry = this.loaded.get(sound) ?? this.load(context, sound, () => this.play(sound, loudness, pan));
    const nowMs = performance.now();
    if (!entry.buffer || nowMs - entry.playedMs < MIN_GAP_MS) return;
    entry.playedMs = nowMs;
    const node = new AudioBufferSourceNode(context, { buffer: entry.buffer });
    node
      .connect(new GainNode(context, { gain }))
      .connect(new StereoPannerNode(context, { pan }))
      .connect(context.destination);
    node.start();
  }

  private load(context: AudioContext, sound: Sound, onLoaded: () => void) {
    const entry: { buffer?: AudioBuffer; playedMs: number } = { playedMs: -Infinity };
    const { source } = sound;
    this.loaded.set(sound, entry);
    if (source instanceof URL) {
      const decode = async () => {
        entry.buffer = await context.decodeAudioData(await (await fetch(source)).arrayBuffer());
        onLoaded();
      };
      decode().catch((error) => console.error(`the sound ${source} could not be loaded:`, error));
    } else {
      const samples = synthesize(source, context.sampleRate);
      entry.buffer = context.createBuffer(1, samples.length, context.sampleRate);
      entry.buffer.copyToChannel(samples, 0);
    }
    return entry;
  }
}
