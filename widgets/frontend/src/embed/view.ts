/** Draws one widget in the shadow root of a <cardlab-widget>. This script is part of an export, and changes with it. */

import { fourColours, onColours } from "../colours";
import { type LessonData, type Stage, showLesson } from "../site/lesson";
import { say } from "../words";
import { followPageColours } from "./page-colours";
import { sheetFor } from "./styles";

/** What the element gives. An older copy of its script may be the caller, so parts may be added but never changed. */
export interface Request {
  element: HTMLElement;
  /** Where to draw. */
  box: HTMLElement;
  /** The widget's own page, and its address. */
  page: Document;
  address: URL;
  data: LessonData;
  anchor: string;
  cell: number;
  pythons: Stage["pythons"];
  tell(sentence: string): void;
  signal: AbortSignal;
}

const NEAR = "300px";

/** The course's theme. A browser takes fonts only from the page's own styles, so those go there. */
function themeOf(page: Document, address: URL): string {
  const fonts = page.getElementById("cardlab-fonts")?.textContent ?? "";
  const faces = fonts.replace(/url\("([^"]+)"\)/g, (_, file) => `url("${new URL(file, address)}")`);
  if (faces && ![...document.querySelectorAll("style")].some(({ textContent }) => textContent === faces)) {
    document.head.append(Object.assign(document.createElement("style"), { textContent: faces }));
  }
  return page.getElementById("cardlab-theme")?.textContent ?? "";
}

export function show({ element, box, page, address, data, anchor, cell, pythons, tell, signal }: Request, css: string) {
  const root = box.getRootNode() as ShadowRoot;
  const sheet = sheetFor(css + themeOf(page, address), new URL(data.embed.styles, address), box);
  root.adoptedStyleSheets = [sheet, ...root.adoptedStyleSheets];
  const outer = box.appendChild(document.createElement("div"));
  const inner = outer.appendChild(Object.assign(document.createElement("div"), { lang: page.documentElement.lang }));
  followPageColours(element, outer, inner, signal);

  const home = Object.assign(new URL(address), { hash: anchor });
  const addresses = JSON.parse(page.getElementById("cardlab-addresses")?.textContent ?? "{}");
  const { connect, close } = showLesson(data, {
    page: address,
    places: new Map([[cell, inner.appendChild(document.createElement("div"))]]),
    host: {
      home,
      destination: ({ slug }) => addresses[slug] && { href: new URL(addresses[slug], address).href, target: "_blank" },
    },
    pythons,
    tell: (words, loading) => words && !loading && tell(words),
  });
  const credit = Object.assign(document.createElement("a"), { className: "credit", href: home.href, target: "_blank" });
  credit.textContent = say("static.credit", { title: page.querySelector("h1")?.textContent ?? page.title });
  inner.append(credit);
  const showColours = () => inner.toggleAttribute("data-cl-four-colours", fourColours());
  showColours();
  onColours(showColours, signal);

  const approach = new IntersectionObserver((seen) => seen.some((one) => one.isIntersecting) && connect(), {
    rootMargin: NEAR,
  });
  approach.observe(element);
  for (const kind of ["click", "focusin"]) box.addEventListener(kind, connect, { signal });
  signal.addEventListener("abort", () => {
    approach.disconnect();
    close();
  });
}
