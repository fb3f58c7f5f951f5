/** What a page's address says, and the addresses that lead to one of its widgets. */

import type { Scene } from "./scene";

/** The seed that the link asked for, so that everyone who follows it gets the same cards. */
export function linkedSeed(page?: URL): number | undefined {
  const seed = linked("seed", page) ?? "";
  return /^\d{1,15}$/.test(seed) ? Number(seed) : undefined;
}

export const linked = (name = "", page?: URL): string | undefined =>
  new URLSearchParams((page ?? location).search).get(name) || undefined;

/** An exit ticket's link for the class. Its page leads nowhere else, since other pages have the answers. */
const isClassLink = () => linked("topics") !== undefined;

/** Each page's address by its slug, as we wrote it. */
const addresses = (): Record<string, string> =>
  JSON.parse(document.getElementById("cardlab-addresses")?.textContent ?? "{}");

const absolute = (address: string) => new URL(address, document.baseURI);

/** The same for every spelling of a page's address. Hosts with pretty URLs drop ".html", "index" and capitals. */
const plainName = ({ origin, pathname }: URL | Location) =>
  (origin + pathname).toLowerCase().replace(/(?:(?<=\/)index)?(?:\.html)?$/, "");

const pageNames = () => new Set(Object.values(addresses()).map((address) => plainName(absolute(address))));

export const isOurPage = (address: URL): boolean => pageNames().has(plainName(address));

export const isSamePage = (one: URL, other: URL): boolean =>
  plainName(one) === plainName(other) && one.search === other.search;

function withSeed(address: URL): string {
  const seed = linkedSeed();
  if (seed !== undefined && !address.searchParams.has("seed")) address.searchParams.set("seed", String(seed));
  return address.href;
}

/** The address of another page of this site, with the seed; or undefined if there should be no link to it. */
export function addressOf(slug: string): string | undefined {
  const ours = new Map(Object.entries(addresses())).get(slug);
  if (ours === undefined || isClassLink()) return undefined;
  // A host that has respelled the menu's links would redirect ours, and some drop the seed when they do.
  const menu = [...document.querySelectorAll<HTMLAnchorElement>(".site-menu a")].map(({ href }) => new URL(href));
  const name = plainName(absolute(ours));
  return withSeed(menu.find((address) => plainName(address) === name) ?? absolute(ours));
}

function unlink(link: HTMLAnchorElement): void {
  const words = Object.assign(document.createElement("span"), { className: link.className });
  words.append(...link.childNodes);
  link.replaceWith(words);
}

/** Gives the seed to each link to a page of ours. Under a ticket's link for the class, takes those links away. */
export function prepareLinks(links: Iterable<Element> = document.querySelectorAll("a[href]")): void {
  if (isClassLink())
    for (const way of document.querySelectorAll(".site-menu:not(.site-languages), .site-onward")) way.remove();
  const pages = pageNames();
  for (const link of links) {
    if (!(link instanceof HTMLAnchorElement) || link.getAttribute("href")?.startsWith("#")) continue;
    if (!link.origin || !pages.has(plainName(new URL(link.href)))) continue;
    if (isClassLink()) unlink(link);
    else if (linkedSeed() !== undefined) link.href = withSeed(new URL(link.href));
  }
}

/** Whoever came with a seed keeps it from page to page, so that a class stays on the same cards. */
export function carrySeed(): void {
  prepareLinks();
  // A link in a cell's output comes later. It is prepared when someone reaches for it.
  const prepareOne = ({ target }: Event) => {
    const link = (target as Element).closest?.(".site-slot a[href]");
    if (link) prepareLinks([link]);
  };
  for (const kind of ["pointerover", "focusin", "click"]) addEventListener(kind, prepareOne, true);
}

export const isOnlyHere = ({ hostname }: URL | Location) =>
  /^(localhost|.+\.localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(hostname);

/** Where other people reach this site. Under `cardlab share`, the teacher's own browser may be on localhost. */
export function publicOrigin(): string {
  const shared = document.querySelector<HTMLMetaElement>("meta[name=cardlab-origin]")?.content;
  return shared && isOnlyHere(location) ? shared : location.origin;
}

/** A link to hand out. Where the widget has no seed of its own, the page's is kept for the other widgets. */
export function linkTo(anchor: string, { seed, reads, query: value }: Scene, embedded = false, page?: URL): string {
  const query = new URLSearchParams(embedded ? { embed: anchor } : {});
  const cards = seed ?? linkedSeed(page);
  if (cards !== undefined) query.set("seed", String(cards));
  if (reads && value) query.set(reads, value);
  const path = page ? page.origin + page.pathname : publicOrigin() + location.pathname;
  return `${path}${query.size ? `?${query}` : ""}${embedded ? "" : `#${anchor}`}`;
}
