/** The view's own words, from the catalogue; and cards named within a sentence. */

import { suitPath } from "./art";
import { fill } from "./filling";

let words: Record<string, string> = {};

export function learnWords(catalogue: Record<string, string>): void {
  words = catalogue;
}

export const say = (key: string, params: Record<string, unknown> = {}): string =>
  fill(words[key] ?? key, params, words.language ?? "en");

export const joined = (sentences: string[]) => sentences.join(say("two_sentences", { first: "", second: "" }));

/** Those of these that are there, with the language's commas between them. */
export const listed = (items: unknown[]) => items.filter(Boolean).join(say("two_items", { first: "", second: "" }));

export const labelled = (label: string | undefined, words: string | undefined) =>
  label && words ? say("labelled", { label, words }) : label || words || "";

/** With a full stop if it has none, so that a screen reader pauses after it. */
export const sentence = (words: string) => (/\p{Sentence_Terminal}$/u.test(words) ? words : say("sentence", { words }));

const isJoker = (card: string) => card.endsWith("J");

/** "QH" as "queen of hearts". */
export function cardName(card: string): string {
  const rank = card.slice(0, -1);
  if (isJoker(card)) return say(`jokers.${card}`);
  return say("card", { rank: words[`ranks.${rank}`] ?? rank, suit: say(`suits.${card.slice(-1)}`) });
}

const CARD_IN_TEXT = /((?:10|[2-9AKQJ])[♠♥♣♦]|Joker[★☆])/g;
const toCard = (written: string) =>
  ({ "★": "RJ", "☆": "BJ" })[written.slice(-1)] ?? written.slice(0, -1) + "SHCD"["♠♥♣♦".indexOf(written.slice(-1))];

/** A sentence as a screen reader should say it. */
export function spoken(text: string): string {
  return text.replace(CARD_IN_TEXT, (written) => cardName(toCard(written)));
}

export function Suit({ suit }: { suit: string }) {
  return (
    <svg class="cl-suit" viewBox="0 0 100 100" aria-hidden="true">
      <path d={suitPath(suit)} fill="currentColor" />
    </svg>
  );
}

/** On a button, a chip is `drawn`: its rank is a picture, and no part of the words that name the button. */
export function Chip({ card, drawn }: { card: string; drawn?: boolean }) {
  const suit = card.slice(-1);
  const rank = isJoker(card) ? say(`joker.${card}`) : card.slice(0, -1);
  return (
    <span class="cl-chip" data-suit={card === "RJ" ? "H" : suit} role="img" aria-label={cardName(card)}>
      {drawn ? <span data-rank={rank} /> : rank}
      <Suit suit={suit} />
    </span>
  );
}

/** A sentence, with each card in it drawn as a small chip. */
export function Text({ children }: { children: string }) {
  const pieces = children.split(CARD_IN_TEXT);
  const stop = (piece = "") => piece.match(/^[.,;:?。，、；：？！）]/)?.[0] ?? ""; // stays on the line of the card before it
  const parts = pieces.map((piece, index) =>
    index % 2 === 0 ? (
      piece.slice(index && stop(piece).length).replace(/ ([+=×−]) /g, "\u00a0$1\u00a0") // as does a sum
    ) : (
      <span key={index} class="cl-unbroken">
        <Chip card={toCard(piece)} />
        {stop(pieces[index + 1])}
      </span>
    ),
  );
  return <>{parts}</>;
}
