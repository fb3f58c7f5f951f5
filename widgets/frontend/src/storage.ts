/** What the browser keeps. Each widget has keys of its own, so that two tabs cannot wipe each other's progress. */

const PROGRESS = "cardlab:progress:";
const SAVED = "cardlab:saved:";
const SET_ASIDE = "cardlab:set-aside:";
const EARLY = "cardlab:early:";
const SPARE = "cardlab:spare:";
const SETTING = "cardlab:setting:";
const PROFILE = "cardlab:profile:";
const PROFILE_EVENT = "cardlab-profile";
const PROGRESS_EVENT = "cardlab-progress";

// What is sent to Python must be within these limits, or the connection itself would fail.
const DEEPEST = 50;
const LARGEST_SAVE = 3_500_000; // bytes
const LARGEST_TOTAL = 1_600_000; // a little more than a progress file holds
const LARGEST_PART = 200_000; // characters
const HALF_CHARACTER = /\p{Surrogate}/gu;
const UNREADABLE = "unreadable";

/** New values by full name. Null removes an entry. */
export type Changes = Record<string, string | null>;

const bytesOf = (value: unknown) => new TextEncoder().encode(JSON.stringify(value)).length;

/** Storage may be blocked or full, and then even naming `localStorage` can throw. */
function attempt<T>(use: (store: Storage) => T): T | undefined {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

export const savedText = (key: string): string | undefined =>
  attempt((store) => store.getItem(SAVED + key)) ?? undefined;

function canBeSent(value: unknown, depth = 0): boolean {
  if (typeof value === "string") return value.search(HALF_CHARACTER) < 0;
  if (typeof value !== "object" || value === null) return true;
  return depth < DEEPEST && Object.entries(value).every(([key, part]) => canBeSent(key) && canBeSent(part, depth + 1));
}

/** The saved state. One that is not JSON, or is past our limits, becomes a word that the presenter will set aside. */
export function loadSaved(key: string): unknown {
  const text = savedText(key);
  if (text === undefined) return undefined;
  const saved = attempt(() => JSON.parse(text));
  return saved && canBeSent(saved) && bytesOf(saved) <= LARGEST_SAVE ? saved : UNREADABLE;
}

export function isDone(key: string): boolean {
  return attempt((store) => JSON.parse(store.getItem(PROGRESS + key) ?? "{}").done) === true;
}

export function doneKeys(prefix: string): string[] {
  const names = attempt((store) => Object.keys(store)) ?? [];
  return names
    .filter((name) => name.startsWith(PROGRESS + prefix))
    .map((name) => name.slice(PROGRESS.length))
    .filter(isDone);
}

// These three return false if the browser refused.

export function markDone(key: string): boolean {
  if (isDone(key)) return true;
  const kept = change({ [PROGRESS + key]: JSON.stringify({ version: 1, done: true }) });
  if (kept) dispatchEvent(new Event(PROGRESS_EVENT));
  return kept;
}

export const save = (key: string, text: string): boolean => change({ [SAVED + key]: text });

export const setAside = (key: string): boolean =>
  change({ [SAVED + key]: null, [SET_ASIDE + key]: savedText(key) ?? "" });

/** Events that Python has yet to hear of. Those that were made on another `edition` of the page are of no use. */
export function loadEarly<Event>(key: string, edition: string): Event[] {
  const kept = attempt((store) => JSON.parse(store.getItem(EARLY + key) ?? ""));
  const isSound = kept?.version === 1 && kept.edition === edition && Array.isArray(kept.events) && canBeSent(kept);
  return isSound ? kept.events.filter(Boolean) : [];
}

export const saveEarly = (key: string, edition: string, events: unknown[]): boolean =>
  change({ [EARLY + key]: JSON.stringify({ version: 1, edition, events }) });

export const forgetEarly = (key: string): boolean => change({ [EARLY + key]: null });

/** These parts of the learner's profile, as they are stored. Too long a one is cut, and so will count as damaged. */
export function loadProfile(names: string[]): Record<string, string | undefined> {
  const load = (name: string) => attempt((store) => store.getItem(PROFILE + name)?.slice(0, LARGEST_PART));
  return Object.fromEntries(names.map((name) => [name, load(name)?.replace(HALF_CHARACTER, "?")]));
}

/** The parts of the profile among these changes, by their own names. */
export function partsIn(changes: Changes): Record<string, string | undefined> {
  const parts = Object.entries(changes).filter(([name]) => name.startsWith(PROFILE));
  return Object.fromEntries(parts.map(([name, value]) => [name.slice(PROFILE.length), value ?? undefined]));
}

export function saveProfile(changes: Changes): boolean {
  const kept = change(changes);
  if (kept) dispatchEvent(new Event(PROFILE_EVENT));
  return kept;
}

/** Calls back when the profile may have changed, in this tab or another. */
export function onProfile(listener: () => void, signal: AbortSignal): void {
  addEventListener(PROFILE_EVENT, listener, { signal });
  addEventListener("storage", ({ key }) => (key ?? PROFILE).startsWith(PROFILE) && listener(), { signal });
}

export function loadSetting(name: string): boolean | undefined {
  return attempt((store) => JSON.parse(store.getItem(SETTING + name) ?? "").on === true);
}

export function saveSetting(name: string, on: boolean): void {
  attempt((store) => store.setItem(SETTING + name, JSON.stringify({ version: 1, on })));
}

const ours = (store: Storage) => Object.keys(store).filter((name) => name.startsWith("cardlab:"));

/** All that belongs in a progress file. If that is too much to send, the largest values are given as null. */
export function contents(): Changes {
  const wanted = (name: string) => [PROGRESS, SAVED, SPARE, PROFILE].some((prefix) => name.startsWith(prefix));
  const names = (attempt(ours) ?? []).filter((name) => wanted(name) && canBeSent(name));
  const entries = names.map((name) => [name, localStorage.getItem(name)?.replace(HALF_CHARACTER, "?") ?? ""] as const);
  let room = LARGEST_TOTAL - bytesOf(names);
  const fitted: Changes = {};
  for (const [name, value] of entries.sort(([, a], [, b]) => a.length - b.length)) {
    room -= bytesOf(value);
    fitted[name] = room < 0 ? null : value;
  }
  return fitted;
}

export const everything = (): string => JSON.stringify(contents());

/** Makes all of these changes, or none. Null forgets everything. Returns false if the browser refused. */
export function change(changes: Changes | null): boolean {
  const changed = attempt((store) => {
    const wanted = changes ?? Object.fromEntries(ours(store).map((name) => [name, null]));
    const before = Object.fromEntries(Object.keys(wanted).map((name) => [name, store.getItem(name)]));
    try {
      write(store, wanted);
      return true;
    } catch {
      write(store, before);
      return false;
    }
  });
  return changed === true;
}

/** Whatever frees room is written first, so that a change which fits in the end also fits on the way. */
function write(store: Storage, changes: Changes): void {
  const growth = ([name, value]: [string, string | null]) =>
    (value?.length ?? -name.length) - (store.getItem(name)?.length ?? -name.length);
  for (const [name, value] of Object.entries(changes).sort((a, b) => growth(a) - growth(b))) {
    if (value === null) store.removeItem(name);
    else if (value !== store.getItem(name)) store.setItem(name, value);
  }
}

/** Calls back when progress is made, in this tab or another. */
export function onProgress(listener: () => void, signal: AbortSignal): void {
  addEventListener(PROGRESS_EVENT, listener, { signal });
  addEventListener("storage", ({ key }) => (key ?? PROGRESS).startsWith(PROGRESS) && listener(), { signal });
}
