/** What a served page and an exported one both do. */

import { carrySeed } from "../address";
import { offerColours } from "../colours";
import { offerLanguages } from "./languages";
import { offerMenus } from "./menus";
import { offerPresenting, wasPresenting } from "./present";
import { offerReading, usualMode } from "./reading";
import { offerSqueezing } from "./squeezing";
import { followAddress, openPage } from "./stepping";
import { offerStories } from "./story";

/** A still picture is not loaded until it is on show, and not every browser counts paper as on show. */
function loadStills(): void {
  for (const still of document.querySelectorAll<HTMLImageElement>(".site-still img")) still.loading = "eager";
}

export function startPage(): void {
  addEventListener("beforeprint", loadStills);
  carrySeed();
  offerColours();
  offerMenus();
  offerLanguages();
  followAddress();
  offerPresenting();
  offerReading();
  offerSqueezing();
  offerStories();
  openPage(wasPresenting() ? "presenting" : usualMode());
}
