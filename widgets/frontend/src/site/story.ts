/** A story's table stays in view, and follows the passage that is being read. */

import { prefersStillness } from "../focus";
import { onStep } from "./stepping";

const root = document.documentElement;
const passages = () => [...document.querySelectorAll<HTMLElement>('.site-story > [data-tags~="passage"]')];

/** The band of the screen in which words can be read: under the table on a phone, and beside it where there is room. */
function readingBand(passage: HTMLElement): { top: number; height: number } {
  const table = passage.parentElement?.querySelector(".site-slot")?.getBoundingClientRect();
  const top = table && table.left < passage.getBoundingClientRect().right - 1 ? table.height : 0;
  return { top, height: innerHeight - top };
}

function follow(): void {
  const all = passages();
  if (!all[0]) {
    delete root.dataset.passage;
    return;
  }
  const { top, height } = readingBand(all[0]);
  const line = top + height * 0.6;
  const at = Math.max(
    0,
    all.findLastIndex((passage) => passage.getBoundingClientRect().top < line),
  );
  for (const [place, passage] of all.entries()) passage.toggleAttribute("data-current", place === at);
  if (root.dataset.passage === String(at)) return;
  root.dataset.passage = String(at);
  dispatchEvent(new Event("cardlab-passage"));
}

/** Here the page's place decides what the table shows, so the table's own way on scrolls the page. */
function readOn(event: MouseEvent): void {
  if (root.matches(".site-present, .site-embed")) return;
  const next = passages()[Number(root.dataset.passage) + 1];
  if (!next || !(event.target as Element).closest?.(".site-story [data-role=next]")) return;
  event.stopPropagation();
  const { top, height } = readingBand(next);
  const by = next.getBoundingClientRect().top - (top || height * 0.25);
  scrollBy({ top: by, behavior: prefersStillness() ? "instant" : "smooth" });
}

export function offerStories(): void {
  for (const kind of ["scroll", "resize"]) addEventListener(kind, follow, { passive: true });
  addEventListener("click", readOn, true);
  onStep(follow);
}
