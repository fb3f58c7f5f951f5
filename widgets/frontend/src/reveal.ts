/** Plays the beats of a round's ending, and keeps back the scene that gives the result until they are over. */

import { prefersStillness } from "./focus";
import type { Beat, Board, Reveal, Scene, Suspense } from "./scene";
import { soundBeat, soundEnding } from "./sounds";

/** A board as it is drawn. The scene's own never has these. */
export interface ShownBoard extends Board {
  beat?: Beat;
  /** Milliseconds between one card and the next as a hand is counted, or for points to travel. */
  stride?: number;
  hurry?: () => void;
  /** The round ended a moment ago, in front of the reader. */
  fresh?: boolean;
}

const LENGTHS = { move: 850, open: 950, turn: 600, tell: 1100, pay: 950, land: 1000 }; // milliseconds
const PER_CARD = 130;
const PER_LETTER = 22; // time to read a caption. A Chinese character, of three bytes, counts as three.
const BRISK = 0.6;

function timing(beat: Beat, speed: number): { length: number; stride: number } {
  const scale = (beat.brisk ? BRISK : 1) / speed;
  const reading = beat.kind === "tell" ? PER_LETTER * new Blob([beat.plaque?.caption ?? ""]).size : 0;
  const moment = beat.kind === "tell" && beat.plaque?.look === "best" ? 600 : 0;
  const length = LENGTHS[beat.kind] + PER_CARD * (beat.counts?.length ?? 0) + reading + moment;
  return { length: length * scale, stride: (beat.counts ? PER_CARD : length) * scale };
}

/** The table after some of the beats. A seat keeps its portrait, which is no part of the story. */
function boardAfter(beats: Beat[], board: Board): Board {
  const told = beats.flatMap(({ seats }) => seats).reverse();
  const seats = board.seats?.flatMap(({ seat, face }) => {
    const latest = told.find((place) => place.seat === seat);
    return latest ? [{ ...latest, face }] : [];
  });
  const { deal, clockwise, stock, layout, swept, rows, sounds, source, sink } = board;
  const bus = beats.reduce((latest, beat) => beat.bus ?? latest, board.bus);
  const travel = beats.length === 1 && { source, sink };
  return { deal, clockwise, stock, layout, swept, rows, sounds, seats, bus, plaque: beats.at(-1)?.plaque, ...travel };
}

/** All that may be seen of `scene` before its result. The rest stays as it was `before`, so that nothing jumps. */
function heldBack(scene: Scene, before: Scene, { prompt, skip }: Suspense): Scene {
  const { kind, traits, rev, key, seed, presenting, label, page, story, log, teaches, rule_sets } = scene;
  const stays: Scene = before.page === page && !before.settings_first ? before : {};
  const { tools, panels, sheet, feedback } = stays;
  return {
    ...{ kind, traits, rev, key, seed, presenting, label, page, story, log, teaches, rule_sets, prompt, panels, sheet },
    passage: scene.passage,
    done: before.done,
    missed: before.missed,
    busy: 0,
    feedback: JSON.stringify(feedback) === JSON.stringify(scene.feedback) ? feedback : undefined,
    actions: [{ name: "skip-reveal", label: skip, clicker: "forward" }],
    tools: tools?.map((tool) => ({ ...tool, off: true })),
  };
}

export class Revealer {
  /** The scene to draw. */
  shown: Scene;
  private playing: { reveal: Reveal; held?: Scene; at: number } | undefined;
  private told: string | undefined;
  private timer: number | undefined;

  /** `changed` is called at each beat after the first, and when they are over. */
  constructor(
    private scene: Scene,
    private readonly changed: () => void,
  ) {
    this.shown = scene;
    this.told = scene.board?.reveal?.name;
  }

  /** Whether beats are playing in place of the whole scene, and not only of its board. */
  get isPlaying(): boolean {
    return !!this.playing?.held;
  }

  /** Take a new scene. One that is not `live` has been restored, and its ending is old news. */
  receive(scene: Scene, live: boolean): void {
    const before = this.scene;
    const reveal = scene.board?.reveal;
    this.scene = scene;
    if (reveal && reveal.name === this.playing?.reveal.name) {
      if (!this.playing.held) this.shown = { ...scene, board: this.shown.board };
      return;
    }
    this.stop();
    if (!reveal) return;
    // The same ending is new again after an undo, but not on coming back from another screen.
    const inPlay = before.board?.deal === scene.board?.deal && !before.board?.plaque && !before.settings_first;
    const isNew = live && (reveal.name !== this.told || inPlay);
    this.told = reveal.name;
    if (!isNew) return;
    if (prefersStillness()) {
      this.finish(false);
      return;
    }
    this.playing = { reveal, held: reveal.suspense && heldBack(scene, before, reveal.suspense), at: 0 };
    this.show();
  }

  skip(): void {
    if (!this.playing) return;
    this.finish(true);
    this.changed();
  }

  private finish(told: boolean): void {
    this.stop();
    const board: ShownBoard = { ...this.scene.board, source: undefined, sink: undefined, fresh: true };
    this.shown = { ...this.scene, board };
    soundEnding(board.plaque, told);
  }

  stop(): void {
    clearTimeout(this.timer);
    this.playing = undefined;
    this.shown = this.scene;
  }

  private readonly next = () => {
    if (!this.playing || ++this.playing.at === this.playing.reveal.beats.length) return this.skip();
    this.show();
    this.changed();
  };

  private show(): void {
    if (!this.playing) return;
    const { reveal, held, at } = this.playing;
    const beats = reveal.beats.slice(0, at + 1);
    const beat = beats[at] as Beat;
    const { length, stride } = timing(beat, reveal.speed);
    const board: ShownBoard = { ...boardAfter(beats, this.scene.board ?? {}), beat, stride, hurry: this.next };
    this.shown = { ...(held ?? this.scene), board };
    soundBeat(beat, stride);
    clearTimeout(this.timer);
    this.timer = setTimeout(this.next, length);
  }
}
