/** Names the set of house rules in force, and opens a menu of the others. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Buttons } from "./controls";
import { focusedNear } from "./focus";
import type { Button, Panel } from "./scene";
import "./styles/rule-sets.css";

export function RuleSets({ menu, onPress }: { menu: Panel; onPress: (button: Button) => void }) {
  const [open, setOpen] = useState(false);
  const pill = useRef<HTMLButtonElement>(null);
  const close = () => {
    setOpen(false);
    pill.current?.focus();
  };
  // A choice that takes effect here has been answered. One that is for the next game leaves the note on show.
  useLayoutEffect(() => {
    if (open && pill.current?.nextElementSibling?.contains(focusedNear(pill.current))) close();
    else setOpen(false);
  }, [menu.title]);
  const closeOnEscape = (event: KeyboardEvent) => {
    if (event.key !== "Escape" || !open) return;
    event.stopPropagation();
    close();
  };
  const choose = (button: Button) => {
    onPress(button);
    if (button.pressed) close();
  };
  return (
    <>
      <button
        ref={pill}
        type="button"
        class="cl-rules"
        data-action="rule-sets"
        aria-expanded={open}
        onClick={() => setOpen(!open)}
        onKeyDown={closeOnEscape}
      >
        {menu.title}
        <svg viewBox="0 0 12 12" aria-hidden="true">
          <path d="m2.5 4.5 3.5 3.5 3.5-3.5" />
        </svg>
      </button>
      {open && (
        <fieldset class="cl-rules-menu" aria-label={menu.title} onKeyDown={closeOnEscape}>
          <Buttons buttons={menu.buttons ?? []} onPress={choose} />
          <p>{menu.note}</p>
        </fieldset>
      )}
    </>
  );
}
