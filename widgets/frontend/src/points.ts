/** Points travel from a hand to a total, and a lost life falls off the table. */

import { spotOf } from "./motion";
import type { Beat, Flight } from "./scene";

const STAGGER = 0.3; // the share of the beat over which they set off

const find = (felt: Element, seat: number, selector: string) =>
  [...felt.querySelectorAll(`[data-seat="${seat}"] ${selector}`)].at(-1);

const at = (x: number, y: number, scale: number) => `translate(${x}px,${y}px) scale(${scale})`;

function path(felt: Element, { start, end }: Flight): Keyframe[] | undefined {
  const from = find(felt, start, end === null ? "[data-held]:not([data-leaving])" : ".cl-worth");
  if (!from) return undefined; // on the bus, the rider moves instead
  const { x, y } = spotOf(from, felt);
  from.toggleAttribute("data-leaving", true);
  if (end === null) {
    const inward = x > felt.clientWidth / 2 ? -1 : 1;
    return [
      { transform: at(x, y, 1), easing: "ease-out" },
      { transform: at(x + inward * 22, y - 12, 2.8), offset: 0.45, easing: "ease-in", opacity: 1 },
      { transform: `${at(x + inward * 44, y + 90, 2)} rotateY(540deg)`, opacity: 0 },
    ];
  }
  const total = find(felt, end, ".cl-total");
  const to = spotOf(total ?? find(felt, end, ".cl-seat-name") ?? from, felt);
  if (!total) to.x += to.width * 0.35; // where the gain will be written
  return [
    { transform: at(x, y, 1), easing: "ease-out" },
    { transform: at(x - 8, y - 6, 1.5), offset: 0.25, easing: "ease-in-out" },
    { transform: at(to.x, to.y, 1.1), offset: 0.9, opacity: 1 },
    { transform: at(to.x, to.y, 0.6), opacity: 0 },
  ];
}

/** Starts the beat's flights, which all land within `length` milliseconds. Returns what clears them away. */
export function sendPoints(felt: HTMLElement, { flights = [] }: Beat, length = 0): () => void {
  const tokens = flights.flatMap((flight, place) => {
    const frames = path(felt, flight);
    if (!frames) return [];
    const token = document.createElement("span");
    token.className = flight.end === null ? "cl-token cl-penny" : "cl-token";
    token.textContent = flight.text;
    token.setAttribute("aria-hidden", "true");
    felt.append(token);
    const delay = (length * STAGGER * place) / flights.length;
    token.animate(frames, { duration: length * (flights.length > 1 ? 1 - STAGGER : 1), delay, fill: "both" });
    return [token];
  });
  return () => {
    for (const token of tokens) token.remove();
    for (const source of felt.querySelectorAll("[data-leaving]")) source.removeAttribute("data-leaving");
  };
}
