/** Keeping the keyboard's place: within a row of cards, and when a new scene removes what had the focus. */

import { keyOf } from "./parts";
import type { Scene } from "./scene";

const keysOf = ({ actions = [], tools = [], panels = [], sheet }: Scene): (string | null)[] =>
  [...actions, ...tools, ...panels.flatMap(({ buttons = [] }) => buttons), ...(sheet?.buttons ?? [])].map(keyOf);

/** What has the focus, as seen from this element, which may be in a shadow root. */
export const focusedNear = (el?: Element | null) => (el?.getRootNode() as Document | undefined)?.activeElement ?? null;

/** Call before drawing a scene, and call what it returns afterwards. */
export function holdFocus(el: HTMLElement, scene: Scene): () => void {
  const before = focusedNear(el);
  if (!before || !el.contains(before)) return () => {};
  const byKeyboard = before.matches(":focus-visible");
  const root = el.querySelector<HTMLElement>(".cl");
  // Removing a focused element makes the browser lay out the half-drawn scene, so a button that is about to go hands
  // over its focus first.
  const leaving = before.matches(".cl-button[data-key]") && !keysOf(scene).includes(before.getAttribute("data-key"));
  if (leaving) root?.focus({ preventScroll: true });
  return () => {
    if (leaving ? !byKeyboard : el.contains(focusedNear(el))) return;
    // With only one zone to choose from, choosing is the next thing to do. After a tap, focus stays off the number
    // box, which would raise a phone's keyboard over the cards.
    const mustChoose = Object.keys(scene.board?.choose ?? {}).length === 1;
    const next = [
      ...(mustChoose ? ['button.cl-card[tabindex="0"]'] : []),
      ".cl-number input",
      '.cl-button[data-look="main"]',
      ".cl-actions button",
      'button.cl-card[tabindex="0"]',
    ];
    const found = [...(byKeyboard ? next : []), ".cl"].map((selector) => el.querySelector<HTMLElement>(selector));
    found.find((element) => element)?.focus({ preventScroll: !byKeyboard });
  };
}

/** A row of cards is one stop for Tab, and the arrow keys, Home and End move along it. */
export function moveAlongRow(event: KeyboardEvent): void {
  const cards = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
  const at = cards.indexOf(event.target as HTMLButtonElement);
  const to = { ArrowLeft: at - 1, ArrowUp: at - 1, ArrowRight: at + 1, ArrowDown: at + 1, Home: 0, End: -1 }[event.key];
  if (to === undefined || at < 0) return;
  event.preventDefault();
  cards.at(to % cards.length)?.focus();
}

/** JupyterLab would take digits, arrows and Enter for its own shortcuts. */
export function keepPlainKeys(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey || event.altKey || event.key === "Escape")) event.stopPropagation();
}

export const prefersStillness = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

/** Scroll to whatever follows this widget, and hand the focus to the next widget or link onward. */
export function goOnward(root: HTMLElement): void {
  const next = [...document.querySelectorAll<HTMLElement>(".cl, [rel=next]")].find(
    (other) => root.compareDocumentPosition(other) === Node.DOCUMENT_POSITION_FOLLOWING,
  );
  next?.focus({ preventScroll: true });
  root.querySelector(".cl-end")?.scrollIntoView({ block: "start", behavior: prefersStillness() ? "auto" : "smooth" });
}
