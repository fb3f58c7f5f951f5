/** Fits a presented step on the screen, in type that the back row can read. */

const root = document.documentElement;
// Type is measured as a share of the screen's height. These are 18 px and 16 px on a screen that is 768 px high.
const READABLE = 1 / 42.5;
const LAST_RESORT = 1 / 48;

/** Ways to save room, the mildest first. classroom.css and present.css say what each word does. */
const SQUEEZES = [
  "",
  "narrow",
  "narrower",
  "flow",
  "tight narrower",
  "tight flow",
  "tight narrower no-prose",
  "tight flow no-prose",
  "tight flow narrower no-prose",
];

interface Layout {
  squeeze: string;
  size: number;
}

/** The layout in use, and then those that are left to try. */
let layouts: Layout[] = [];

function apply({ squeeze, size }: Layout): number {
  root.dataset.squeeze = squeeze;
  root.style.fontSize = `${size}px`;
  return document.body.offsetHeight;
}

/** Forget how the last step was squeezed. */
export function startFitting(onlyWords: boolean): void {
  const usual = Math.max(16, Math.min(innerWidth / 52, innerHeight / 26));
  const sizeAt = (share: number) => Math.min(usual, Math.max(14, innerHeight * share));
  const larger = [];
  for (let size = usual * (onlyWords ? 1.5 : 1); size > sizeAt(READABLE); size *= 0.95) larger.push(size);
  const squeezes = onlyWords ? [""] : SQUEEZES;
  const inSizes = (sizes: number[]) => squeezes.flatMap((squeeze) => sizes.map((size) => ({ squeeze, size })));
  layouts = [...inSizes([...larger, sizeAt(READABLE)]), ...inSizes([sizeAt(LAST_RESORT)])];
}

/**
 * Takes the first layout that fits, or else the shortest. It never goes back to an earlier one, so that the table keeps
 * still. The words above a widget may go only once the class has had time to read them.
 */
export function fit(proseIsRead: boolean): void {
  let [best, least] = [0, Number.POSITIVE_INFINITY];
  for (const [place, layout] of layouts.entries()) {
    if (place && !proseIsRead && layout.squeeze.includes("no-prose")) continue;
    const height = apply(layout);
    if (height < least) [best, least] = [place, height];
    if (height <= innerHeight) break;
  }
  layouts = layouts.slice(best);
  if (layouts[0]) apply(layouts[0]);
}

export function stopFitting(): void {
  layouts = [];
  delete root.dataset.squeeze;
  root.style.fontSize = "";
}
