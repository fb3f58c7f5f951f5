/** A page served by Voila: puts each cell's output in its place, and comes back after a lost connection. */

import view from "../anywidget";
import { hideStill } from "../mount";
import { learnWords } from "../words";
import { areAllOurs, joinKernel, type Output } from "./comms";
import { sayGoodbyeOnLeaving } from "./goodbye";
import { startPage } from "./page";
import { pageConfig } from "./page-config";
import { drawWhenKnown, noteWidget } from "./voila";

const LOOK_EVERY = 2000;
const RECONNECTS_WITHIN = 15_000; // if the kernel lives, the page gets this long to reach it again
const RELOADS_APART = 20_000; // so that a kernel which keeps dying does not keep the page flickering

learnWords(JSON.parse(document.getElementById("cardlab-words")?.textContent ?? "{}"));
startPage();
sayGoodbyeOnLeaving();
Object.assign(window, { cardlabView: view, voila_heartbeat() {}, display_cells() {} });

const brokenNote = () => document.querySelector<HTMLTemplateElement>("#cardlab-broken")?.content.cloneNode(true) ?? "";

addEventListener("cardlab-outputs", () => {
  const live: [HTMLScriptElement, Output][] = [];
  for (const { dataset, content } of document.querySelectorAll<HTMLTemplateElement>("template[data-for]")) {
    const slot = document.querySelector<HTMLElement>(`[data-cell="${dataset.for}"]`);
    for (const script of content.querySelectorAll<HTMLScriptElement>("script[type$='cell-output+json']")) {
      if (slot) noteWidget(script, slot);
      live.push([script, JSON.parse(script.text)]);
    }
    if (slot && content.querySelector(".site-broken")) hideStill(slot);
    slot?.append(content);
  }
  if (areAllOurs(live.map(([, output]) => output))) {
    joinKernel(live);
    return;
  }
  for (const [script] of live) drawWhenKnown(script);
  document.body.append(
    Object.assign(document.createElement("script"), { src: `${pageConfig().fullStaticUrl}/voila.js` }),
  );
});

// The server gave up on this page's cells. Say so in place of each widget that is waiting, or else in the last cell.
addEventListener("cardlab-failed", () => {
  const waiting = [...document.querySelectorAll("[data-cell]:has(.site-still)")];
  const slots = waiting.length ? waiting : [...document.querySelectorAll("[data-cell]")].slice(-1);
  for (const slot of slots) {
    hideStill(slot);
    slot.append(brokenNote());
  }
});

// ipywidgets shows a slider's label, but does not give it to the handle that a screen reader meets.
addEventListener("animationstart", ({ animationName, target }) => {
  if (animationName !== "site-slider") return;
  const handle = target as Element;
  handle.setAttribute("aria-label", handle.closest(".widget-slider")?.querySelector("label")?.textContent ?? "");
});

let watching = false;

/** Every widget keeps its state in the browser, so a reload brings a new kernel and the same move. */
async function comeBack(): Promise<void> {
  const { baseUrl, kernelId } = pageConfig();
  let reachableFor = 0;
  do {
    await new Promise((resume) => setTimeout(resume, LOOK_EVERY));
    if (document.hidden) continue; // a tab in the background should not take a seat
    const status = await fetch(`${baseUrl}api/kernels/${kernelId}`, { cache: "no-store" }).then(
      (response) => response.status,
      () => 0,
    );
    reachableFor = status === 200 ? reachableFor + LOOK_EVERY : 0;
    if ((status === 404 || reachableFor > RECONNECTS_WITHIN) && performance.now() > RELOADS_APART) location.reload();
  } while (document.querySelector(".cl:not([data-ready])"));
  watching = false;
}

addEventListener("cardlab-offline", () => {
  if (!watching) comeBack();
  watching = true;
});

// A page that comes back from the browser's history cache has said goodbye to its kernel.
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
