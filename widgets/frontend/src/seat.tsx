/** A seat at the table: who sits there, their score, their cards, and what they said. */

import type { ComponentChildren } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";
import { Cards, type Touch } from "./cards";
import { Count, Rolling } from "./counters";
import { Portrait } from "./faces";
import { Pennies } from "./lives";
import { Name } from "./names";
import type { ShownBoard } from "./reveal";
import type { Place } from "./scene";
import { say } from "./words";
import "./styles/seat.css";

const SPEAKING = 4000; // milliseconds for which a bot's line stays up

/** A bot speaks when it has a new line, unless it should be `quiet`, or when tapped. A showdown `hushes` it. */
function useSpeech(motto: string | undefined, quiet: boolean, hushes: boolean): [boolean, () => void] {
  const [times, setTimes] = useState(0); // 0 while it is silent
  const last = useRef<string | undefined>(undefined);
  useEffect(() => {
    if (motto && motto !== last.current && !quiet) setTimes((before) => before + 1);
    last.current = motto ?? last.current;
  }, [motto]);
  useEffect(() => {
    const timer = times && setTimeout(() => setTimes(0), SPEAKING);
    return () => clearTimeout(timer);
  }, [times]);
  useEffect(() => {
    if (hushes) setTimes(0);
  }, [hushes]);
  return [times > 0, () => setTimes(times ? 0 : 1)];
}

interface Props {
  seat: Place;
  board: ShownBoard;
  touch?: Touch;
  cell?: string;
  children?: ComponentChildren;
}

export function Seat({ seat, board, touch, cell, children }: Props) {
  const { beat, stride, seats = [] } = board;
  const inFocus = beat?.focus?.includes(seat.seat);
  const counts = inFocus ? beat?.counts : undefined;
  // A line covers the seat. So it waits for a tap if there is something to see there, except at the end of a game.
  const lastWord = (seats.find(({ face, look }) => face && look === "glad") ?? seats.find(({ face }) => face)) === seat;
  const faceUp = seat.cards.some(({ card }) => card);
  const shows = (seat.tags.length > 0 && !seat.turn) || faceUp;
  const quiet = shows ? !(board.fresh && lastWord) : seats.length > 3 && !lastWord;
  const [speaking, speak] = useSpeech(seat.motto, quiet, !!beat);
  return (
    <div
      class="cl-seat"
      style={cell && { gridArea: cell }}
      data-seat={seat.seat}
      data-turn={seat.turn ? "" : undefined}
      data-lit={seat.lit ? "" : undefined}
      data-mood={seat.look}
      data-face-up={faceUp ? "" : undefined}
      data-focus={beat?.focus?.length ? (inFocus ? beat.plaque?.look : "none") : undefined}
    >
      <div class="cl-seat-name">
        {seat.face && (
          <span class="cl-face" title={seat.motto} onPointerUp={speak}>
            <Portrait face={seat.face} mood={seat.look} />
          </span>
        )}
        <Name name={seat.label} names={seats.map(({ label }) => label)} />
        {seat.turn && <span class="cl-unseen">{say("to_move")}</span>}
        {seat.pennies && <Pennies left={seat.total ?? 0} places={seat.pennies} />}
        {seat.total !== undefined && !seat.pennies && (
          <span class="cl-total" data-tallied={seat.tallied ? "" : undefined}>
            <span class="cl-unseen">{say("total")} </span>
            <Rolling to={seat.total} length={beat ? (stride ?? 0) * 0.6 : 0} />
          </span>
        )}
        {seat.gain && (
          <span class="cl-gain" data-sign={/[1-9]/.test(seat.gain) ? seat.gain[0] : "0"}>
            {seat.gain}
            <span class="cl-unseen"> {say("this_round")}</span>
          </span>
        )}
        {children}
      </div>
      <Cards row={seat} touch={touch} />
      <div class="cl-seat-tags">
        {seat.tags.map((tag) => (
          <span key={tag} class="cl-tag" data-decides={seat.decides ? "" : undefined}>
            {tag}
          </span>
        ))}
        {(counts || seat.note) && (
          <span class="cl-worth">{counts ? <Count counts={counts} stride={stride} /> : seat.note}</span>
        )}
      </div>
      {seat.motto && <q class={speaking ? "cl-speech" : "cl-unseen"}>{seat.motto}</q>}
    </div>
  );
}
