/** Cuts a page into steps. An author adds no markup: the cuts follow from the headings, the words and the widgets. */

export interface Step {
  parts: HTMLElement[];
  /** What follows the # in a link to this step. */
  id: string;
  /** The cell whose output the step is about, if it has one. */
  slot?: HTMLElement;
}

// In characters. A picture takes about as much room as a short paragraph.
const MOST_ALONE = 600;
const MOST_ABOVE_A_TABLE = 420;
const MOST_ABOVE_A_LARGE_TABLE = 250;
const PICTURE = 200;

const PARTS = "main > .site-prose > :not(style, script), main > .site-slot:has(*), .site-story > .site-slot";
const isSlot = (part: Element) => part.matches(".site-slot");
const isHeading = (part: Element) => part.matches("h1, h2, h3, h4, h5, h6");
const beginsSection = (part: Element) => part.matches("h1, h2, hr");

/** A Chinese character takes the room of two letters. */
const widthOf = (words: string) => words.length + (words.match(/[\u2e80-\ud7a3\uff00-\uff60]/g)?.length ?? 0);

function lengthOf(parts: Element[]): number {
  const one = (part: Element) =>
    isSlot(part) ? PICTURE : widthOf(part.textContent ?? "") + PICTURE * part.querySelectorAll("img").length;
  return parts.reduce((sum, part) => sum + one(part), 0);
}

function roomAbove(table: HTMLElement, onProjector: boolean): number {
  if (onProjector && table.dataset.room === "screen") return 0;
  return onProjector && table.dataset.room === "most" ? MOST_ABOVE_A_LARGE_TABLE : MOST_ABOVE_A_TABLE;
}

/** A question with no cards is about the chart or other output before it, so a class must see both. */
function asksAbout(part: Element, before?: Element): boolean {
  // A notebook that was saved without its outputs has no `data-room`, so there the drawn widget must tell.
  const noCards = part.matches('[data-room="little"], [data-widget="exercise"]:has(.cl-frame:not(.cl-with-table))');
  return noCards && !!before?.matches(".site-slot:not([data-widget])");
}

/** What a full step hands on to the next: headings at its foot, and the paragraph that leads up to a table. */
function takeLeadIn(group: HTMLElement[], room: number): HTMLElement[] {
  let from = group.length;
  if (group.at(-1)?.matches("p") && lengthOf(group.slice(-1)) <= room) from--;
  while (group[from - 1] && isHeading(group[from - 1] as Element)) from--;
  return from ? group.splice(from) : [];
}

/**
 * A step is one of our widgets with the words before it. A heading or a rule begins a new one, and a long text is shown
 * in parts. Any other output stays with what it follows, except on a projector, where each needs the whole screen.
 */
function group(parts: HTMLElement[], onProjector: boolean): HTMLElement[][] {
  const isTable = (part: Element) => part.matches(onProjector ? ".site-slot" : "[data-widget]");
  const groups: HTMLElement[][] = [[]];
  for (const part of parts) {
    const last = groups.at(-1) ?? [];
    const onlyHeadings = last.every(isHeading);
    if (part.matches("hr")) groups.push([]);
    else if (onlyHeadings) last.push(part);
    else if (beginsSection(part)) groups.push([part]);
    else if ((isSlot(part) && !isTable(part)) || part.matches(".site-note")) last.push(part);
    else if (onProjector && asksAbout(part, last.at(-1))) last.push(part);
    else if (last.some(isTable)) groups.push([part]);
    else if (isTable(part)) {
      const room = roomAbove(part, onProjector);
      if (lengthOf(last) > room && !last.at(-1)?.matches(".site-slot")) groups.push([...takeLeadIn(last, room), part]);
      else last.push(part);
    } else if (lengthOf([...last, part]) > MOST_ALONE) groups.push([...takeLeadIn(last, 0), part]);
    else last.push(part);
  }
  return groups.filter((one) => one.length);
}

/** Where the recap begins: after the last widget, and at the last heading if there is one there. */
function recapFrom(parts: HTMLElement[]): number {
  const lastWidget = parts.findLastIndex((part) => part.matches("[data-widget], [data-stock]"));
  if (lastWidget < 0) return parts.length;
  const afterOutputs = parts.findIndex((part, place) => place > lastWidget && !isSlot(part));
  return afterOutputs < 0 ? parts.length : Math.max(afterOutputs, parts.findLastIndex(beginsSection));
}

function toStep(parts: HTMLElement[]): Step {
  const slot = parts.find((part) => part.matches("[data-widget]")) ?? parts.findLast(isSlot);
  return { parts, slot, id: (slot ?? parts[0])?.id ?? "" };
}

/** For a reader, the last step is the page's ending, with the recap in it. */
export function cut(onProjector: boolean): Step[] {
  // Numbered among the words alone, so that a link stays true when a cell's output arrives.
  for (const [place, part] of document.querySelectorAll("main > .site-prose > *").entries()) {
    part.id ||= `words-${place + 1}`;
  }
  const parts = [...document.querySelectorAll<HTMLElement>(PARTS)];
  const ending = document.querySelector<HTMLElement>(".site-ending");
  if (onProjector || !ending) return group(parts, onProjector).map(toStep);
  const recap = parts.splice(recapFrom(parts)).filter((part) => !part.matches("hr"));
  const steps = [...group(parts, false).map(toStep), { parts: [ending, ...recap], id: ending.id }];
  // "See the Python" has no say in the cuts. It joins the step that it follows.
  for (const fold of document.querySelectorAll<HTMLElement>("main > .site-python")) {
    const isBefore = (part: Element) =>
      part !== ending && part.compareDocumentPosition(fold) & Node.DOCUMENT_POSITION_FOLLOWING;
    (steps.findLast((step) => step.parts.some(isBefore)) ?? steps[0])?.parts.push(fold);
  }
  return steps;
}
