/** Puts a view on the page. Nothing here knows what hosts the presenter. */

import { render } from "preact";
import { App } from "./app";
import { onColours, showColours } from "./colours";
import { holdFocus } from "./focus";
import { watchCards } from "./motion";
import { Undealt, Unseen } from "./outline";
import type { Scene } from "./scene";
import { type Host, Session } from "./session";
import { learnWords } from "./words";
import "./styles/index.css";

const LATER_STEP = ":is(.site-stepping, .site-present) main > .site-slot:not([data-step])";

/** On a page of ours, a picture holds a widget's place until the widget is drawn or has failed. */
export function hideStill(el: Element): void {
  el.closest(".site-slot")?.toggleAttribute("data-drawn", true);
}

/** With no `words`, those of the page are used. */
export function mount(el: HTMLElement, first: Scene, words: Record<string, string> | undefined, host: Host) {
  if (words) learnWords(words);
  let shown = first;
  let unseen = true;
  const unmounting = new AbortController();
  const paint = () => {
    if (unmounting.signal.aborted) return;
    const scene = session.shown;
    const restoreFocus = holdFocus(el, scene);
    const animate =
      (session.ready || session.isAhead) && scene !== shown ? watchCards(el, shown.board, scene.board) : undefined;
    unseen &&= !!el.closest(LATER_STEP);
    const View = session.standingIn ? Undealt : unseen ? Unseen : App;
    render(<View session={session} />, el);
    hideStill(el);
    el.toggleAttribute("data-presenting", session.ready && !!scene.presenting);
    if (session.responding) animate?.();
    restoreFocus();
    shown = scene;
  };
  const session = new Session(first, host, paint);
  showColours();
  onColours(paint, unmounting.signal);
  addEventListener("cardlab-step", () => unseen && !el.closest(LATER_STEP) && paint(), { signal: unmounting.signal });
  paint();
  const unmount = () => {
    unmounting.abort();
    session.close();
    render(null, el);
  };
  return { session, unmount };
}
