/** The switch to the same page in another language, and the one offer of the browser's own. Nothing redirects. */

import { loadSetting, saveSetting } from "../storage";

const OFFERED = "language-offered";
const primary = (tag: string) => tag.toLowerCase().split("-")[0];

/** The step and the seed are in the address. The game in hand is saved under a name that every language shares. */
function keepPlace(): void {
  for (const link of document.querySelectorAll<HTMLAnchorElement>("a.site-language")) {
    link.search = location.search;
    link.hash = location.hash;
  }
}

function offerLanguage(): void {
  const offers = [...document.querySelectorAll<HTMLElement>(".site-offer")];
  const here = primary(document.documentElement.lang);
  const offerOf = (language?: string) => offers.find(({ lang }) => primary(lang) === language);
  const offer = offerOf(navigator.languages.map(primary).find((one) => one === here || offerOf(one)));
  if (!offer || loadSetting(OFFERED)) return;
  saveSetting(OFFERED, true);
  offer.hidden = false;
  // It lies over the page, so any press but one on its link puts it away.
  addEventListener("click", () => setTimeout(() => offer.remove()), { once: true });
}

export function offerLanguages(): void {
  keepPlace();
  for (const kind of ["pointerdown", "focusin", "click"]) addEventListener(kind, keepPlace, true);
  // Whoever has chosen a language needs no offer of another.
  addEventListener(
    "click",
    ({ target }) => (target as Element).closest?.(".site-language") && saveSetting(OFFERED, true),
  );
  offerLanguage();
}
