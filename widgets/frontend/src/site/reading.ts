/** A lesson for one reader: the progress bar, the way on, the list of steps, and the choice of one long page. */

import { loadSetting, saveSetting } from "../storage";
import { drawEnding } from "./ending";
import { openMenu } from "./menus";
import { headingsOf, make, markOf, type Standing, standingOf } from "./standing";
import { at, find, goTo, type Mode, mode, onStep, steps, switchTo, wordsOf } from "./stepping";

const SETTING = "one-page"; // steps.html.j2 reads this too, before anything is painted
const WATCHED = ["data-done", "data-missed", "data-teaches", "data-ready", "data-rev"];

let chosen: boolean | undefined; // for a browser that will not store the choice
let drawn = "";
let continued = false; // whether the way on last said Continue, and not Skip, when it was pressed
const seen = new WeakSet<Element>(); // the parts of the steps that have been on show

/** How this page is shown when it is not being presented. */
export function usualMode(): Mode {
  return find(".site-ending") && !(chosen ?? loadSetting(SETTING)) ? "reading" : "page";
}

/** Whether the reader came to this step from the ending's list, and so will want to go back there. */
const isRevisit = () => history.state?.revisit === true;
const goOn = () => goTo(isRevisit() ? steps.length - 1 : at + 1);

function drawList(standings: Standing[]): void {
  const list = find(".site-contents");
  const headings = headingsOf(steps);
  const rows: HTMLElement[] = [];
  for (const [place, standing] of standings.entries()) {
    const heading = (place === steps.length - 1 ? list?.dataset.ending : headings[place]) ?? "";
    if (heading !== rows.at(-1)?.firstChild?.textContent) rows.push(make("div", {}, make("b", {}, heading)));
    const mark = markOf(standing, false);
    const attributes = {
      href: `#${encodeURIComponent(steps[place]?.id ?? "")}`,
      "aria-label": wordsOf(list, { number: place + 1 }, mark),
      "aria-current": place === at ? "step" : "",
      "data-mark": mark,
    };
    rows.at(-1)?.append(make("a", attributes, String(place + 1)));
  }
  list?.replaceChildren(...rows);
}

function draw(): void {
  if (mode !== "reading") return;
  const standings = steps.map(standingOf);
  const now = JSON.stringify([at, isRevisit(), standings]);
  if (now === drawn) return;
  drawn = now;
  const furthest = steps.findLastIndex(({ parts }) => parts.some((part) => seen.has(part)));
  const marks = standings.map((standing, place) => ({
    "data-mark": markOf(standing, place <= furthest),
    "data-here": place === at ? "yes" : "",
  }));
  const bar = find(".site-progress");
  bar?.replaceChildren(...marks.map((mark) => make("i", mark)));
  bar?.setAttribute("aria-valuenow", String(at + 1));
  bar?.setAttribute("aria-valuemax", String(steps.length));
  bar?.setAttribute("aria-valuetext", wordsOf(find(".site-arrived"), { number: at + 1, total: steps.length }));
  const [onward, settled] = [find("button.site-on"), standings[at]?.settled];
  onward?.replaceChildren(wordsOf(onward, {}, isRevisit() ? "revisit" : settled ? "" : "skip"));
  onward?.toggleAttribute("data-quiet", !settled);
  find("[data-go='-1']")?.setAttribute("aria-disabled", String(at === 0));
  drawList(standings);
  drawEnding(steps, standings);
}

const widgets = new MutationObserver(draw);

function showStep(): void {
  drawn = "";
  widgets.disconnect();
  // The page's settings are at its foot, which a step does not have.
  const [foot, main] = [find(".site-foot"), find("main")];
  if (foot) (mode === "reading" ? find(".site-list > div") : document.body)?.append(foot);
  find("[data-go='-1']")?.removeAttribute("aria-disabled");
  if (mode !== "reading" || !main) return;
  for (const part of steps[at]?.parts ?? []) seen.add(part);
  widgets.observe(main, { subtree: true, childList: true, attributeFilter: WATCHED });
  draw();
}

function onClick(event: MouseEvent): void {
  const target = event.target as Element;
  const within = (selector: string) => target.closest?.<HTMLElement>(selector);
  const choice = within("[data-one-page]")?.dataset.onePage;
  if (choice) {
    chosen = choice === "yes";
    saveSetting(SETTING, chosen);
    switchTo(usualMode());
  }
  if (mode !== "reading" || event.ctrlKey || event.metaKey || event.shiftKey) return;
  const onward = within(".site-on, .cl [data-role=onward]");
  // A double tap on Continue must not skip the next step, or leave the ending unseen. Skip may be tapped in a run.
  if (onward && continued && event.detail === 2) {
    event.preventDefault();
    event.stopImmediatePropagation();
    return;
  }
  continued = !!onward && !onward.hasAttribute("data-quiet");
  const revisited = within("a[data-returns]")?.getAttribute("href");
  if (revisited) {
    event.preventDefault();
    const place = steps.findIndex(({ id }) => `#${encodeURIComponent(id)}` === revisited);
    goTo(place, { revisit: true });
  } else if (onward?.matches("button")) {
    event.stopPropagation(); // a widget's own Continue would scroll to the next widget
    goOn();
  }
}

/** A widget keeps the arrow keys for its cards, so these are heard only outside one. */
function onKey(event: KeyboardEvent): void {
  const target = event.target as Element;
  const modified = event.ctrlKey || event.metaKey || event.altKey || event.shiftKey;
  const keepsKeys = ".site-slot *, .site-wide, .site-formula, .site-source, input, select, textarea";
  const inUse = target.closest?.(keepsKeys) && !target.matches(".cl");
  if (mode !== "reading" || modified || openMenu() || inUse) return;
  if (event.key === "ArrowRight") goOn();
  else if (event.key === "ArrowLeft") goTo(at - 1);
}

/** A widget's own Continue is out of sight, so the bar's shows the focus for it. */
function showFocus({ type, target }: Event): void {
  const isOnward = type === "focusin" && !!(target as Element).matches?.("[data-role=onward]:focus-visible");
  find("button.site-on")?.toggleAttribute("data-focused", isOnward);
}

export function offerReading(): void {
  for (const kind of ["focusin", "focusout"]) addEventListener(kind, showFocus);
  onStep(showStep);
  addEventListener("click", onClick, true);
  addEventListener("keydown", onKey, true);
}
