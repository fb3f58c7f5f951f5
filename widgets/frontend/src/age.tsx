/** How long ago something was finished. It is kept up to date here, so it stays true even if Python has gone. */

import { useEffect, useMemo, useState } from "preact/hooks";
import { say } from "./words";

const CHECK_EVERY = 10_000; // milliseconds

/** `seconds` is the age when the scene was drawn. Python's clock may differ from this device's. */
export function Age({ seconds }: { seconds: number }) {
  const finished = useMemo(() => Date.now() - 1000 * seconds, [seconds]);
  const [, redraw] = useState(0);
  useEffect(() => {
    const update = () => redraw((times) => times + 1);
    const timer = setInterval(update, CHECK_EVERY);
    document.addEventListener("visibilitychange", update); // timers stop while a phone sleeps
    return () => {
      clearInterval(timer);
      document.removeEventListener("visibilitychange", update);
    };
  }, []);
  const minutes = Math.floor((Date.now() - finished) / 60_000);
  const hours = Math.floor(minutes / 60);
  const unit = minutes < 2 ? "now" : hours < 2 ? "minutes" : hours < 48 ? "hours" : "days";
  return <p class="cl-story">{say(`age.${unit}`, { minutes, hours, days: Math.floor(hours / 24) })}</p>;
}
