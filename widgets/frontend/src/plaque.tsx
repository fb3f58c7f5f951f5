/** The words in the middle of the table as a round ends, and the confetti for its best moments. */

import { Count } from "./counters";
import type { Beat, Plaque } from "./scene";
import { Suit, Text } from "./words";
import "./styles/reveal.css";

function Cup() {
  return (
    <svg class="cl-cup" viewBox="0 0 24 24" aria-hidden="true">
      <path d="M6 2h12v7a6 6 0 0 1-4.8 5.9V18H16l1 4H7l1-4h2.8v-3.1A6 6 0 0 1 6 9z" />
      <path d="M6 5H2.5c0 4 1.5 6 4.5 6.5M18 5h3.5c0 4-1.5 6-4.5 6.5" fill="none" />
    </svg>
  );
}

export function Words({ plaque, beat, stride }: { plaque: Plaque; beat?: Beat; stride?: number }) {
  const { look, headline, caption } = plaque;
  // A line that changes gets a new key, and so makes its entrance.
  return (
    <div class="cl-plaque" data-look={look}>
      {headline && (
        <p key={beat?.counts ? `count/${beat.focus}` : `headline/${headline}`} class="cl-headline">
          <span>
            {(look === "won" || look === "lost") && <Cup />}
            {beat?.counts ? <Count counts={beat.counts} stride={stride} /> : headline}
          </span>
        </p>
      )}
      {caption && (
        <p key={caption}>
          <Text>{caption}</Text>
        </p>
      )}
    </div>
  );
}

const PIECES = 36;
const GOLDEN_ANGLE = 137.5;

/** Little suits, thrown out from the middle in every direction. */
export function Confetti() {
  return (
    <div class="cl-confetti" aria-hidden="true">
      {Array.from({ length: PIECES }, (_, piece) => (
        <i key={piece} style={{ "--angle": `${piece * GOLDEN_ANGLE}deg`, "--far": Math.sqrt((piece + 6) / PIECES) }}>
          <Suit suit={"SHCD".charAt(piece % 4)} />
        </i>
      ))}
    </div>
  );
}
