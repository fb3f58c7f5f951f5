/**
 * cardlab-widget.js, which other people's pages load. Its address never changes, so a browser may hold an old copy.
 * It therefore only finds the lesson's page, and leaves the drawing to the script that this page names.
 */

import { fitFrames } from "./frames";
import { CardlabWidget } from "./widget-element";

// A page may have the script line more than once.
if (!customElements.get("cardlab-widget")) {
  customElements.define("cardlab-widget", CardlabWidget);
  fitFrames();
}
