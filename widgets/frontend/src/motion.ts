/** Cards travel from where one scene had them to where the next does. */

import { pictureOf } from "./art";
import { prefersStillness } from "./focus";
import { rowsOf } from "./parts";
import type { ShownBoard } from "./reveal";
import type { Board, Row } from "./scene";
import { soundCards } from "./sounds";

const TRAVEL: KeyframeAnimationOptions = { duration: 380, easing: "cubic-bezier(.3,.7,.3,1)", fill: "backwards" };

interface Spot {
  x: number;
  y: number;
  width: number;
}

interface Seen extends Spot {
  element: HTMLElement;
  zone: string;
  place: number;
}

/** Centres are measured from the board's corner, so that scrolling between two scenes moves nothing. */
export function spotOf(element: Element, felt: Element): Spot {
  const box = element.getBoundingClientRect();
  const origin = felt.getBoundingClientRect();
  return { x: box.x + box.width / 2 - origin.x, y: box.y + box.height / 2 - origin.y, width: box.width };
}

/** The cards on the table: face-up ones by name, face-down ones by their place. */
function survey(felt: Element): Map<string, Seen> {
  const seen = new Map<string, Seen>();
  for (const row of felt.querySelectorAll<HTMLElement>(".cl-cards")) {
    const zone = row.dataset.zone ?? "";
    row.querySelectorAll<HTMLElement>(".cl-card").forEach((element, place) => {
      seen.set(element.dataset.card ?? `${zone}/${place}`, { ...spotOf(element, felt), element, zone, place });
    });
  }
  return seen;
}

/** Where a zone is, and how wide a card is there. */
function anchor(felt: Element, zone: string | undefined): Spot | undefined {
  const element = felt.querySelector(`[data-zone="${zone}"]`);
  const card = element?.querySelector(".cl-card, .cl-place") ?? element;
  return element && card ? { ...spotOf(element, felt), width: card.getBoundingClientRect().width } : undefined;
}

function offset(from: Spot, to: Spot): string {
  return `translate(${from.x - to.x}px,${from.y - to.y}px) scale(${from.width / to.width})`;
}

function fly(card: Seen, from: Spot, delay = 0): void {
  const frames = [offset(from, card), "none"].map((transform) => ({ transform, zIndex: 3 }));
  card.element.animate(frames, { ...TRAVEL, delay });
}

/** Like `fly`, but the card is not to be seen until it sets off. */
function dealTo(card: Seen, stock: Spot, delay: number): void {
  fly(card, stock, delay);
  card.element.animate({ opacity: [0, 0] }, delay);
}

/** It shows its back until it stands on edge. Each card of a row starts `stride` milliseconds after the last. */
function turnOver({ element, place }: Seen, stride = 50): void {
  const timing = { duration: 320, delay: stride * place, easing: "ease-in-out", fill: "backwards" } as const;
  const back = Object.assign(new Image(), { src: pictureOf(null), alt: "", className: "cl-back" });
  element.append(back);
  element.animate({ transform: ["none", "scale(0,1.15)", "none"] }, timing);
  const shown = back.animate({ opacity: [1, 1, 0, 0], offset: [0, 0.5, 0.5, 1] }, { ...timing, fill: "both" });
  shown.onfinish = shown.oncancel = () => back.remove();
}

/** A copy of a card that has left the scene, seen off to where it went. */
function seeOff(felt: Element, card: Seen, to: Spot, delay: number): void {
  const ghost = document.createElement("span");
  ghost.className = "cl-ghost";
  ghost.style.cssText = `left:${card.x}px;top:${card.y}px;width:${card.width}px`;
  ghost.append(...[...card.element.querySelectorAll("img:not(.cl-back)")].map((face) => face.cloneNode(true)));
  felt.append(ghost);
  const frames = [{ transform: "none" }, { opacity: 1, offset: 0.75 }, { transform: offset(to, card), opacity: 0 }];
  const flight = ghost.animate(frames, { ...TRAVEL, duration: 460, delay, fill: "both" });
  flight.onfinish = flight.oncancel = () => ghost.remove();
}

const cardsIn = ({ zone, cards }: Row) => [zone, cards.map(({ card }) => card)];

/** Call before drawing a new board, and call what it returns afterwards. */
export function watchCards(el: HTMLElement, was: Board = {}, board: Board = {}): (() => void) | undefined {
  const felt = el.querySelector(".cl-felt");
  if (!felt?.clientWidth) return undefined;
  const before = prefersStillness() ? undefined : survey(felt);
  return () => {
    const arranged = (some: Board) => JSON.stringify([some.deal, rowsOf(some).map(cardsIn)]);
    if (arranged(was) === arranged(board)) return;
    if (!board.plaque) soundCards(was.deal === board.deal ? 1 : 8);
    if (!before) return;
    for (const card of before.values()) for (const flight of card.element.getAnimations()) flight.cancel();
    for (const back of felt.querySelectorAll(".cl-back")) back.remove();
    const after = survey(felt);
    if (was.deal !== board.deal) deal(felt, [...after.values()]);
    else rearrange(felt, before, after, board);
  };
}

function deal(felt: Element, cards: Seen[]): void {
  const stock = anchor(felt, "stock");
  const gap = Math.min(40, 500 / cards.length);
  cards.sort((a, b) => a.place - b.place);
  cards.forEach((card, order) => {
    if (stock) dealTo(card, stock, order * gap);
    else turnOver(card);
  });
}

function rearrange(felt: Element, before: Map<string, Seen>, after: Map<string, Seen>, board: ShownBoard): void {
  const source = anchor(felt, board.source);
  const sink = anchor(felt, board.sink);
  const gone = [...before].filter(([key]) => !after.has(key)).map(([, card]) => card);
  const inSamePlace = (a: Seen, b: Seen) => a.zone === b.zone && a.place === b.place && a.zone !== "layout";
  // In a take the cards put down go first, and those picked up follow, as the rule has it.
  const pickUpDelay = board.source === board.sink ? 220 : 0;

  for (const [key, card] of after) {
    const old = before.get(key);
    if (old) {
      const pickedUp = old.zone === "layout" && card.zone !== "layout";
      if (Math.hypot(old.x - card.x, old.y - card.y) > 1) fly(card, old, pickedUp ? pickUpDelay : 0);
    } else if (gone.some((other) => inSamePlace(other, card) && !other.element.dataset.card)) {
      turnOver(card, board.beat?.counts && board.stride);
    } else if (source) {
      fly(card, source);
    } else {
      card.element.animate({ opacity: [0, 1] }, TRAVEL);
    }
  }
  for (const card of gone) {
    const travels = card.zone === "layout" || board.sink === "stock";
    if (sink && travels) seeOff(felt, card, sink, pickUpDelay + 40 * card.place);
  }
}
