/** What is written beside the table: feedback, the working, the log, and the same for the ear. */

import { useRef } from "preact/hooks";
import { prefersStillness } from "./focus";
import type { ShownBoard } from "./reveal";
import type { Column, Feedback, Scene } from "./scene";
import { joined, labelled, say, sentence, spoken, Text } from "./words";

const TONE_SIGNS = { right: "M5 13l5 5 9-11", wrong: "M7 7l10 10M17 7 7 17", info: "M12 11v7m0-12v.5" };

export function Sign({ tone }: { tone: Feedback["tone"] }) {
  return (
    <svg class="cl-sign" viewBox="0 0 24 24" aria-hidden="true">
      <path d={TONE_SIGNS[tone]} />
    </svg>
  );
}

export function Verdict({ feedback: { tone, lines } }: { feedback: Feedback }) {
  return (
    <div class="cl-feedback" data-tone={tone}>
      <Sign tone={tone} />
      <div>
        <span class="cl-unseen">{say(`tones.${tone}`)}</span>
        {lines.map((line) => (
          <p key={line}>
            <Text>{line}</Text>
          </p>
        ))}
      </div>
    </div>
  );
}

function Items({ lines }: { lines: string[] }) {
  const items = lines.map((line, index) => (
    <li key={index}>
      <Text>{line}</Text>
    </li>
  ));
  return <>{items}</>;
}

/** Where the table has shown the result, the sentences are `folded` away for whoever asks. */
export function Steps({ lines, folded }: { lines: string[]; folded?: boolean }) {
  const list = (
    <ol class="cl-steps">
      <Items lines={lines} />
    </ol>
  );
  if (!folded) return list;
  const show = ({ currentTarget: fold }: { currentTarget: HTMLDetailsElement }) =>
    fold.open && fold.scrollIntoView({ block: "nearest", behavior: prefersStillness() ? "auto" : "smooth" });
  return (
    <details class="cl-why" onToggle={show}>
      <summary>{say("why")}</summary>
      {list}
    </details>
  );
}

export function Log({ lines }: { lines: string[] }) {
  return (
    // It scrolls, so the keyboard must be able to reach it.
    <div class="cl-log" role="group" tabindex={0} aria-label={say("log")}>
      <ol>
        <Items lines={lines} />
      </ol>
    </div>
  );
}

/** Answers to compare: side by side, or, with a tone each, one under another. */
export function Columns({ columns }: { columns: Column[] }) {
  return (
    <ul class={columns[0]?.tone ? "cl-verdicts" : "cl-columns"}>
      {columns.map(({ title, headline, lines, tone }, index) => (
        <li key={index} data-tone={tone}>
          <span>{title}</span>
          <b>
            {tone && <Sign tone={tone} />}
            <Text>{headline}</Text>
          </b>
          {lines.map((line) => (
            <p key={line}>
              <Text>{line}</Text>
            </p>
          ))}
        </li>
      ))}
    </ul>
  );
}

/** What is in `scene` and was not in `before`, in the order in which it should be heard. */
function news(before: Scene, scene: Scene, pressed: boolean): string[] {
  const added = (key: "log" | "steps" | "story") =>
    (scene[key] ?? []).filter((line, index) => line !== before[key]?.[index]);
  const changed = (was?: string, now?: string) => (now && now !== was ? [now] : []);
  const verdict = ({ feedback }: Scene) =>
    feedback && joined([sentence(say(`tones.${feedback.tone}`)), ...feedback.lines]);
  const answers = ({ columns, verdicts }: Scene) =>
    joined((columns ?? verdicts ?? []).map(({ title, headline }) => sentence(labelled(title, headline))));
  const figures = ({ chart }: Scene) => {
    const bars = chart?.bars.filter(({ tag }) => tag || !chart.upright) ?? [];
    return chart && joined([chart.title, ...bars.map(({ label, text }) => labelled(label, text))].map(sentence));
  };
  // The beats come too fast to be read out, and the steps say all that they do. A headline that stays is worth hearing.
  const headline = (board?: ShownBoard) =>
    board?.beat ? undefined : board?.plaque?.headline && sentence(board.plaque.headline);
  return [
    ...added("log"),
    ...changed(headline(before.board), headline(scene.board)),
    ...changed(pressed ? undefined : verdict(before), verdict(scene)), // the same mistake twice is told twice
    ...changed(before.meter && scene.meter?.label, scene.meter?.label),
    ...changed(before.meter ? undefined : figures(before), scene.meter ? undefined : figures(scene)),
    ...added("steps"),
    ...changed(answers(before), answers(scene)),
    ...changed(before.board?.caption, scene.board?.caption),
    ...added("story"),
    ...changed(before.board?.deal === scene.board?.deal ? before.prompt : undefined, scene.prompt),
  ];
}

export function Announcer({ scene, cause }: { scene: Scene; cause?: string }) {
  const told = useRef({ scene, text: "", count: 0 }).current;
  if (scene !== told.scene) {
    const text = cause === "hello" ? "" : spoken(joined(news(told.scene, scene, cause === "press")));
    Object.assign(told, { scene }, text && { text, count: told.count + 1 });
  }
  return (
    <div class="cl-unseen" aria-live="polite">
      <p key={told.count}>{told.text}</p>
    </div>
  );
}
