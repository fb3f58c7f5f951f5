/** The screen that ends a lesson: what was learned, and the way back to what was missed or skipped. */

import type { Step } from "./cutting";
import { headingsOf, make, type Standing } from "./standing";
import { find, wordsOf } from "./stepping";

const MOST_SKIPPED = 3; // more than these are one link, to the first of them

interface Entry extends Standing {
  id: string;
  name: string;
}

/** One entry for each rule: the first exercise that has it. */
const byRule = (entries: Entry[]) =>
  entries.filter(({ name }, place) => entries.findIndex((other) => other.name === name) === place);

const link = ({ id, name }: Entry, returns = "yes") =>
  make("a", { href: `#${encodeURIComponent(id)}`, "data-returns": returns }, name);

function fill(list: string, items: (Node | string)[]): void {
  const place = find(`[data-list=${list}]`);
  place?.toggleAttribute("hidden", !items.length);
  place?.querySelector("ul")?.replaceChildren(...items.map((item) => make("li", {}, item)));
}

export function drawEnding(steps: Step[], standings: Standing[]): void {
  const ending = find(".site-ending");
  const headings = headingsOf(steps);
  const entries = standings.map((one, place) => ({
    ...one,
    id: steps[place]?.id ?? "",
    name: one.teaches || headings[place] || document.title,
  }));
  const tasks = entries.filter(({ task }) => task);
  const done = tasks.filter((task) => task.done);
  const missed = byRule(entries.filter((entry) => entry.missed));
  const skipped = tasks.filter((task) => !task.done && !task.missed);
  const learned = byRule(done).filter(({ name }) => !missed.some((other) => other.name === name));

  const complete = done.length === tasks.length;
  ending?.toggleAttribute("data-complete", complete);
  // The fan of cards turns face up as the lesson is done, and its last card only when all of it is.
  const turned = complete ? 5 : Math.floor((5 * done.length) / tasks.length);
  for (const [place, card] of document.querySelectorAll(".site-fan > *").entries()) {
    card.toggleAttribute("data-up", place < turned);
  }
  const [title, count] = [find(".site-ending h2"), find(".site-count")];
  title?.replaceChildren(wordsOf(title, {}, complete ? "complete" : ""));
  count?.replaceChildren(tasks.length ? wordsOf(count, { done: done.length, total: tasks.length }) : "");
  fill(
    "learned",
    learned.map(({ name }) => name),
  );
  fill(
    "missed",
    missed.map((task) => link(task)),
  );
  // A recap says much the same as this list, in the author's words.
  find("[data-list=learned]")?.toggleAttribute("open", steps.at(-1)?.parts.length === 1);
  const summary = find("[data-list=learned] h3");
  summary?.replaceChildren(wordsOf(summary, { count: learned.length }));
  const [first] = skipped;
  const toFirst = wordsOf(find("[data-list=skipped]"), { count: skipped.length });
  const many = first && skipped.length > MOST_SKIPPED;
  fill("skipped", many ? [link({ ...first, name: toFirst }, "")] : byRule(skipped).map((task) => link(task)));
}
