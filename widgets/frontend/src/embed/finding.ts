/** Finds a widget in an export, by reading the page that it is on. */

import type { LessonData } from "../site/lesson";
import { Mistake } from "./notice";

export interface Fetched {
  page: Document;
  address: URL;
}

const SCRIPT = "/cardlab-widget.js";
const fetched = new Map<string, Promise<Fetched | undefined>>();
const forbidden = new Set<string>();
addEventListener("securitypolicyviolation", ({ blockedURI, disposition }) => {
  if (disposition === "enforce") forbidden.add(blockedURI);
});

// Some site builders take a script's tag out again once it has run.
const ownScript = (document.currentScript as HTMLScriptElement | null)?.src ?? "";

/** The export that an element belongs to: that of the last script line before it, or else of this script. */
export function siteOf(element: Element): URL {
  const lines = [...document.scripts].filter(({ src }) => src.replace(/[?#].*/, "").endsWith(SCRIPT));
  const line = lines.findLast((one) => one.compareDocumentPosition(element) === Node.DOCUMENT_POSITION_FOLLOWING);
  return new URL(".", line?.src ?? ownScript);
}

const json = (page: Document, id: string) => JSON.parse(page.getElementById(id)?.textContent ?? "null") ?? undefined;

/** Undefined for anything but a page of ours. A host may answer a wrong address with no CORS header, or with a page. */
async function download(address: URL): Promise<Fetched | undefined> {
  try {
    const response = await fetch(address, { cache: "no-cache" });
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    if (response.ok && json(page, "cardlab-addresses")) return { page, address };
  } catch {} // `whyUnreadable` finds the cause
  fetched.delete(address.href);
  return undefined;
}

function fetchPage(address: URL): Promise<Fetched | undefined> {
  const page = fetched.get(address.href) ?? download(address);
  fetched.set(address.href, page);
  return page;
}

/** A script is never told why a request failed. But if one that asks to read nothing succeeds, the cause is CORS. */
export async function whyUnreadable(file: URL, site: URL): Promise<Mistake> {
  const succeeds = (mode: RequestMode) => fetch(file, { mode, cache: "no-store" }).then(Boolean, () => false);
  const isRefused = !(await succeeds("cors")) && (await succeeds("no-cors"));
  await new Promise((resolve) => setTimeout(resolve)); // a policy's violation is reported a moment later
  const isForbidden = [...forbidden].some((address) => address.startsWith(site.origin));
  return new Mistake(isForbidden ? "forbidden" : isRefused ? "not_allowed" : "unreachable", { site: site.href });
}

/** `name` is such as "layout" or "zh/layout". Whatever it is, the page comes from within `site`. */
export async function findPage(site: URL, name: string): Promise<Fetched> {
  const parts = name.replace(/\.html$/, "").split("/");
  const path = parts.filter((part) => !/^\.{0,2}$/.test(part)).map(encodeURIComponent);
  const slug = path.pop() ?? "index";
  const folder = path.map((part) => `${part}/`).join("");
  const found = await fetchPage(new URL(`${folder}${slug}.html`, site));
  if (found && json(found.page, "cardlab-lesson")) return found;

  const inFolder = await fetchPage(new URL(`${folder}index.html`, site));
  const home = inFolder ?? (await fetchPage(new URL("index.html", site)));
  if (!home) throw await whyUnreadable(new URL("index.html", site), site);
  const addresses: [string, string][] = Object.entries(json(home.page, "cardlab-addresses"));
  // The home page has a name of its own too, which is not its address.
  const listed = inFolder && addresses.find(([other]) => encodeURIComponent(other) === slug);
  if (listed) {
    const address = new URL(listed[1], home.address);
    return (await fetchPage(address)) ?? Promise.reject(await whyUnreadable(address, site));
  }
  const links = [...home.page.querySelectorAll(".site-menu a")];
  const title = (address: string) => links.find((link) => link.getAttribute("href") === address)?.textContent ?? "";
  const prefix = inFolder ? decodeURIComponent(folder) : "";
  const choices = addresses.map(([other, address]): [string, string] => [prefix + other, title(address)]);
  throw new Mistake("no_page", { page: name, site: site.href }, choices);
}

/** With no `name`, the page's only widget. */
export function findWidget(page: Document, pageName: string, name: string) {
  const data: LessonData = json(page, "cardlab-lesson");
  const widgets = [...page.querySelectorAll<HTMLElement>(".site-slot")].flatMap(({ id, dataset }) => {
    const scene = data.scenes[dataset.cell ?? ""];
    return scene ? [{ anchor: id, alias: dataset.alias, cell: Number(dataset.cell), scene }] : [];
  });
  const fitting = name ? widgets.filter(({ anchor, alias }) => name === anchor || name === alias) : widgets;
  if (fitting[0] && (name || fitting.length === 1)) return { data, ...fitting[0] };
  throw new Mistake(
    widgets.length ? (name ? "no_widget" : "which_widget") : "no_widgets",
    { page: pageName, name },
    widgets.map(({ anchor, scene }) => [anchor, scene.prompt || scene.label || ""]),
  );
}
