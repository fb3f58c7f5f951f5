/** Tells the server when a served page is left, so that the reader's next page can have its place. */

import { pageConfig } from "./page-config";

function sayGoodbye(): void {
  const { baseUrl, kernelId } = pageConfig();
  if (!kernelId) return;
  const form = new FormData();
  form.append("_xsrf", document.cookie.match(/\b_xsrf=([^;]*)/)?.[1] ?? "");
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
}

function opensAnotherLesson(event: MouseEvent): boolean {
  const link = (event.target as Element).closest?.<HTMLAnchorElement>('a[href^="./"]');
  const elsewhere = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey || event.button !== 0;
  if (!link || elsewhere || event.defaultPrevented || link.target || link.hasAttribute("download")) return false;
  return link.pathname !== location.pathname && !/\.\w+$/.test(link.pathname); // a file may only be downloaded
}

/**
 * Voila says goodbye at `beforeunload`, but only once it has started, and an iPhone never sends that event.
 * `pagehide` comes after the next page has asked for a place, so a click on a link says goodbye too.
 */
export function sayGoodbyeOnLeaving(): void {
  addEventListener("click", (event) => opensAnotherLesson(event) && sayGoodbye());
  addEventListener("pagehide", sayGoodbye);
}
