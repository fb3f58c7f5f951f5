/** The menu of lessons and the list of steps. Each is a <details>, so it opens without this script too. */

const OPEN = ".site-menu[open], .site-list[open]";

export const openMenu = () => document.querySelector<HTMLDetailsElement>(OPEN);

function closeMenus(except?: Element | null): void {
  for (const menu of document.querySelectorAll<HTMLDetailsElement>(OPEN)) if (menu !== except) menu.open = false;
}

export function offerMenus(): void {
  const within = ({ target }: Event, selector: string) => (target as Element).closest?.(selector);
  const onClick = (click: Event) => closeMenus(within(click, "a, [data-one-page]") ? null : within(click, OPEN));
  addEventListener("click", onClick, true);
  addEventListener("focusin", (focus) => closeMenus(within(focus, OPEN)));
  const onKey = ({ key }: KeyboardEvent) => {
    if (key !== "Escape") return;
    openMenu()?.querySelector("summary")?.focus();
    closeMenus();
  };
  addEventListener("keydown", onKey, true);
  // A long menu opens at the reader's place in it.
  const onToggle = (toggle: Event) => {
    const current = within(toggle, OPEN)?.querySelector<HTMLElement>("[aria-current]");
    const list = current?.closest("details > *");
    if (current && list) list.scrollTop = current.offsetTop - list.clientHeight / 2;
  };
  addEventListener("toggle", onToggle, true);
  // "See the Python" is at the foot of the screen, so it would otherwise open out of sight.
  const showFold = (toggle: Event) => within(toggle, ".site-python[open]")?.scrollIntoView({ block: "nearest" });
  addEventListener("toggle", showFold, true);
}
