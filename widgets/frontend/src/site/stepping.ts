/**
 * Shows a page one step at a time, for a reader (reading.ts) or on a projector (present.ts). The address says which
 * step is on show, so Back, a reload and a link all work alike.
 */

import { isSamePage } from "../address";
import { fill } from "../filling";
import { cut, type Step } from "./cutting";

export type Mode = "page" | "reading" | "presenting";

const root = document.documentElement;
const listeners: (() => void)[] = [];
let opened = new URL(location.href);

export let mode: Mode = "page";
export let steps: Step[] = [];
export let at = 0;

/** Calls back whenever a step is shown, and when stepping stops. */
export const onStep = (listener: () => void): void => void listeners.push(listener);

export const find = (selector: string) => document.querySelector<HTMLElement>(selector);

/** An element's `data-words`, or a variant such as `data-words-skip`, with each {name} filled in. */
export function wordsOf(element: HTMLElement | null, params: Record<string, unknown> = {}, variant = ""): string {
  const words = element?.getAttribute(variant ? `data-words-${variant}` : "data-words");
  return fill(words ?? "", params, root.lang);
}

const plain = (words: string) => (words.toLowerCase().match(/[\p{L}\p{N}_]+/gu) ?? []).join("-");

/** What the address names: an exercise, a cell, or a heading, which may be spelled as Jupyter spells it. */
function linkedPart(): HTMLElement | undefined {
  let name = location.hash.slice(1);
  try {
    name = decodeURIComponent(name);
  } catch {} // a stray % is part of the name
  if (!name) return undefined;
  const headings = [...document.querySelectorAll<HTMLElement>(".site-prose :is(h1, h2, h3, h4, h5, h6)")];
  const slots = [...document.querySelectorAll<HTMLElement>(".site-slot")];
  return (
    document.getElementById(name) ??
    slots.find(({ dataset }) => dataset.progress?.endsWith(`/${name}`) || dataset.alias === name) ??
    headings.find(({ textContent }) => plain(textContent ?? "") === plain(name)) ??
    headings.find(({ id }) => id === plain(name))
  );
}

/** Like :target, which misses an address that a script has set, and a name that is not an id. */
function markLinked(): HTMLElement | undefined {
  const part = linkedPart();
  find("[data-linked]")?.removeAttribute("data-linked");
  part?.setAttribute("data-linked", "");
  return part;
}

/** The step that holds this element, or else the first one after it. */
function stepOf(element?: Element): number {
  if (!element) return 0;
  if (element.matches(".site-ending")) return steps.length - 1;
  const holds = (part: Element) => part.contains(element);
  const follows = (part: Element) => element.compareDocumentPosition(part) & Node.DOCUMENT_POSITION_FOLLOWING;
  const found = [holds, follows].map((test) => steps.findIndex(({ parts }) => parts.some(test)));
  return found.find((place) => place >= 0) ?? steps.length - 1;
}

function show(step: number): void {
  at = step;
  const parts = steps[at]?.parts ?? [];
  for (const part of document.querySelectorAll<HTMLElement>("[data-step]")) {
    if (!parts.includes(part)) part.removeAttribute("data-step");
  }
  for (const part of parts) part.setAttribute("data-step", "");
  root.classList.toggle("site-ended", !!find(".site-ending[data-step]"));
  find(".site-steps output")?.replaceChildren(`${at + 1} / ${steps.length}`);
  dispatchEvent(new Event("cardlab-step")); // its widget is drawn now, before anything is measured
  for (const listener of listeners) listener();
}

/** A screen reader goes on from the step's first words, and is told how far it has come. */
function arrive(step: number): void {
  root.dataset.moved = ""; // the first step is simply there, and those after it fade in
  show(step);
  scrollTo(0, 0);
  const first = steps[at]?.parts[0];
  const target = first?.querySelector<HTMLElement>(".cl, h2") ?? first;
  if (target && target.tabIndex < 0) target.tabIndex = -1;
  target?.focus({ preventScroll: true });
  const note = find(".site-arrived");
  note?.replaceChildren(wordsOf(note, { number: at + 1, total: steps.length }));
}

/** A link may name a footnote or a small heading far down its step, or one that is folded away. */
function reveal(part?: HTMLElement): void {
  if (!part?.closest(".site-prose") || part === steps[at]?.parts[0]) return;
  for (const fold of document.querySelectorAll("details")) fold.open ||= fold.contains(part);
  if (part.tabIndex < 0) part.tabIndex = -1;
  part.focus({ preventScroll: true });
  const { top } = part.getBoundingClientRect();
  if (top < 0 || top > innerHeight * 0.75) scrollBy(0, top - innerHeight / 4);
}

function addressOfStep(step: number): string {
  return location.pathname + location.search + (step ? `#${encodeURIComponent(steps[step]?.id ?? "")}` : "");
}

/** A reader's steps are in the browser's history. A presentation's are not, or Back would have to undo each. */
export function goTo(step: number, state: unknown = null): void {
  if (step === at || !steps[step]) return;
  try {
    history[mode === "reading" ? "pushState" : "replaceState"](state, "", addressOfStep(step));
  } catch {} // Safari refuses when it is asked too often
  arrive(step);
}

function cutFor(wanted: Mode, place?: Element): void {
  mode = wanted;
  steps = mode === "page" ? [] : cut(mode === "presenting");
  root.classList.toggle("site-stepping", mode === "reading");
  root.classList.toggle("site-present", mode === "presenting");
  root.classList.toggle("site-cut", mode !== "page");
  show(stepOf(place));
}

/** Changes the way that the page is shown, and keeps the reader's place. */
export function switchTo(wanted: Mode): void {
  const place = mode === "page" ? linkedPart() : steps[at]?.parts[0];
  const parts = steps[at]?.parts ?? [];
  cutFor(wanted, place);
  if (mode === "page") {
    const top = parts.find((part) => part.offsetHeight) ?? find(".site-onward");
    if (top) top.tabIndex = -1;
    top?.focus({ preventScroll: true });
    top?.scrollIntoView();
  } else {
    history.replaceState(history.state, "", addressOfStep(at));
    arrive(at);
  }
}

/** Call when a page has loaded, or has taken another's place. */
export function openPage(wanted: Mode): void {
  opened = new URL(location.href);
  const part = markLinked();
  cutFor(wanted, part);
  if (mode === "page") part?.scrollIntoView();
  reveal(part);
}

export function followAddress(): void {
  const follow = () => {
    if (!isSamePage(new URL(location.href), opened)) return; // another page is on its way
    const part = markLinked();
    if (mode !== "page" && stepOf(part) !== at) arrive(stepOf(part));
    else if (mode === "page" && !find(":target")) part?.scrollIntoView();
    reveal(part);
  };
  for (const kind of ["popstate", "hashchange"]) addEventListener(kind, follow);
  // On a served page, a cell with no stored picture has no step until its output has been put in place.
  addEventListener("cardlab-outputs", () => setTimeout(() => mode !== "page" && cutFor(mode, linkedPart())));
  addEventListener("click", ({ target }) => {
    const way = (target as Element).closest?.<HTMLElement>("[data-go]")?.dataset.go;
    if (way) goTo(at + Number(way));
  });
}
