/** How a learner stands with each step, as its widget's root tells it. */

import { isDone } from "../storage";
import type { Step } from "./cutting";

export interface Standing {
  /** Whether it counts towards the lesson. An explorer or an endless drill does not. */
  task: boolean;
  done: boolean;
  missed: boolean;
  /** Whether nothing is left to do here, as when the answer has been shown. */
  settled: boolean;
  teaches?: string;
}

export function standingOf({ slot }: Step): Standing {
  const widget = slot?.querySelector<HTMLElement>(".cl[data-rev]");
  const has = (name: string) => !!widget?.hasAttribute(`data-${name}`);
  const task = !!slot?.matches("[data-task], [data-widget=exercise], [data-widget=exam]");
  // Until Python has answered, the browser's own record is all there is.
  const done = task && (has("done") || (!has("ready") && isDone(slot?.dataset.progress ?? "")));
  const settled = !task || done || !!widget?.querySelector("[data-role=onward]");
  return { task, done, settled, missed: has("missed"), teaches: widget?.dataset.teaches };
}

/** The heading that each step stands under. */
export function headingsOf(steps: Step[]): string[] {
  let heading = "";
  return steps.map(({ parts }) => {
    heading = parts.findLast((part) => part.matches("h1, h2, h3"))?.textContent ?? heading;
    return heading;
  });
}

/** What the progress bar and the list of steps show for a step. */
export function markOf({ task, done, missed }: Standing, passed: boolean): string {
  if (done) return "done";
  if (missed) return "missed";
  return passed && !task ? "read" : "";
}

export function make(tag: string, attributes: Record<string, string>, ...children: (Node | string)[]): HTMLElement {
  const element = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) if (value) element.setAttribute(name, value);
  element.append(...children);
  return element;
}
