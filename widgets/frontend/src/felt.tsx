/** The card table: the seats in a ring, and the stock and layout between them. */

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Art, Cards, type Touch } from "./cards";
import { Bus } from "./lives";
import { Confetti, Words } from "./plaque";
import { sendPoints } from "./points";
import type { ShownBoard } from "./reveal";
import type { Place } from "./scene";
import { Seat } from "./seat";
import { LiftSwitch, SoundSwitch } from "./switches";
import { say } from "./words";

interface Props {
  board: ShownBoard;
  touchFor: (zone: string) => Touch | undefined;
  onStock?: () => void;
  onPile?: () => void;
  children?: ComponentChildren; // goes on the cover
}

/** The grid cell of the `index`th opponent: up one side, across the top if their number is odd, and down the other. */
function ringCell(index: number, count: number, clockwise: boolean): string {
  const side = Math.floor(count / 2);
  const top = count % 2;
  if (top && index === side) return "1 / 2 / auto / span 2";
  const goingUp = index < side;
  const row = top + (goingUp ? side - index : index - side - top + 1);
  return `${row} / ${goingUp === clockwise ? 1 : 3} / auto / span 2`;
}

function Direction({ clockwise }: { clockwise: boolean }) {
  const side = clockwise ? "to_left" : "to_right";
  return (
    <svg class="cl-arrow" data-side={side} viewBox="0 0 30 20" role="img" aria-label={say(side)}>
      <path d="M2 17c12 1 20-3 24-14m-7 3 7-3 2 7" />
    </svg>
  );
}

function Pile({ zone, count, onClick }: { zone: "stock" | "swept"; count: number; onClick?: () => void }) {
  const top = count ? <Art card={null} /> : <span class="cl-place" />;
  const shared = { class: "cl-pile-top", "data-zone": zone, "aria-label": say(`${zone}_of`, { count }) };
  return (
    <div class={`cl-pile cl-${zone}`} data-empty={count ? undefined : ""}>
      {onClick ? (
        // The Draw button does the same, so the keyboard need not stop here.
        <button {...shared} type="button" tabindex={-1} onClick={onClick}>
          {top}
        </button>
      ) : (
        <span {...shared} role="img">
          {top}
        </span>
      )}
      <span class="cl-caption" aria-hidden="true">
        {say(zone)} <b>{count}</b>
      </span>
    </div>
  );
}

export function Felt({ board, touchFor, onStock, onPile, children }: Props) {
  const [near, ...others] = board.seats ?? [];
  const { layout, plaque, beat, stride, clockwise = false } = board;
  const felt = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => (felt.current && beat ? sendPoints(felt.current, beat, stride) : undefined), [beat]);
  // Once the round is over, the plaque can be lifted to see the cards under it.
  const [lifted, setLifted] = useState<string>();
  const ending = plaque && !beat ? JSON.stringify([board.deal, plaque]) : undefined;
  const covered = plaque && (beat || lifted !== ending);
  // Three seats with nothing to show can share one row of a phone.
  const isBlank = ({ cards, total }: Place) => total === undefined && !cards.some(({ card }) => card);
  const abreast = others.length === 3 && !beat && others.every(isBlank);
  const seat = (place: Place, cell?: string, extras?: ComponentChildren) => (
    <Seat key={place.zone} seat={place} board={board} touch={touchFor(place.zone)} cell={cell}>
      {extras}
    </Seat>
  );
  return (
    <div
      ref={felt}
      class="cl-felt"
      role="group"
      aria-label={say("table")}
      style={stride ? { "--stride": `${stride}ms` } : undefined}
      data-beat={beat?.kind}
      data-fresh={board.fresh ? "" : undefined}
      data-crowded={others.length > 4 ? "very" : others.length > 2 ? "" : undefined}
      onPointerUp={({ target }) => (target as Element).closest("button") || board.hurry?.()}
    >
      {board.bus && <Bus bus={board.bus} seats={board.seats} />}
      {near && (
        <div
          class="cl-ring"
          data-lone={others.length === 1 ? "" : undefined}
          data-abreast={abreast ? (clockwise ? "left" : "right") : undefined}
        >
          {others.map((place, index) => seat(place, ringCell(index, others.length, clockwise)))}
        </div>
      )}
      {!layout && plaque && (
        <div class="cl-centre">
          <Words plaque={plaque} beat={beat} stride={stride} />
        </div>
      )}
      {layout && (
        <div class="cl-centre" data-covered={covered ? "" : undefined}>
          <div class="cl-middle">
            <Pile zone="stock" count={board.stock ?? 0} onClick={onStock} />
            <div class="cl-layout">
              <Cards row={layout} touch={onPile ? { isOn: () => undefined, touch: onPile } : touchFor(layout.zone)} />
              <span class="cl-caption" aria-hidden="true">
                {layout.label}{" "}
                <b>{layout.pile ?? say("count_of", { count: layout.cards.length, places: layout.places ?? 0 })}</b>
              </span>
            </div>
            <Pile zone="swept" count={board.swept ?? 0} />
          </div>
          {covered && <Words plaque={plaque} beat={beat} stride={stride} />}
        </div>
      )}
      {board.rows?.map((row) => (
        <div key={row.zone} class={`cl-row cl-row-${row.zone}`}>
          <span class="cl-caption" aria-hidden="true">
            {row.label}
          </span>
          <Cards row={row} touch={touchFor(row.zone)} />
        </div>
      ))}
      {near && (
        <div class="cl-near">
          {seat(near, undefined, [
            others.length > 1 && !ending && <Direction key="way" clockwise={clockwise} />,
            ending && layout && (
              <LiftSwitch key="lift" on={!covered} onClick={() => setLifted(covered ? ending : undefined)} />
            ),
            (layout || plaque) && <SoundSwitch key="sound" offered={board.sounds || !!plaque} />,
          ])}
        </div>
      )}
      {board.caption && <p class="cl-banner">{board.caption}</p>}
      {(plaque?.look === "best" || plaque?.look === "won") && <div class="cl-rays" />}
      {(beat ? beat.kind === "tell" && plaque?.look === "best" : board.fresh && plaque?.look === "won") && <Confetti />}
      {board.cover && (
        <div class="cl-cover">
          <p>{board.cover}</p>
          {children}
        </div>
      )}
    </div>
  );
}
