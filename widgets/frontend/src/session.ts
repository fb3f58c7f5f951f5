/** The conversation with a presenter: one message at a time, ticks while it is busy, and storage for what it saves. */

import { linked, linkedSeed } from "./address";
import { download } from "./files";
import { askToKeep, isForgetful, warningIsDue } from "./keeping";
import { EarlyPlay, type Prepared } from "./prepared";
import { Revealer } from "./reveal";
import type { Link, Reply, Scene, Value } from "./scene";
import * as storage from "./storage";

const PATIENCE = 20_000; // milliseconds without an answer before Python is taken to be gone

type Kind = "hello" | "tick" | "press" | "adjust" | "scroll";

/** Something that the person did. */
export interface Action {
  name: string;
  value?: Value;
  cards?: string[];
  /** Its value is all that the browser keeps, so that need not be sent beside it too. */
  holdsStorage?: boolean;
}

/** What the view needs from wherever it is running. */
export interface Host {
  kind: "notebook" | "served" | "static" | "room";
  /** For a widget that stands alone in somebody else's page: the address of its own page, with its anchor. */
  home?: URL;
  post(message: object): void;
  /** The lines of HTML that put this widget in another page, where the site allows that. */
  embedLines?(anchor: string, scene: Scene): { element: string; frame: string };
  /** Undefined for a lesson that is not there to be linked to. */
  destination(link: Link): { href: string; target?: string } | undefined;
}

const isPresenting = () => document.documentElement.classList.contains("site-present");

/** A scene but for its revision and tick, with keys in order, since a first scene may have come by another route. */
const gist = (scene: Scene) =>
  JSON.stringify({ ...scene, rev: 0, done: false }, (_, value) =>
    value?.constructor === Object ? Object.entries(value).sort(([a], [b]) => a.localeCompare(b)) : value,
  );

const clock = () => [Date.now(), -new Date().getTimezoneOffset()];

export class Session {
  ready = false;
  offline = false;
  unsaved = false;
  /** Whether to tell the reader here that this browser will forget their work. */
  forgetful = false;
  /** Whether the person has begun on this widget. */
  touched = false;
  /** What the scene on show is the answer to. */
  cause: Kind | undefined;
  private awaited: Kind | undefined;
  private readonly linkedSeed: number | undefined;
  private readonly query: string | undefined;
  private sent: string | undefined;
  /** The saved state as this view last read or wrote it. */
  private kept: string | undefined;
  /** Whether the page has been presenting ever since it loaded, as it is after a reload. */
  private resuming = true;
  /** Whether a save that cannot be used is still in its place, because storage was too full to move it. */
  private unmoved = false;
  /** The parts of the profile that the presenter last saw. */
  private profileSeen: string | undefined;
  /** Changes to the profile that the browser would not store. They last as long as the page. */
  private unstored: Record<string, string | undefined> = {};
  private waiting: [Kind, Action][] = [];
  private early: EarlyPlay | undefined;
  private timer: number | undefined;
  private readonly closing = new AbortController();
  private readonly revealer: Revealer;

  constructor(
    public scene: Scene,
    readonly host: Host,
    private readonly changed: () => void,
  ) {
    this.revealer = new Revealer(scene, () => {
      changed();
      if (!this.awaited) this.proceed();
    });
    this.linkedSeed = "seed" in scene ? linkedSeed(host.home) : undefined;
    this.query = linked(scene.reads, host.home);
    const { signal } = this.closing;
    if (scene.watch !== undefined) storage.onProgress(() => this.ready && this.greet(), signal);
    if (scene.follows_profile) storage.onProfile(() => this.ready && !this.awaited && this.proceed(), signal);
    addEventListener("focus", () => this.ready && !this.awaited && this.overtaken() && this.greet(), { signal });
    if (scene.passage) addEventListener("cardlab-passage", () => this.awaited || this.proceed(), { signal });
    addEventListener("cardlab-present", () => this.ready && !this.awaited && this.proceed(), { signal });
  }

  /** The scene to draw. While the end of a round is being told, it is one beat of that, and not yet the result. */
  get shown(): Scene {
    return this.revealer.shown;
  }

  /** Whether the scene on show is only the page's default, in place of the cards that its link asks for. */
  get standingIn(): boolean {
    const seeded = this.linkedSeed !== undefined && typeof this.scene.seed === "number";
    return this.cause === undefined && !this.ready && (seeded || this.query !== undefined);
  }

  /** Whether something that the person did is waiting for Python to load. */
  get holding(): boolean {
    return !this.ready && this.waiting.some(([kind]) => kind !== "scroll");
  }

  /** Whether prepared replies have answered something that Python has not heard of yet. */
  get isAhead(): boolean {
    return !!this.early?.events.length;
  }

  /** Let these replies answer until Python has come. They are of no use to someone who has worked here before. */
  prepare([first, ...later]: Prepared[], edition: string): void {
    const { key } = this.scene;
    if (!first || this.ready || this.awaited || this.offline) return;
    const early = new EarlyPlay([first, ...later], edition, key);
    const saved = key && (storage.loadSaved(key) as { untouched?: boolean } | undefined);
    if ((saved && !saved.untouched) || (key && storage.isDone(key) && !early.scene.done)) return;
    this.early = early;
    if (this.isAhead) {
      this.waiting = []; // a click since the reload was meant for the first scene
      this.showEarly(early.scene, "hello");
    }
    this.proceed();
  }

  private showEarly(scene: Scene, cause: Kind): void {
    this.scene = scene;
    this.cause = cause;
    this.revealer.receive(scene, this.responding);
    if (scene.key && scene.done) storage.markDone(scene.key);
    this.changed();
  }

  /** Like `proceed`, while Python is loading. Whatever has no prepared reply waits, and so does all that follows it. */
  private proceedEarly(): void {
    const { early, scene } = this;
    if (!early || isPresenting()) return;
    const answer = (kind: Kind, action: Action) => {
      if (!early.answer(action, clock())) return;
      if (kind !== "tick") this.waiting.shift();
      this.showEarly(early.scene, kind);
      this.proceed();
    };
    if (this.waiting[0]) answer(...this.waiting[0]);
    else if (scene.busy !== undefined && !this.revealer.isPlaying) {
      this.timer = setTimeout(answer, scene.busy, "tick", { name: "tick" });
    }
  }

  /** What a link asks for has a saved state of its own, so that following one costs nothing that was in hand. */
  private slot(key: string): string {
    const asked = this.linkedSeed ?? this.query;
    return asked === undefined ? key : `${key}@${asked}`;
  }

  /** Whether the scene follows from the one before it, as against being restored. */
  get responding(): boolean {
    return this.cause !== "hello";
  }

  /** Whether another tab has saved something else here. If so this one catches up, and never writes over it. */
  private overtaken(ours = this.kept): boolean {
    const now = this.scene.key && storage.savedText(this.slot(this.scene.key));
    return !!now && now !== this.kept && now !== ours;
  }

  /** `refused` says that the browser would not store what the last reply asked it to. */
  greet(refused = false): void {
    const { key, watch } = this.scene;
    const overtaken = this.overtaken();
    this.kept = key && storage.savedText(this.slot(key));
    this.send("hello", {
      name: "hello",
      seed: this.linkedSeed ?? Math.floor(Math.random() * 1e9),
      touched: this.touched && this.linkedSeed === undefined,
      linked: this.linkedSeed !== undefined,
      forgetful: isForgetful(),
      refused,
      query: this.query,
      overtaken,
      early: this.early?.events,
      ...(key && { saved: storage.loadSaved(this.slot(key)), done: storage.isDone(key) }),
      ...(watch !== undefined && { progress: storage.doneKeys(watch) }),
    });
  }

  /** Press a button. A second press before the first is answered was meant for the old scene, so it is dropped. */
  press(action: Action): void {
    if (this.revealer.isPlaying) {
      this.revealer.skip();
      return;
    }
    if (this.awaited !== "press" && !this.waiting.some(([kind]) => kind === "press")) this.enqueue("press", action);
  }

  /** Change a setting or tap a card. These wait their turn, and a slider's latest value replaces the ones before. */
  adjust(action: Action, replaces = false): void {
    if (replaces) this.waiting = this.waiting.filter(([, other]) => other.name !== action.name);
    this.enqueue("adjust", action);
  }

  /** Whether a newer value of this setting is still on its way. */
  isAdjusting(name: string): boolean {
    return this.sent === name || this.waiting.some(([, action]) => action.name === name);
  }

  receive({ scene, saved, set_aside, file, store, profile }: Reply): void {
    const text = saved && JSON.stringify(saved);
    if (text !== undefined && this.overtaken(text)) {
      this.waiting = [];
      this.greet();
      return;
    }
    // The scene says that the change was made, so it is not shown unless that is true.
    if (store !== undefined && !storage.change(store)) {
      this.greet(true);
      return;
    }
    const profileKept = !profile || this.keepProfile(profile);
    if (file && this.awaited) download(file); // another view of the same widget hears the reply too
    // An early click was meant for the first scene, not for one restored from an earlier visit.
    if (!this.ready && gist(scene) !== gist(this.scene)) this.waiting = [];
    if (this.early && scene.key) storage.forgetEarly(scene.key);
    this.early = undefined;
    this.scene = scene;
    this.cause = this.awaited;
    this.revealer.receive(scene, this.ready && this.responding);
    this.awaited = this.sent = undefined;
    this.ready = true;
    this.offline = false;
    if (scene.key) this.keep(scene.key, text, set_aside === true);
    this.unsaved ||= !profileKept;
    if (store) askToKeep();
    if (saved && !saved.untouched && this.cause === "press" && !this.unsaved && !scene.presenting) {
      askToKeep();
      if (scene.onward || scene.sheet) this.forgetful ||= warningIsDue(); // at a pause, not in mid-move
    }
    this.changed();
    this.proceed();
  }

  /** A scene that answers nothing of ours: in a room, somebody else has done something. */
  hear(scene: Scene): void {
    this.scene = scene;
    this.cause = "tick";
    this.revealer.receive(scene, true);
    this.changed();
    if (!this.awaited) this.proceed();
  }

  private keep(key: string, saved: string | undefined, setAside: boolean): void {
    const slot = this.slot(key);
    if (setAside || this.unmoved) this.unmoved = !storage.setAside(slot);
    const marked = !this.scene.done || storage.markDone(key);
    const written = !this.unmoved && (saved === undefined || storage.save(slot, saved));
    // A reply with nothing to save does not mend an earlier failure.
    if (saved !== undefined || !marked || !written) this.unsaved = !marked || !written;
    if (saved !== undefined || setAside) this.kept = storage.savedText(slot);
  }

  private profile(): Record<string, string | undefined> | undefined {
    return this.scene.profile && { ...storage.loadProfile(this.scene.profile), ...this.unstored };
  }

  private keepProfile(changes: storage.Changes): boolean {
    const kept = storage.saveProfile(changes);
    this.unstored = kept ? {} : { ...this.unstored, ...storage.partsIn(changes) };
    this.profileSeen = JSON.stringify(this.profile());
    return kept;
  }

  lose(): void {
    clearTimeout(this.timer);
    this.waiting = [];
    this.early = undefined;
    this.ready = false;
    this.offline = true;
    this.awaited = undefined;
    dispatchEvent(new Event("cardlab-offline"));
    this.changed();
  }

  close(): void {
    clearTimeout(this.timer);
    this.revealer.stop();
    this.closing.abort();
  }

  private enqueue(kind: Kind, action: Action): void {
    if (this.offline) return;
    this.waiting.push([kind, action]);
    if (!this.awaited) this.proceed();
    if (this.holding) this.changed();
  }

  /** site/story.ts says which passage the reader has come to. */
  private followScrolling(): void {
    const { passage } = document.documentElement.dataset;
    if (!this.scene.passage || !passage || this.host.home || isPresenting()) return;
    const [at, count] = this.scene.passage;
    const value = Math.min(Number(passage), count - 1);
    this.waiting = this.waiting.filter(([kind]) => value === at && kind !== "scroll");
    if (value !== at) this.waiting.push(["scroll", { name: "passage", value }]);
  }

  private proceed(): void {
    clearTimeout(this.timer);
    if (this.closing.signal.aborted) return;
    this.followScrolling();
    if (!this.ready) {
      this.proceedEarly();
      return;
    }
    this.resuming &&= isPresenting();
    const next = this.waiting.shift();
    if (next) {
      this.send(...next);
    } else if (this.host.kind !== "room" && isPresenting() !== !!this.scene.presenting) {
      this.send("hello", { name: "present", value: isPresenting(), resuming: this.resuming });
    } else if (this.scene.follows_profile && JSON.stringify(this.profile()) !== this.profileSeen) {
      this.greet();
    } else if (this.scene.busy !== undefined && !this.revealer.isPlaying) {
      const pause = Math.max(this.scene.busy, this.host.kind === "room" ? 60 : 0); // a room limits the rate
      this.timer = setTimeout(() => this.send("tick", { name: "tick" }), pause);
    }
  }

  private send<Message extends Action>(kind: Kind, { holdsStorage, ...message }: Message): void {
    clearTimeout(this.timer);
    this.awaited = kind;
    this.sent = message.name;
    // A worker is never out of reach, only slow; its host says if it fails.
    if (this.host.kind !== "static") this.timer = setTimeout(() => this.lose(), PATIENCE);
    const stored = this.scene.sees_storage && !holdsStorage && { stored: storage.contents() };
    const profile = this.profile();
    this.profileSeen = JSON.stringify(profile);
    this.host.post({ ...message, ...stored, profile, clock: clock(), rev: this.scene.rev });
  }
}
