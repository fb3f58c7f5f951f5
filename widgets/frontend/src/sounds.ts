/** Quiet sounds, made on the spot. They are off until asked for, and the choice belongs to the browser. */

import type { Beat, Plaque } from "./scene";
import { loadSetting, saveSetting } from "./storage";

const SETTING = "sound";
const CHANGED = "cardlab-sound";
const LOUDEST = 0.09;

// Each widget runs its own copy of this module, so what they share is kept on the window.
const page = window as { cardlabSound?: { on?: boolean; audio?: AudioContext } };
page.cardlabSound ??= {};
const shared = page.cardlabSound;

/** Where the browser will not store the choice, it lasts as long as the page. */
export const soundIsOn = () => loadSetting(SETTING) ?? shared.on ?? false;

export function toggleSound(): void {
  shared.on = !soundIsOn();
  saveSetting(SETTING, shared.on);
  dispatchEvent(new Event(CHANGED));
  tune([7, 12], 0.09);
}

export function onSound(listener: () => void, signal: AbortSignal): void {
  for (const event of [CHANGED, "storage"]) addEventListener(event, listener, { signal });
  addEventListener("click", speaker, { signal, capture: true }); // Safari starts sound only within a tap
}

function speaker(): AudioContext | undefined {
  if (!soundIsOn() || document.hidden || !window.AudioContext) return undefined;
  shared.audio ??= new AudioContext();
  if (shared.audio.state !== "running") shared.audio.resume().catch(() => {});
  return shared.audio;
}

/** Start a source `delay` seconds from now, and let it die away. */
function strike(source: AudioScheduledSourceNode, output: AudioNode, delay: number, length: number, level: number) {
  const { context } = source;
  const start = context.currentTime + delay;
  const volume = new GainNode(context, { gain: 0 });
  volume.gain.setValueAtTime(0, start).linearRampToValueAtTime(LOUDEST * level, start + 0.006);
  volume.gain.exponentialRampToValueAtTime(0.0001, start + length);
  output.connect(volume).connect(context.destination);
  source.start(start);
  source.stop(start + length);
}

/** Notes, as semitones above the C of 523 Hz, `gap` seconds apart. The last one rings on. */
function tune(notes: number[], gap: number, level = 1, delay = 0): void {
  const audio = speaker();
  if (!audio) return;
  notes.forEach((note, place) => {
    const tone = new OscillatorNode(audio, { type: "triangle", frequency: 523 * 2 ** (note / 12) });
    strike(tone, tone, delay + place * gap, place === notes.length - 1 ? 0.6 : 0.28, level);
  });
}

/** Cards that slide over the felt, `gap` seconds apart. */
export function soundCards(count: number, gap = 0.06): void {
  const audio = speaker();
  if (!audio) return;
  const buffer = audio.createBuffer(1, audio.sampleRate / 5, audio.sampleRate);
  const samples = buffer.getChannelData(0);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.random() * 2 - 1;
  for (let card = 0; card < count; card++) {
    const noise = new AudioBufferSourceNode(audio, { buffer });
    const paper = new BiquadFilterNode(audio, { type: "bandpass", frequency: 2200 + Math.random() * 900 });
    strike(noise, noise.connect(paper), card * gap, 0.14, 1.4);
  }
}

const RISING = [0, 2, 4, 7, 9, 12, 14];
const TUNES: Partial<Record<Plaque["look"], [notes: number[], gap: number]>> = {
  plain: [[7], 0],
  tie: [[4, 4], 0.16],
  best: [[0, 4, 7, 12, 16, 19], 0.08],
  failed: [[-5, -6, -7, -12], 0.17],
  won: [[0, 4, 7, 12, 7, 12, 16], 0.13],
  lost: [[4, 0, -3, -5], 0.22],
};

function soundPlaque({ look }: Plaque): void {
  const [notes = [], gap = 0] = TUNES[look] ?? [];
  tune(notes, gap);
}

export function soundBeat({ kind, plaque, counts, flights }: Beat, stride: number): void {
  const seconds = stride / 1000;
  if (counts?.at(-1) === "0") tune([-12], 0, 1, counts.length * seconds);
  else if (counts) tune(RISING.slice(0, counts.length), seconds, 0.5, seconds);
  else if (flights) tune(flights[0]?.end === null ? [0, -5] : [19, 24], 0.09, 0.7, seconds * 0.8);
  else if (kind === "open") tune([-12, -12], 0.14);
  else if (kind === "tell" && plaque) soundPlaque(plaque);
}

/** After the beats have been `told`, only the end of a game has anything to add. */
export function soundEnding(plaque: Plaque | undefined, told: boolean): void {
  if (plaque && (!told || plaque.look === "won" || plaque.look === "lost")) soundPlaque(plaque);
}
