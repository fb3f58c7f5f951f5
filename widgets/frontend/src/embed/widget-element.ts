/** <cardlab-widget page="layout" name="take-two">. What is written inside it shows until the widget is drawn. */

import { findPage, findWidget, siteOf, whyUnreadable } from "./finding";
import { Mistake, NOTICE_STYLES, notice, noticeOf } from "./notice";
import type { Request, show } from "./view";

// Only the page's colour and font come in. So do `visibility` and its like, or a hidden slide would show its widget.
const STYLES = `
  :host { display: block; box-sizing: border-box; width: 100%; min-width: 0; isolation: isolate }
  :host([hidden]) { display: none }
  .reset { all: initial; display: block; direction: ltr; color: inherit; font-family: inherit; visibility: inherit;
    pointer-events: inherit; interactivity: inherit; text-size-adjust: 100%; -webkit-text-size-adjust: 100% }
  .credit { display: inline-block; padding: .4em .75em; color: inherit; font-size: .8em }`;

const sheet = new CSSStyleSheet();
sheet.replaceSync(STYLES + NOTICE_STYLES);
const pythons: Request["pythons"] = new Map();

export class CardlabWidget extends HTMLElement {
  static observedAttributes = ["page", "name", "seed", "query"];

  readonly #root = this.attachShadow({ mode: "open" });
  #site: URL | undefined;
  /** The attributes that the widget on show was made from, and what closes it. */
  #open: { attributes: string; closing: AbortController } | undefined;

  // Each waits until the page's script has finished, so that a move keeps the widget as it is, in mid-game.
  connectedCallback(): void {
    this.dispatchEvent(new Event("cardlab-moved"));
    queueMicrotask(() => this.#update());
  }

  disconnectedCallback(): void {
    queueMicrotask(() => this.#update());
  }

  attributeChangedCallback(): void {
    queueMicrotask(() => this.#update());
  }

  #update(): void {
    const values = CardlabWidget.observedAttributes.map((name) => this.getAttribute(name)?.trim() ?? "");
    const attributes = JSON.stringify(values);
    if (this.isConnected && this.#open?.attributes === attributes) return;
    this.#open?.closing.abort();
    this.#open = undefined;
    if (!this.isConnected) return;
    this.#site ??= siteOf(this);
    this.#open = { attributes, closing: new AbortController() };
    this.#show(this.#site, values, this.#open.closing.signal);
  }

  async #show(site: URL, [pageName = "", name = "", seed = "", query = ""]: string[], signal: AbortSignal) {
    const box = Object.assign(document.createElement("div"), { className: "reset" });
    const fallback = document.createElement("slot");
    this.#root.adoptedStyleSheets = [sheet];
    this.#root.replaceChildren(box, fallback);
    try {
      if (location.protocol === "file:") throw new Mistake("file");
      if (!/^\d{0,15}$/.test(seed)) throw new Mistake("seed", { seed });
      const { page, address } = await findPage(site, pageName);
      const { data, anchor, cell } = findWidget(page, pageName || "index", name);
      const language = page.documentElement.lang;
      const asked = Object.assign(new URL(address), { search: query });
      if (seed) asked.searchParams.set("seed", seed);
      const tell = (sentence: string) => box.prepend(Object.assign(notice(sentence), { lang: language }));
      const request: Request = { element: this, box, page, address: asked, data, anchor, cell, pythons, tell, signal };
      // The view has one set of words, so each language gets a copy of it.
      const script = new URL(`${data.embed.view}?${language}`, address);
      const styles = new URL(data.embed.styles, address);
      const [view, css]: [{ show: typeof show }, string] = await Promise.all([
        import(script.href).catch(async () => Promise.reject(await whyUnreadable(script, site))),
        fetchText(styles).catch(async () => Promise.reject(await whyUnreadable(styles, site))),
      ]);
      if (signal.aborted) return;
      view.show(request, css);
      fallback.remove();
    } catch (fault) {
      if (!(fault instanceof Mistake)) throw fault;
      box.replaceChildren(noticeOf(fault, pageName));
    }
  }
}

const fetchText = (address: URL) =>
  fetch(address).then((response) => (response.ok ? response.text() : Promise.reject(response)));
