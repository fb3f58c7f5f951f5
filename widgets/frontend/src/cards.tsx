/** A row of cards, which may be for looking at, for choosing from, or for tapping. */

import { useState } from "preact/hooks";
import { pictureOf } from "./art";
import { moveAlongRow } from "./focus";
import type { Face, Row } from "./scene";
import { Chip, cardName, listed, Suit, say } from "./words";

export interface Touch {
  isOn: (face: Face) => boolean | undefined;
  touch: (card: string) => void;
  /** A button is waiting for cards from this row. */
  wanted?: boolean;
}

export function Art({ card }: { card: string | null }) {
  return <img src={pictureOf(card)} data-back={card ? undefined : ""} alt="" draggable={false} />;
}

export function Cards({ row, touch }: { row: Row; touch?: Touch }) {
  const [visited, setVisited] = useState<string | null>(null);
  const tabStop = (row.cards.find((face) => face.card === visited) ?? row.cards[0])?.card;
  const hidden = row.cards.filter((face) => !face.card).length;
  const contents = hidden ? say("hidden", { count: hidden }) : row.cards.length ? "" : say("empty");
  const spare = Math.max(0, (row.places ?? 0) - row.cards.length);

  const draw = (face: Face, place: number) => {
    const { card, mark, note, stands_for } = face;
    const inside = [
      <Art key="art" card={card} />,
      stands_for && <Chip key="chip" card={stands_for} drawn />,
      note && <small key="note">{note}</small>,
    ];
    if (!card) {
      return (
        <span key={place} class="cl-card" data-mark={mark}>
          {inside}
        </span>
      );
    }
    const label = listed([
      cardName(card),
      stands_for && say("stands_for", { card: cardName(stands_for) }),
      note,
      mark && say(`marks.${mark}`),
    ]);
    const shared = { class: "cl-card", "data-card": card, "data-mark": mark, "aria-label": label };
    return touch ? (
      <button
        key={card}
        {...shared}
        type="button"
        tabindex={card === tabStop ? 0 : -1}
        aria-pressed={touch.isOn(face)}
        onFocus={() => setVisited(card)}
        onClick={() => touch.touch(card)}
      >
        {inside}
      </button>
    ) : (
      <span key={card} {...shared} role="img">
        {inside}
      </span>
    );
  };

  return (
    <div
      class="cl-cards"
      data-zone={row.zone}
      data-touchable={touch && hidden < row.cards.length ? "" : undefined}
      data-many={row.cards.length + spare > 6 ? "" : undefined}
      data-wanted={touch?.wanted ? "" : undefined}
      role="group"
      aria-label={listed([row.pile ? say("pile_of", { label: row.label, count: row.pile }) : row.label, contents])}
      onKeyDown={moveAlongRow}
    >
      {row.cards.map(draw)}
      {Array.from({ length: spare }, (_, place) => (
        <span key={`place-${place}`} class="cl-place" />
      ))}
    </div>
  );
}

/** The whole pack. A narrow screen shows one suit at a time, so that the cards stay big enough to tap. */
export function Pack({ rows, first, tap }: { rows: Row[]; first?: string; tap: (card: string) => void }) {
  const suitOf = (row: Row) => row.cards[0]?.card?.slice(-1) ?? "";
  const [open, setOpen] = useState(first ?? "S");
  const touch: Touch = { isOn: (face) => face.mark === "dim", touch: tap };
  return (
    <div class="cl-pack" role="group" aria-label={say("pack")}>
      <div class="cl-pack-suits">
        {rows.map((row) => (
          <button
            key={row.label}
            type="button"
            data-suit={suitOf(row)}
            aria-label={row.label}
            aria-pressed={suitOf(row) === open}
            onClick={() => setOpen(suitOf(row))}
          >
            <Suit suit={suitOf(row)} />
          </button>
        ))}
      </div>
      {rows.map((row) => (
        <div key={row.label} class="cl-pack-row" data-open={suitOf(row) === open ? "" : undefined}>
          <Cards row={row} touch={touch} />
        </div>
      ))}
    </div>
  );
}
