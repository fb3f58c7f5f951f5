/** Bars with their uncertainty, told apart by shape and never by colour alone; and the meter of slow work. */

import { useState } from "preact/hooks";
import type { Bar, Chart as ChartScene, Meter as MeterScene } from "./scene";
import { say, spoken, Text } from "./words";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1, Home: -99, End: 99 };

export function Chart({ chart: { title, upright, bars, ticks, key } }: { chart: ChartScene }) {
  const [pointed, point] = useState<number>();
  const tagged = bars.findIndex((bar) => bar.tag);
  const within = (place: number) => Math.max(0, Math.min(bars.length - 1, place));
  const at = within(pointed ?? tagged);
  const [least = 0, most = 1] = [ticks[0]?.[0], ticks.at(-1)?.[0]];
  const place = (value: number) => 100 * Math.max(0, Math.min(1, (value - least) / (most - least)));
  const span = (one: number, other: number) => ({
    "--from": `${place(Math.min(one, other))}%`,
    "--size": `${Math.abs(place(one) - place(other))}%`,
  });
  const track = ({ value, range, exact }: Bar) => (
    <div class="cl-track" style={{ "--zero": `${place(0)}%` }}>
      <i class="cl-mark-bar" style={span(0, value)} />
      {range && <i class="cl-mark-range" style={span(...range)} />}
      {exact !== undefined && <i class="cl-mark-exact" style={span(exact, exact)} />}
    </div>
  );
  const onKeyDown = (event: KeyboardEvent) => {
    if (!(event.key in STEPS)) return;
    event.preventDefault();
    point(within(at + (STEPS[event.key] ?? 0)));
  };
  // A finger that slides along the columns keeps its first target, so the bar is found by position.
  const onPointer = ({ clientX, clientY, target }: PointerEvent) => {
    const root = (target as Node).getRootNode() as Document | ShadowRoot;
    const under = root.elementFromPoint(clientX, clientY)?.closest<HTMLElement>("[data-bar]");
    if (under) point(Number(under.dataset.bar));
  };
  const every = Math.ceil(bars.length / 8);

  return (
    <figure class="cl-chart" data-upright={upright ? "" : undefined}>
      <figcaption>{title}</figcaption>
      {/* biome-ignore lint/a11y/useFocusableInteractive: it has a tabindex, which Preact spells in lower case */}
      <div
        class="cl-plot"
        role="slider"
        tabindex={0}
        aria-label={say("chart", { title })}
        aria-valuemin={1}
        aria-valuemax={bars.length}
        aria-valuenow={at + 1}
        aria-valuetext={spoken(bars[at]?.note ?? "")}
        onKeyDown={onKeyDown}
        onPointerDown={onPointer}
        onPointerMove={onPointer}
      >
        <div class="cl-bars">
          {bars.map((bar, index) => (
            <div key={bar.label} data-bar={index} data-pointed={index === at ? "" : undefined}>
              {upright ? (
                index % every === 0 && <span>{bar.label}</span>
              ) : (
                <p>
                  <span>
                    <Text>{bar.label}</Text> {bar.tag && <em>{bar.tag}</em>}
                  </span>
                  <b>{bar.text}</b>
                </p>
              )}
              {track(bar)}
            </div>
          ))}
        </div>
        <div class="cl-axis">
          {ticks.map(([value, label]) => (
            <span key={value} style={span(value, value)}>
              {label}
            </span>
          ))}
        </div>
      </div>
      <p class="cl-readout" aria-hidden="true">
        <Text>{bars[at]?.note ?? ""}</Text>
      </p>
      <ul class="cl-chart-key">
        {Object.entries(key).map(([mark, words]) => (
          <li key={mark}>
            <span>
              <i class={`cl-mark-${mark}`} />
            </span>
            {words}
          </li>
        ))}
      </ul>
    </figure>
  );
}

export function Meter({ meter: { label, share } }: { meter: MeterScene }) {
  return (
    <label class="cl-meter">
      {label}
      <progress value={share} />
    </label>
  );
}
