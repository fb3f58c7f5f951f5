/** Lives, as pennies or as places on a bus. */

import { Portrait } from "./faces";
import { tokenNames } from "./names";
import type { Bus as BusScene, Place } from "./scene";
import { joined, labelled, listed, say, sentence } from "./words";

const MOST_PENNIES = 5;

export function Pennies({ left, places }: { left: number; places: number }) {
  const coins = places > MOST_PENNIES ? [left > 0] : Array.from({ length: places }, (_, place) => place < left);
  return (
    <span class="cl-pennies" role="img" aria-label={say("lives", { count: left, places })}>
      {coins.map((held, place) => (
        <i key={place} data-held={held ? "" : undefined} />
      ))}
      {places > MOST_PENNIES && left}
    </span>
  );
}

/** The middle of each stop, and the floor under it. The bus faces right, and the last stop is the street. */
const STOPS = [
  [40, 58],
  [93, 66],
  [150, 66],
  [207, 66],
  [264, 72],
  [329, 88],
] as const;

export function Bus({ bus: { stops, riders }, seats = [] }: { bus: BusScene; seats?: Place[] }) {
  const spot = (rider: number, stop: number) => {
    const [x, floor] = STOPS[stop] ?? STOPS[0];
    const crowd = riders.filter(([, at]) => at === stop).length;
    const place = riders.slice(0, rider).filter(([, at]) => at === stop).length;
    const [across, size] = crowd > 4 ? [3, 0.72] : [2, 1];
    const row = Math.floor(place / across);
    const column = (place % across) - (Math.min(across, crowd - row * across) - 1) / 2;
    return `translate(${x + column * 26 * size}px,${floor - (13 + row * 26) * size}px) scale(${size})`;
  };
  const tokens = tokenNames(riders.map(([name]) => name));
  const likeness = (rider: number) => {
    const { face, look } = seats.find(({ seat }) => seat === rider) ?? {};
    return face ? (
      <svg x={-12} y={-12} width={24} height={24} aria-hidden="true">
        <Portrait face={face} mood={look} />
      </svg>
    ) : (
      <text y={3.5}>{tokens[rider]}</text>
    );
  };
  const told = listed(riders.map(([name, stop]) => labelled(name, stops[stop])));
  return (
    <svg class="cl-bus" viewBox="0 0 360 106" role="img" aria-label={joined([sentence(say("bus")), told])}>
      <path class="cl-bus-road" d="M0 89h360" />
      <path class="cl-bus-body" d="M14 2h262q12 0 15 12l5 26v42H3V13q0-11 11-11z" />
      <path class="cl-bus-inside" d="M9 14q0-6 6-6h260q9 0 11 9l4 24v39h-12v-7h-28v-7H9z" />
      <path class="cl-bus-fittings" d="M65 8v58M122 8v58M179 8v58M236 8v58M272 12l8 30h7" />
      <path class="cl-bus-seat" d="M14 36v24h44" />
      {[50, 212].map((x) => (
        <circle key={x} class="cl-bus-wheel" cx={x} cy={80} r={7.5} />
      ))}
      {stops.map((stop, place) => (
        <text key={stop} class="cl-bus-stop" x={STOPS[place]?.[0]} y={103}>
          {stop}
        </text>
      ))}
      {riders.map(([, stop], rider) => (
        <g key={rider} class="cl-rider" data-stop={stop} style={{ transform: spot(rider, stop) }}>
          <circle r={12.5} />
          {likeness(rider)}
        </g>
      ))}
    </svg>
  );
}
