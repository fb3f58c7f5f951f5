/** Panels of settings. */

import { useLayoutEffect, useRef } from "preact/hooks";
import { Buttons, ExtraKey } from "./controls";
import { focusedNear } from "./focus";
import { Ladder } from "./ladder";
import type { Button, Control, Panel } from "./scene";
import type { Session } from "./session";
import { Text } from "./words";

interface Setting {
  control: Control;
  session: Session;
}

function Slider({ control: { name, label, value, options }, session }: Setting) {
  const input = useRef<HTMLInputElement>(null);
  const at = options.findIndex((option) => option.value === value);
  // The thumb follows the scene, except while it is being dragged ahead of Python's answers.
  useLayoutEffect(() => {
    if (input.current && !session.isAdjusting(name)) input.current.value = String(at);
  });
  const slide = () => session.adjust({ name, value: options[Number(input.current?.value)]?.value }, true);
  return (
    <label class="cl-slider">
      <span>
        {label} <b aria-hidden="true">{options[at]?.label}</b>
      </span>
      <input
        ref={input}
        type="range"
        data-control={name}
        max={options.length - 1}
        aria-valuetext={options[at]?.label}
        onInput={slide}
      />
    </label>
  );
}

function Switch({ control: { name, label, value }, session }: Setting) {
  return (
    <label class="cl-switch">
      <input
        type="checkbox"
        data-control={name}
        checked={value === true}
        onChange={(event) => session.adjust({ name, value: event.currentTarget.checked }, true)}
      />
      {label}
    </label>
  );
}

function Choice({ control: { name, label, value, options }, session }: Setting) {
  // Radio groups are page-wide, and each widget runs its own copy of this module.
  const group = useRef(`cl-${Math.random()}`).current;
  return (
    <div class="cl-choice" role="radiogroup" aria-label={label} data-control={name}>
      <span aria-hidden="true">{label}</span>
      <div>
        {options.map((option) => (
          <label key={String(option.value)}>
            <input
              type="radio"
              name={group}
              checked={option.value === value}
              disabled={option.off}
              onChange={() => session.adjust({ name, value: option.value }, true)}
            />
            {option.label}
          </label>
        ))}
      </div>
    </div>
  );
}

function nextEmptyBox(box: HTMLInputElement): HTMLInputElement | undefined {
  const boxes = [...(box.closest(".cl")?.querySelectorAll<HTMLInputElement>(".cl-box input") ?? [])];
  return boxes.slice(boxes.indexOf(box) + 1).find((other) => !other.value && !other.closest("details:not([open])"));
}

const COMPOSING = 229; // Safari's code for the Enter that picks a word in an input method

function Box({ control: { kind, name, label, value, key }, session }: Setting) {
  const input = useRef<HTMLInputElement>(null);
  // As with a slider, what is being typed runs ahead of the scene.
  useLayoutEffect(() => {
    const box = input.current;
    if (box && box !== focusedNear(box) && !session.isAdjusting(name)) box.value = String(value);
  });
  // An input method's half-made word is not yet anything that the person has typed.
  const send = (event: Event) => {
    if (!(event as InputEvent).isComposing) session.adjust({ name, value: input.current?.value }, true);
  };
  // Enter moves on to the next empty box. When there is none, it presses the main button.
  const enter = (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.isComposing || event.keyCode === COMPOSING || !input.current) return;
    event.preventDefault();
    if (event.repeat) return;
    const next = nextEmptyBox(input.current);
    const { actions = [], tools = [] } = session.scene;
    const main = [...actions, ...tools].find(({ look }) => look === "main");
    if (next) next.focus();
    else if (main) session.press({ name: main.name, value: main.value });
  };
  return (
    <>
      <label class="cl-box" data-kind={kind}>
        <span>{label}</span>
        <input
          ref={input}
          type="text"
          data-control={name}
          inputMode={kind === "number" ? "numeric" : undefined}
          autocomplete="off"
          maxLength={kind === "number" ? 7 : 100}
          onInput={send}
          onCompositionEnd={send}
          onFocus={({ currentTarget: box }) => box.setAttribute("enterkeyhint", nextEmptyBox(box) ? "next" : "go")}
          onKeyDown={enter}
        />
      </label>
      {key && <ExtraKey sign={key} input={input} />}
    </>
  );
}

const CONTROLS = { slider: Slider, switch: Switch, choice: Choice, text: Box, number: Box };

interface Props {
  panel: Panel;
  session: Session;
  onPress: (button: Button) => void;
}

export function Settings({ panel, session, onPress }: Props) {
  if (panel.rungs && panel.controls[0]) {
    return (
      <Ladder control={panel.controls[0]} rungs={panel.rungs} session={session}>
        <Buttons buttons={panel.buttons ?? []} onPress={onPress} />
      </Ladder>
    );
  }
  const controls = (
    <div class="cl-panel" data-led={panel.lead ? "" : undefined} data-entry={panel.entry ? "" : undefined}>
      {panel.lead && <b>{panel.lead}</b>}
      {panel.controls.map((control) => {
        const Kind = CONTROLS[control.kind];
        return <Kind key={control.name} control={control} session={session} />;
      })}
      {panel.buttons && <Buttons buttons={panel.buttons} onPress={onPress} />}
      {panel.note && (
        <p>
          <Text>{panel.note}</Text>
        </p>
      )}
    </div>
  );
  if (!panel.title) return controls;
  return (
    <details class="cl-fold">
      <summary>{panel.title}</summary>
      {controls}
    </details>
  );
}
