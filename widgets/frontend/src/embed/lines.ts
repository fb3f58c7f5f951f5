/** The lines of HTML that put a widget of this exported page in another page. */

import { linkTo } from "../address";
import type { Scene } from "../scene";

const WIDTHS = [320, 560, 730, 960]; // from a phone to a wide column, either side of where the layout changes
const ROOM = 170; // pixels, for a verdict and the link to the lesson

const escaped = (text: string) => text.replace(/[&"<>]/g, (sign) => `&#${sign.charCodeAt(0)};`);

function tag(name: string, attributes: Record<string, string | number | null>, content = ""): string {
  const written = Object.entries(attributes).map(([key, value]) => (value ? ` ${key}="${escaped(`${value}`)}"` : ""));
  return `<${name}${written.join("")}>${content}</${name}>`;
}

/** A height that holds the widget in a column of any width, for a page that lets no script adjust it. */
function frameHeight(widget: HTMLElement): number {
  const copy = widget.cloneNode(true) as HTMLElement;
  copy.querySelector(".cl-share")?.remove();
  copy.style.cssText = "position:fixed;top:0;visibility:hidden;content-visibility:visible";
  document.body.append(copy);
  const heights = WIDTHS.map((width) => {
    copy.style.width = `${width}px`;
    return copy.offsetHeight;
  });
  copy.remove();
  return Math.ceil((Math.max(...heights) + ROOM) / 10) * 10;
}

/** `top` is the top of the site. */
export function embedLines(anchor: string, scene: Scene, top: URL): { element: string; frame: string } {
  const link = new URL(linkTo(anchor, scene));
  const source = new URL(`${top.pathname}cardlab-widget.js`, link);
  const widget = document.getElementById(anchor)?.querySelector<HTMLElement>(".cl");
  const height = widget ? frameHeight(widget) : null;
  const script = `<script async src="${escaped(source.href)}"></script>`;
  const path = decodeURIComponent(link.pathname.slice(new URL(".", source).pathname.length));
  const page = path.replace(/\.html$/, "").replace(/(^|\/)$/, "$1index");
  const query = new URLSearchParams(link.search);
  const seed = query.get("seed");
  query.delete("seed");
  const fallback = tag("a", { href: link.href }, escaped(document.title));
  const frame = { src: linkTo(anchor, scene, true), title: `${document.title}: ${anchor}`, width: "100%", height };
  return {
    element: `${script}\n${tag("cardlab-widget", { page, name: anchor, seed, query: `${query}` }, fallback)}`,
    frame: tag("iframe", { ...frame, loading: "lazy", style: "border:0" }) + script,
  };
}
