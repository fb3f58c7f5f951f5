/**
 * Which cards the person has chosen, and which button is waiting for them. Either may come first. This is the view's
 * only state: Python hears of it when the move is whole.
 */

import { useRef, useState } from "preact/hooks";
import { keyOf, rowsOf } from "./parts";
import type { Button, Scene } from "./scene";

export interface Chosen {
  card: string;
  zone: string;
}

interface Held {
  table: string;
  chosen: Chosen[];
  waiting?: string;
}

export type Choice = ReturnType<typeof useChoice>;

/** `send` is given a button and the cards that go with it. */
export function useChoice({ board = {}, actions = [], tries }: Scene, send: (button: Button, cards: string[]) => void) {
  const [, setDrawn] = useState(0);
  const redraw = () => setDrawn((count) => count + 1);
  const held = useRef<Held>({ table: "", chosen: [] }).current;
  // A choice outlasts a refusal or a hint, but not a change in the cards, or a try that was judged.
  const table = JSON.stringify([tries, board.choose, rowsOf(board).map((row) => row.cards.map((face) => face.card))]);
  if (held.table !== table) Object.assign(held, { table, chosen: [], waiting: undefined });

  const cards = () => held.chosen.map(({ card }) => card);
  const inZone = (zone: string) => held.chosen.filter((other) => other.zone === zone);
  const waiting = () => actions.find((button) => button.needs && keyOf(button) === held.waiting);
  /** The zones in which a button is still short of cards. */
  const lacking = (button = waiting()) =>
    Object.entries(button?.needs?.cards ?? {}).flatMap(([zone, count]) => (inZone(zone).length < count ? [zone] : []));

  /** Add cards for a button, keeping only the latest that it has use for. Once it has them all, it is sent. */
  const supply = (button: Button, added: Chosen[]) => {
    held.chosen = [...held.chosen.filter(({ card }) => !added.some((other) => other.card === card)), ...added];
    held.chosen = Object.entries(button.needs?.cards ?? {}).flatMap(([zone, count]) => inZone(zone).slice(-count));
    const whole = !lacking(button).length;
    held.waiting = whole ? undefined : keyOf(button);
    if (whole) send(button, cards());
    redraw();
    return whole;
  };

  const stopWaiting = () => {
    if (!held.waiting) return;
    held.waiting = undefined;
    redraw();
  };

  const press = (button: Button) => {
    const again = keyOf(button) === held.waiting;
    stopWaiting();
    if (again) return;
    if (lacking(button).length) supply(button, []);
    else send(button, cards());
  };

  const toggle = (card: string, zone: string) => {
    const [button, again] = [waiting(), held.chosen.find((other) => other.card === card)];
    if (button?.needs?.cards[zone] && !again) {
      supply(button, [{ card, zone }]);
      return;
    }
    const dropped = again ?? (inZone(zone).length >= (board.choose?.[zone] ?? 0) ? inZone(zone)[0] : undefined);
    held.chosen = [...held.chosen.filter((other) => other !== dropped), ...(again ? [] : [{ card, zone }])];
    redraw();
  };

  /** What the waiting button still asks for. */
  const asked = () => {
    const needs = waiting()?.needs;
    return needs?.asks[Object.keys(needs.cards).flatMap(inZone).length];
  };

  return { cards, inZone, waiting, lacking, asked, supply, press, toggle, stopWaiting };
}
