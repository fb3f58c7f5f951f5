/** The static site's entry point. Moving to another lesson swaps the page's content, and keeps Python running. */

import { addressOf, isOurPage, isSamePage, linkTo, prepareLinks } from "../address";
import { showColours } from "../colours";
import { reportHeight } from "../embed/frames";
import { embedLines } from "../embed/lines";
import { learnWords, say } from "../words";
import { type LessonData, lessonIn, type Stage, showLesson } from "./lesson";
import { startPage } from "./page";
import { usualMode } from "./reading";
import { mode, openPage } from "./stepping";

const here = () => new URL(location.href);
const pythons: Stage["pythons"] = new Map();

function tell(words: string, loading = false): void {
  const status = document.querySelector(".site-status");
  status?.replaceChildren(...(words ? [words] : []));
  status?.toggleAttribute("data-loading", loading);
}

/** Draws the widgets of these slots. One that is alone in a frame is given its `home`. */
function show(data: LessonData, slots: Iterable<HTMLElement> = document.querySelectorAll(".site-slot"), home?: URL) {
  const places: Stage["places"] = new Map();
  for (const slot of slots) {
    const cell = Number(slot.dataset.cell);
    if (data.scenes[cell]) places.set(cell, slot.appendChild(document.createElement("div")));
  }
  const host: Stage["host"] = {
    home,
    embedLines: (anchor, scene) => embedLines(anchor, scene, new URL(data.root, here())),
    destination: ({ slug }) => {
      const href = addressOf(slug);
      return href ? { href, target: home && "_blank" } : undefined;
    },
  };
  return showLesson(data, { page: here(), places, host, pythons, tell });
}

/** Call this after Python has loaded, so that it does not hold Python up. Plain HTTP has no service workers. */
async function saveForOffline({ root, language }: LessonData): Promise<void> {
  try {
    await navigator.serviceWorker?.register(`${root}sw.js${root === "./" ? "" : `?${language}`}`);
  } catch {} // the site still works, online
}

/** A page, and the address that it came from. A host with pretty URLs redirects, and may drop the query. */
async function fetchPage(asked: URL): Promise<{ page: Document; address: URL }> {
  const address = new URL(asked);
  let html = "";
  try {
    const response = await fetch(asked, { cache: "no-cache" });
    html = await response.text();
    if (response.redirected && isOurPage(new URL(response.url))) address.pathname = new URL(response.url).pathname;
  } catch {} // an empty page is no lesson, so the browser will be left to say what is wrong
  return { page: new DOMParser().parseFromString(html, "text/html"), address };
}

function embed(data: LessonData, anchor: string): void {
  const slot = document.getElementById(anchor);
  const scene = data.scenes[slot?.dataset.cell ?? ""];
  const title = document.querySelector("h1")?.textContent ?? document.title;
  const credit = Object.assign(document.createElement("a"), { className: "site-credit", target: "_blank" });
  credit.href = slot && scene ? linkTo(anchor, { ...scene, seed: undefined, query: undefined }) : location.pathname;
  credit.textContent = say("static.credit", { title });
  document.querySelector("main")?.append(credit);
  reportHeight();
  if (!slot || !scene) {
    tell(say("static.no_widget"));
    return;
  }
  slot.dataset.chosen = "";
  const { connect } = show(data, [slot], new URL(credit.href));
  // Not on pointerdown, which a finger that is only scrolling past would send.
  const untouched = new AbortController();
  const wake = () => {
    untouched.abort();
    connect().then(() => saveForOffline(data));
  };
  for (const kind of ["click", "focusin"]) slot.addEventListener(kind, wake, { signal: untouched.signal });
}

function browse(first: LessonData): void {
  let shown = here();
  let lesson = show(first);
  let latest = 0;
  startPage();

  // Saving fetches Python, which a reader who has met no live widget may never need.
  const isWorthSaving = () => !first.python.code || Object.keys(lessonIn(document)?.scenes ?? {}).length > 0;
  const connect = () => lesson.connect().then(() => (isWorthSaving() ? saveForOffline(first) : undefined));
  const visit = async (asked: URL, scrolled?: number) => {
    const mine = ++latest;
    const { page, address } = await fetchPage(asked);
    if (mine !== latest) return;
    const data = lessonIn(page);
    // Anything but a lesson from this same export is left to the browser.
    if (data?.script !== first.script || data.python.code !== first.python.code) {
      if (scrolled === undefined) location.assign(address);
      else location.reload();
      return;
    }
    if (scrolled === undefined) {
      history.replaceState({ ...history.state, scrolled: scrollY }, "");
      history.pushState(null, "", address);
    }
    lesson.close();
    for (const notice of page.querySelectorAll("noscript")) notice.remove(); // a parsed page takes scripts to be off
    document.title = page.title;
    document.body.dataset.page = page.body.dataset.page;
    document.body.replaceChildren(...page.body.childNodes);
    shown = here();
    prepareLinks();
    lesson = show(data);
    document.querySelector("main")?.focus({ preventScroll: true });
    scrollTo(0, 0);
    openPage(usualMode());
    showColours();
    if (scrolled && mode === "page") scrollTo(0, scrolled);
    connect();
  };

  addEventListener("click", (click) => {
    const link = (click.target as Element).closest?.<HTMLAnchorElement>("a[href]:not([target], [download])");
    if (!link || click.button || click.ctrlKey || click.metaKey || click.shiftKey || click.altKey) return;
    const address = new URL(link.href);
    if (!isOurPage(address)) return;
    if (address.hash && address.pathname === shown.pathname && address.search === shown.search) return;
    click.preventDefault();
    visit(address);
  });
  addEventListener("popstate", ({ state }) => {
    if (isSamePage(here(), shown))
      latest++; // whatever page was on its way is no longer wanted
    else visit(here(), state?.scrolled ?? 0);
  });
  connect();
}

const data = lessonIn(document);
const anchor = new URLSearchParams(location.search).get("embed");
if (data) {
  learnWords(data.words);
  if (location.protocol === "file:") tell(say("static.file"));
  else if (anchor === null) browse(data);
  else embed(data, anchor);
}
