/** A show of hands, and a result that can be read from across a desk. */

import { useRef, useState } from "preact/hooks";
import { Sign } from "./notes";
import type { VoteCount } from "./scene";
import type { Session } from "./session";
import { say, spoken, Text } from "./words";

export function Vote({ tallies, session }: { tallies: VoteCount[]; session: Session }) {
  // Taps come faster than Python's answers, so the counts here run ahead of the scene's.
  const ahead = useRef<number[]>([]).current;
  const [, redraw] = useState(0);
  const counts = tallies.map(({ count }, n) => (session.isAdjusting(`vote-${n}`) ? (ahead[n] ?? count) : count));
  const set = (place: number, count: number) => {
    ahead[place] = Math.max(0, Math.min(999, Math.floor(count) || 0));
    session.adjust({ name: `vote-${place}`, value: ahead[place] }, true);
    redraw((times) => times + 1);
  };
  return (
    <ul class="cl-vote">
      {tallies.map(({ label, right }, place) => {
        const count = counts[place] ?? 0;
        const about = { label: spoken(label) };
        return (
          <li key={place} data-right={right} style={{ "--share": `${(100 * count) / Math.max(1, ...counts)}%` }}>
            {right !== undefined && <Sign tone={right ? "right" : "wrong"} />}
            <span>
              <Text>{label}</Text>
              {right !== undefined && <span class="cl-unseen">{say(right ? "looks.right" : "looks.wrong")}</span>}
            </span>
            {right === undefined ? (
              <>
                <button
                  type="button"
                  class="cl-button cl-key"
                  aria-label={say("one_fewer", about)}
                  onClick={() => set(place, count - 1)}
                >
                  −
                </button>
                <input
                  inputMode="numeric"
                  maxLength={3}
                  aria-label={say("hands_for", about)}
                  value={count}
                  onFocus={(event) => event.currentTarget.select()}
                  onInput={(event) => set(place, Number(event.currentTarget.value))}
                />
                <button
                  type="button"
                  class="cl-button cl-key"
                  aria-label={say("one_more", about)}
                  onClick={() => set(place, count + 1)}
                >
                  +
                </button>
              </>
            ) : (
              <b>{count}</b>
            )}
          </li>
        );
      })}
    </ul>
  );
}

export function Marks({ marks }: { marks: boolean[] }) {
  return (
    <ol class="cl-marks">
      {marks.map((right, place) => (
        <li key={place} data-right={right}>
          <Sign tone={right ? "right" : "wrong"} />
          <span class="cl-unseen">{say(right ? "looks.right" : "looks.wrong")}</span>
        </li>
      ))}
    </ol>
  );
}
