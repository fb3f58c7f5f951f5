/** A room on a projector or a spare screen: as large as fits, and driven by a clicker. */

import type { RoomView } from "../scene";
import { fit, startFitting, stopFitting } from "../site/fit";

const root = document.documentElement;
const WAYS: Record<string, string> = { ArrowRight: "forward", PageDown: "forward", ArrowLeft: "back", PageUp: "back" };
const isProjecting = () => root.classList.contains("site-present");
const isRevealed = ({ table }: RoomView) => table?.vote?.[0]?.right !== undefined || !!table?.chart;
let shown: RoomView = {};

function refit(afresh: boolean): void {
  if (!isProjecting()) return;
  if (afresh) startFitting(!shown.table);
  fit(isRevealed(shown));
}

export function showOnProjector(view: RoomView, before: RoomView): void {
  shown = view;
  root.classList.toggle("site-present", view.layout === "projector" && innerWidth >= 640);
  if (!isProjecting()) stopFitting();
  const outline = (one: RoomView) => `${one.stage}/${one.invitation}/${one.grids?.length}/${isRevealed(one)}`;
  if (outline(view) !== outline(before)) closeFolds({ target: null } as Event);
  refit(!before.layout || outline(view) !== outline(before));
}

/** Forward steps through an explorer first, and then reveals the answer or goes on. */
function onKey(event: KeyboardEvent): void {
  const way = WAYS[event.key];
  const isTyping = event.key.startsWith("Arrow") && (event.target as Element).matches("input, textarea");
  if (!way || !isProjecting() || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  event.stopPropagation();
  const within = event.shiftKey ? "[data-part=controls]" : ".room";
  document.querySelector<HTMLElement>(`${within} [data-clicker=${way}]:not([aria-disabled])`)?.click();
}

/** The teacher's folds lie over the step, so a press anywhere else closes them. */
function closeFolds({ target }: Event): void {
  for (const fold of document.querySelectorAll<HTMLDetailsElement>(".site-present [data-part=controls] details")) {
    fold.open &&= fold.contains(target as Node);
  }
}

export function offerProjecting(): void {
  addEventListener("pointerdown", closeFolds, true);
  addEventListener("keydown", onKey, true);
  addEventListener("resize", () => showOnProjector(shown, {}));
  new ResizeObserver(() => requestAnimationFrame(() => refit(false))).observe(document.body);
}
