/** A lesson on a projector: one step at a time, as large as fits, driven by arrow keys or a clicker. */

import { fit, startFitting, stopFitting } from "./fit";
import { usualMode } from "./reading";
import { at, goTo, mode, onStep, steps, switchTo } from "./stepping";

const root = document.documentElement;
const FORWARD = ["ArrowRight", "PageDown"];
const BACK = ["ArrowLeft", "PageUp"];
type Way = 1 | -1;
const KEPT = "cardlab:presenting"; // for this tab, so that a reload goes on presenting

let presenting = false;
let shown: string | undefined; // the step's id
let begun = false; // something in this step has been pressed
let afresh = false; // a better layout may have become possible
let held: Way | undefined; // a press that is waiting for the step's widget
let lost = false; // Python has gone, so there may be nothing to wait for
const arrivals = new MutationObserver(() => held && press(held));
const watcher = new ResizeObserver(() => requestAnimationFrame(refit));

function refit(): void {
  if (afresh && presenting) startFitting(false);
  afresh = false;
  fit(begun);
}

function remember(value?: string): void {
  try {
    if (value) sessionStorage.setItem(KEPT, value);
    else sessionStorage.removeItem(KEPT);
  } catch {} // without storage, a reload only ends the presentation
}

function hold(way?: Way): void {
  held = way;
  arrivals.disconnect();
  const slot = steps[at]?.slot;
  if (way && slot) arrivals.observe(slot, { subtree: true, childList: true, attributeFilter: ["data-presenting"] });
  const note = document.querySelector<HTMLElement>(".site-held");
  note?.replaceChildren(...(way ? [note.dataset.words ?? ""] : []));
}

/** Whether the step has a widget that Python has not yet drawn for the projector. */
function isLoading(slot?: Element): boolean {
  if (!slot?.querySelector(".site-still, .cl") || slot.querySelector(".site-broken")) return false;
  return !slot.querySelector("[data-presenting]") && !(lost && !slot.querySelector("[data-ready]"));
}

/** One press of the clicker. However many come while Python loads, only one is kept. */
function press(way: Way): void {
  const slot = steps[at]?.slot;
  if (isLoading(slot)) {
    hold(held === -way ? undefined : way);
    return;
  }
  hold();
  // Within a step, forward goes on through an explorer or reveals an answer, and back undoes that.
  const inside = slot?.querySelector<HTMLElement>(
    `[data-clicker=${way > 0 ? "forward" : "back"}]:not([aria-disabled])`,
  );
  if (inside?.closest("[data-ready]")) inside.click();
  else if (!scrollOn(way)) goTo(at + way);
}

/** A step that cannot fit is scrolled through, since a clicker has no other way to show the rest. */
function scrollOn(way: Way): boolean {
  const hidden = way > 0 ? document.body.offsetHeight - innerHeight - scrollY : scrollY;
  if (hidden < 48) return false; // no more than the strip that is kept for the step's number
  scrollBy({ top: way * innerHeight * 0.8, behavior: "instant" });
  return true;
}

function fitStep(): void {
  startFitting(!steps[at]?.slot);
  fit(begun);
}

function showStep(): void {
  const was = presenting;
  presenting = mode === "presenting";
  if (!presenting && !was) return;
  if (!presenting || steps[at]?.id !== shown) {
    hold();
    begun = afresh = false;
  }
  shown = steps[at]?.id;
  if (presenting) {
    watcher.observe(document.body);
    fitStep();
  } else {
    watcher.disconnect();
    stopFitting();
    if (document.fullscreenElement) document.exitFullscreen();
  }
  remember(presenting ? location.pathname : undefined);
  if (presenting !== was) dispatchEvent(new Event("cardlab-present"));
}

function stopPresenting(): void {
  if (presenting) switchTo(usualMode());
}

/** Whether this tab was presenting this page when it was reloaded. */
export function wasPresenting(): boolean {
  try {
    return sessionStorage.getItem(KEPT) === location.pathname;
  } catch {
    return false;
  }
}

function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  const way = FORWARD.includes(event.key) ? 1 : BACK.includes(event.key) ? -1 : 0;
  const typing = event.key.startsWith("Arrow") && target.matches("textarea, [type=text], [type=range]");
  if (!presenting || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") stopPresenting();
  if (!way || typing) return;
  event.preventDefault();
  event.stopPropagation();
  if (event.shiftKey) goTo(at + way);
  else press(way);
}

export function offerPresenting(): void {
  onStep(showStep);
  addEventListener("keydown", onKey, true);
  addEventListener("resize", () => presenting && fitStep());
  addEventListener("cardlab-offline", () => {
    lost = true;
    hold();
  });
  addEventListener("fullscreenchange", () => document.fullscreenElement || stopPresenting());
  addEventListener("click", ({ target }) => {
    if ((target as Element).closest?.(".site-slot[data-step]")) {
      afresh ||= !begun || !!(target as Element).closest("[data-role=restart]");
      begun = true;
    }
    const order = (target as Element).closest?.<HTMLElement>("[data-present]")?.dataset.present;
    if (order === "start") {
      root.requestFullscreen?.().catch(() => {});
      switchTo("presenting");
    } else if (order === "stop") {
      stopPresenting();
    }
  });
}
