/** Dragging a card is another way to press a button. The scene says which drag goes with which button. */

import { useLayoutEffect, useRef } from "preact/hooks";
import type { Choice, Chosen } from "./choosing";
import { prefersStillness } from "./focus";
import type { Button } from "./scene";
import type { Session } from "./session";
import "./styles/dragging.css";

const SLOP = 10; // pixels that a tap may wander
const HOLD = 200; // milliseconds after which a finger that rests on a card has taken hold of it
const REACH = 0.35; // how far outside a zone a drop still counts, as a share of a card's width

interface Drop {
  button: Button;
  /** The zone, or the very card, that it would land on. */
  target: HTMLElement;
  cards: Chosen[];
}

interface Drag {
  start: PointerEvent;
  element: HTMLElement;
  zone: string;
  /** The card under the pointer, and any that were chosen with it. */
  carried: HTMLElement[];
  /** Where it may be dropped, and the button that each drop would press. */
  ways: { button: Button; row: HTMLElement }[];
  /** Whether a finger's movement belongs to the card, or to the page. */
  claimed?: boolean;
  moved: boolean;
  drop?: Drop;
}

const centre = (element: Element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x: x + width / 2, y: y + height / 2 };
};

function begin(start: PointerEvent, buttons: Button[], choice: Choice): Drag | undefined {
  const element = (start.target as Element).closest<HTMLElement>(".cl-card[data-card], .cl-pile-top");
  const zone = element?.closest<HTMLElement>("[data-zone]")?.dataset.zone;
  if (!element || !zone) return undefined;
  const table = start.currentTarget as HTMLElement;
  const find = (selector: string) => [...table.querySelectorAll<HTMLElement>(`.cl-felt ${selector}`)];
  const ways = buttons.flatMap((button) =>
    (button.drags ?? []).flatMap(([from, to]) =>
      from === zone ? find(`[data-zone="${to}"]`).map((row) => ({ button, row })) : [],
    ),
  );
  if (!ways.length) return undefined;
  const chosen = choice.inZone(zone).flatMap(({ card }) => find(`[data-card="${card}"]`));
  const takesSeveral = ({ button }: Drag["ways"][0]) => (button.needs?.cards[zone] ?? 0) > 1;
  const several = ways.some(takesSeveral) && chosen.length > 1 && chosen.includes(element);
  // Where two buttons share a drag, the one that is waiting comes first, and then the one for so many cards.
  const rank = (way: Drag["ways"][0]) =>
    way.button === choice.waiting() ? 0 : takesSeveral(way) !== several ? 3 : needsOne(way) ? 1 : 2;
  ways.sort((a, b) => rank(a) - rank(b));
  return { start, element, zone, carried: several ? chosen : [element], ways, moved: false };
}

/** Whether the button needs just one card of the row, which is then the one that is dropped on. */
const needsOne = ({ button, row }: Drag["ways"][0]) => button.needs?.cards[row.dataset.zone ?? ""] === 1;

function dropOf({ element, zone, carried, ways }: Drag): Drop | undefined {
  const { x, y } = centre(element);
  const reach = REACH * element.getBoundingClientRect().width;
  const way = ways.find(({ row }) => {
    const { left, right, top, bottom } = row.getBoundingClientRect();
    // The stock lies beside the layout, so a drop may fall short of a row's ends by more than of its edges.
    return x > left - 3 * reach && x < right + 3 * reach && y > top - reach && y < bottom + reach;
  });
  if (!way) return undefined;
  const named = (card: HTMLElement, zone = "") => ({ card: card.dataset.card ?? "", zone });
  const cards = carried.map((card) => named(card, zone));
  const away = (card: Element) => Math.abs(centre(card).x - x);
  const [nearest] = [...way.row.querySelectorAll<HTMLElement>("[data-card]")].sort((a, b) => away(a) - away(b));
  return nearest && needsOne(way)
    ? { button: way.button, target: nearest, cards: [...cards, named(nearest, way.row.dataset.zone)] }
    : { button: way.button, target: way.row, cards };
}

function follow(drag: Drag, { clientX, clientY }: PointerEvent): void {
  const { start, element } = drag;
  const [x, y] = [clientX - start.clientX, clientY - start.clientY];
  if (drag.claimed === false || (!drag.moved && Math.hypot(x, y) < SLOP)) return;
  if (!drag.moved) {
    drag.moved = true;
    for (const { row } of drag.ways) row.dataset.drop = "open";
    for (const card of drag.carried) for (const flight of card.getAnimations()) flight.finish();
    // The next card of the stock shows where the top one was.
    if (!element.dataset.card) setUnderneath(element, `url("${element.querySelector("img")?.src}")`);
  }
  const zoom = element.getBoundingClientRect().width / element.offsetWidth; // on a projector
  for (const card of drag.carried) {
    card.dataset.dragged = "";
    card.style.translate = `${x / zoom}px ${y / zoom}px`;
  }
  drag.drop?.target.removeAttribute("data-over");
  drag.drop = dropOf(drag);
  drag.drop?.target.setAttribute("data-over", "");
  element.dataset.dragged = drag.drop?.button.label ?? "";
}

const setUnderneath = (top: HTMLElement, picture: string) => top.parentElement?.style.setProperty("--under", picture);

/**
 * A finger that sets off towards somewhere the card can go is dragging it, and so is one that rested first.
 * Any other is scrolling the page.
 */
function claims({ start, element, ways }: Drag, event: TouchEvent): boolean {
  const { clientX = 0, clientY = 0 } = event.touches[0] ?? {};
  const [x, y] = [clientX - start.clientX, clientY - start.clientY];
  const towards = ways.some(({ row }) => (centre(row).y - centre(element).y) * y > 0);
  return towards || Math.abs(x) > Math.abs(y) || event.timeStamp - start.timeStamp > HOLD;
}

function unmarkTargets({ ways, drop }: Drag): void {
  for (const { row } of ways) row.removeAttribute("data-drop");
  drop?.target.removeAttribute("data-over");
}

/** If the cards have changed places meanwhile, motion.ts takes the flight over from where they were dropped. */
function putBack({ carried }: Drag, fly = true): void {
  for (const card of carried) {
    const from = card.style.translate;
    card.style.translate = "";
    card.removeAttribute("data-dragged");
    if (!card.dataset.card) setUnderneath(card, "");
    if (from && fly && !prefersStillness()) {
      card.animate({ translate: [from, "0 0"], zIndex: [5, 5] }, { duration: 180, easing: "ease-out" });
    }
  }
}

/** Listeners for the element that holds the table. */
export function useDragging(session: Session, choice: Choice) {
  const state = useRef<{ drag?: Drag; dropped?: Drag; stop?: AbortController; ended?: number }>({}).current;

  const end = () => {
    const { drag } = state;
    state.stop?.abort();
    state.drag = undefined;
    if (drag) unmarkTargets(drag);
    return drag;
  };
  const cancel = () => {
    const drag = end();
    if (drag) putBack(drag);
  };
  const release = (event: PointerEvent) => {
    const drag = end();
    if (!drag || !(drag.moved || drag.claimed)) return;
    state.ended = event.timeStamp;
    if (drag.drop && choice.supply(drag.drop.button, drag.drop.cards)) {
      state.dropped = drag; // it lies there until the answer comes
      drag.element.dataset.dragged = "";
      return;
    }
    putBack(drag);
    const travel = Math.hypot(event.clientX - drag.start.clientX, event.clientY - drag.start.clientY);
    if (!drag.drop && travel < 2 * SLOP) drag.element.click(); // only an unsteady tap
  };

  useLayoutEffect(() => {
    cancel();
    const { dropped } = state;
    state.dropped = undefined;
    // A drawn card sets off from the top of the stock, so that stays where it was dropped a moment longer.
    if (dropped?.element.dataset.card) putBack(dropped);
    else if (dropped) queueMicrotask(() => putBack(dropped, false));
    return cancel;
  }, [session.scene, session.holding, session.offline]);

  const onPointerDown = (event: PointerEvent) => {
    cancel(); // a second finger means a pinch
    state.ended = undefined; // the next click belongs to this press
    if (event.button || !event.isPrimary || state.dropped || session.offline) return;
    const drag = begin(event, session.scene.actions ?? [], choice);
    if (!drag) return;
    Object.assign(state, { drag, stop: new AbortController() });
    const options = { signal: state.stop?.signal };
    addEventListener("pointermove", (moved) => follow(drag, moved), options);
    addEventListener("pointerup", release, options);
    addEventListener("pointercancel", cancel, options);
    addEventListener("popstate", cancel, options); // Back has taken the table off the screen
    addEventListener("keydown", cancel, { ...options, capture: true });
  };
  const onTouchMove = (event: TouchEvent) => {
    const { drag } = state;
    if (!drag) return;
    drag.claimed ??= event.cancelable && claims(drag, event);
    if (drag.claimed) event.preventDefault();
    else cancel();
  };
  // Letting go of a card is not a click on it.
  const onClickCapture = (event: MouseEvent) => {
    if (event.isTrusted && event.timeStamp - (state.ended ?? -Infinity) < 100) event.stopPropagation();
  };
  // Resting a finger on a card must not bring up the browser's menu for pictures.
  const onContextMenu = (event: Event) => state.drag && event.preventDefault();
  return { onPointerDown, onTouchMove, onClickCapture, onContextMenu };
}
