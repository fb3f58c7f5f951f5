/** The table's own two switches, which Python never hears of. */

import { useEffect, useRef, useState } from "preact/hooks";
import { onSound, soundIsOn, toggleSound } from "./sounds";
import { say } from "./words";

interface Props {
  name: string;
  on: boolean;
  icon: string;
  onClick: () => void;
}

function Switch({ name, on, icon, onClick }: Props) {
  const label = say(name);
  return (
    <button type="button" class="cl-felt-switch" aria-label={label} title={label} aria-pressed={on} onClick={onClick}>
      <svg viewBox="0 0 24 24" aria-hidden="true">
        <path d={icon} />
      </svg>
    </button>
  );
}

export function LiftSwitch({ on, onClick }: { on: boolean; onClick: () => void }) {
  return <Switch name="lift_plaque" on={on} icon="M11 4h9v14h-9zM8 6.5 3.5 8l4 13 6-1.5" onClick={onClick} />;
}

/** It is there where it is `offered`, and on any table that has made a sound. */
export function SoundSwitch({ offered }: { offered?: boolean }) {
  const [on, setOn] = useState(soundIsOn);
  const wanted = useRef(false);
  wanted.current ||= on || !!offered;
  useEffect(() => {
    const unmounting = new AbortController();
    onSound(() => setOn(soundIsOn()), unmounting.signal);
    return () => unmounting.abort();
  }, []);
  const icon = `M3 9.5v5h4l5 4v-13l-5 4z${on ? "M15.5 9q2 3 0 6m3-9q4.5 6 0 12" : "m13 0 5 5m0-5-5 5"}`;
  return wanted.current ? <Switch name="sound" on={on} icon={icon} onClick={toggleSound} /> : null;
}
