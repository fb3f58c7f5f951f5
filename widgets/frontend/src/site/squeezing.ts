/** Fits a reader's step between the two bars, if closer type and smaller cards will do it. squeeze.css has the sizes. */

import { at, find, mode, onStep, steps } from "./stepping";

const root = document.documentElement;
const NEEDED = "[data-step] :is(.cl-head, .cl-main, .cl-actions, .cl-number, .cl-feedback)";
const WANTED = `${NEEDED}, [data-step] .cl-tools`;
/** The mildest first. Hint and Show me are worth a mild squeeze, but not one that makes the cards small. */
const SQUEEZES = [
  { level: 0, parts: WANTED },
  { level: 1, parts: WANTED },
  ...[1, 2, 3, 4].map((level) => ({ level, parts: NEEDED })),
];
const HOPELESS = 0.2; // of the screen's height. A step that is still this much too tall is left at its usual size.

let begun = false; // the table keeps its size once the reader has touched it
let width = innerWidth;
const widget = new MutationObserver(() => begun || squeeze());

function apply(level: number): void {
  if (level) root.dataset.snug = String(level);
  else delete root.dataset.snug;
}

/** How far the lowest of these parts runs under the bar, when the page is at its top. */
function overflow(parts: string): number {
  const bottoms = [...document.querySelectorAll(parts)].map((part) => part.getBoundingClientRect().bottom);
  return Math.max(0, ...bottoms) + scrollY - (find(".site-steps")?.getBoundingClientRect().top ?? innerHeight);
}

function squeeze(): void {
  apply(0);
  if (mode !== "reading" || !find(NEEDED)) return; // the picture that holds a widget's place says nothing of its size
  for (const { level, parts } of SQUEEZES) {
    apply(level);
    if (overflow(parts) <= 0) return;
  }
  if (overflow(NEEDED) > innerHeight * HOPELESS) apply(0);
}

function showStep(): void {
  begun = false;
  widget.disconnect();
  const slot = mode === "reading" && steps[at]?.slot;
  if (slot) widget.observe(slot, { subtree: true, childList: true, attributeFilter: ["data-rev"] });
  squeeze();
}

export function offerSqueezing(): void {
  onStep(showStep);
  const touch = ({ target }: Event) => {
    const within = (selector: string) => !!(target as Element).closest?.(selector);
    if (within(".site-slot")) begun = !within("[data-role=next], [data-role=restart]");
  };
  for (const kind of ["pointerdown", "keydown", "click"]) addEventListener(kind, touch, true);
  // A phone's keyboard and address bar change only the height, and must not move the table.
  addEventListener("resize", () => {
    if (innerWidth !== width) squeeze();
    width = innerWidth;
  });
}
