/** The ladder: the chosen opponent up close, and all of them on a flight of steps. */

import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { Portrait } from "./faces";
import { Sign } from "./notes";
import type { Control, Rung } from "./scene";
import type { Session } from "./session";
import { joined, sentence } from "./words";
import "./styles/ladder.css";
import "./styles/play.css";

interface Props {
  control: Control;
  rungs: Rung[];
  session: Session;
  /** The buttons that go under it. */
  children: ComponentChildren;
}

export function Ladder({ control: { name, label, value, options }, rungs, session, children }: Props) {
  const group = useRef(`cl-${Math.random()}`).current;
  const at = options.findIndex((option) => option.value === value);
  const rival = rungs[at];
  return (
    <div class="cl-ladder">
      {rival && (
        <div class="cl-rival" key={rival.face}>
          <Portrait face={rival.face} />
          <q>{rival.motto}</q>
          <p>
            <b>{options[at]?.label}</b> <small>{rival.rank}</small>
          </p>
          <p>{rival.habit}</p>
          <p class="cl-rival-record">{rival.record}</p>
        </div>
      )}
      <div class="cl-rungs" role="radiogroup" aria-label={label} data-control={name}>
        {rungs.map(({ face, habit, record, tally, beaten }, place) => (
          <label key={face} style={{ "--cl-rung": place }} data-beaten={beaten ? "" : undefined}>
            <input
              type="radio"
              name={group}
              checked={place === at}
              aria-label={joined(
                [options[place]?.label, record, habit].flatMap((words) => (words ? sentence(words) : [])),
              )}
              onChange={() => session.adjust({ name, value: options[place]?.value }, true)}
            />
            <Portrait face={face} />
            {beaten && <Sign tone="right" />}
            <span>
              {options[place]?.label}
              <small>{tally}</small>
            </span>
          </label>
        ))}
      </div>
      <div class="cl-ladder-buttons">{children}</div>
    </div>
  );
}
