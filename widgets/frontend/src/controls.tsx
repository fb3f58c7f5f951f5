/** Buttons, and the box for a number. */

import type { RefObject } from "preact";
import { useRef } from "preact/hooks";
import { focusedNear } from "./focus";
import { keyOf } from "./parts";
import type { Button } from "./scene";
import { say, Text } from "./words";

let lastPressed: EventTarget | null = null;

interface ButtonsProps {
  buttons: Button[];
  onPress: (button: Button) => void;
  /** They are not among the scene's buttons, so they have no key to be found by there. */
  ownedByView?: boolean;
  /** The one that has been pressed, and is waiting for its cards. */
  waiting?: Button;
}

/** `data-action` and `data-move` are only hooks for tests. Styles and scripts go by `data-role` and `data-clicker`. */
export function Buttons({ buttons, onPress, ownedByView, waiting }: ButtonsProps) {
  const click = (event: MouseEvent, button: Button) => {
    // The second half of a double click must not land on whichever button has taken the first one's place.
    const stray = event.detail > 1 && event.currentTarget !== lastPressed;
    lastPressed = event.currentTarget;
    if (!button.off && !stray) onPress(button);
  };
  const drawn = buttons.map((button) => (
    <button
      key={keyOf(button)}
      data-key={ownedByView ? undefined : keyOf(button)}
      type="button"
      class="cl-button"
      data-action={button.name}
      data-move={button.name === "move" ? button.value : undefined}
      data-role={button.role}
      data-clicker={button.clicker}
      data-look={button.look}
      aria-pressed={button === waiting || button.pressed}
      aria-disabled={button.off || undefined}
      onClick={(event) => click(event, button)}
    >
      <span>
        <Text>{button.label}</Text>
      </span>
      {button.detail && (
        <small>
          <Text>{button.detail}</Text>
        </small>
      )}
      {button.look && button.look !== "main" && <span class="cl-unseen">{say(`looks.${button.look}`)}</span>}
    </button>
  ));
  return <>{drawn}</>;
}

/** A phone's number pad has no minus, half or slash. This puts one into the box, or takes it out again. */
export function ExtraKey({ sign, input }: { sign: string; input: RefObject<HTMLInputElement | null> }) {
  const toggle = () => {
    const box = input.current;
    if (!box) return;
    const bare = box.value.replace(sign === "−" ? /^[-−]/ : sign, "");
    box.value = bare !== box.value ? bare : sign === "−" ? sign + bare : bare + sign;
    box.dispatchEvent(new Event("input"));
    box.focus();
  };
  return (
    <button type="button" class="cl-button cl-key" aria-label={say(`keys.${sign}`)} onClick={toggle}>
      {sign === "−" ? "±" : sign}
    </button>
  );
}

interface NumberProps {
  label: string;
  sign?: string;
  onAnswer: (typed: string) => void;
}

export function NumberBox({ label, sign, onAnswer }: NumberProps) {
  const input = useRef<HTMLInputElement>(null);
  const submit = (event: Event) => {
    event.preventDefault();
    onAnswer(input.current?.value ?? "");
    if (input.current === focusedNear(input.current)) input.current?.select(); // ready to be typed over
  };
  return (
    <form class="cl-number" onSubmit={submit}>
      <label>
        {label}
        <input ref={input} type="text" inputMode="decimal" autocomplete="off" maxLength={24} />
      </label>
      {sign && <ExtraKey sign={sign} input={input} />}
      <button type="submit" class="cl-button" data-action="answer" data-look="main">
        {say("check")}
      </button>
    </form>
  );
}
