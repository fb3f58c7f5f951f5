/** Numbers that run up to their value. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";

/** A hand's value, one card every `stride` milliseconds. */
export function Count({ counts, stride = 0 }: { counts: string[]; stride?: number }) {
  const [cards, setCards] = useState(0);
  useLayoutEffect(() => {
    setCards(0);
    const timers = counts.map((_, place) => setTimeout(() => setCards(place + 1), (place + 1.5) * stride));
    return () => timers.forEach(clearTimeout);
  }, [counts]);
  return (
    <span class="cl-count" data-counted={cards >= counts.length ? "" : undefined}>
      {counts[cards - 1] ?? "0"}
    </span>
  );
}

/** A total that takes `length` milliseconds to reach a new value. */
export function Rolling({ to, length }: { to: number; length: number }) {
  const [, redraw] = useState(0);
  const shown = useRef(to);
  if (!length) shown.current = to;
  useLayoutEffect(() => {
    const [from, began] = [shown.current, performance.now()];
    if (from === to) return;
    const timer = setInterval(() => {
      shown.current = Math.round(from + (to - from) * Math.min(1, (performance.now() - began) / length));
      redraw(shown.current);
      if (shown.current === to) clearInterval(timer);
    }, 40);
    return () => clearInterval(timer);
  }, [to, !length]);
  return <>{String(shown.current).replace("-", "−")}</>;
}
