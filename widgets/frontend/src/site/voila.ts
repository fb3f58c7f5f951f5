/** What we ask of Voila's front end: to draw each widget, once the kernel has said what its widgets are. */

import { hideStill } from "../mount";

const WIDGET = "application/vnd.jupyter.widget-view+json";

interface Renderer {
  constructor: { attach(renderer: Renderer, host: Element): void };
  renderModel(output: unknown): Promise<void>;
}

interface Manager {
  restoredStatus: boolean;
  restored: { connect(listener: () => void): void };
  rendermime: { createRenderer(type: string): Renderer };
}

interface Voila {
  widgetManagerPromise: { promise: Promise<Manager> };
}

const started = new Promise<Voila>((resolve) => {
  Object.defineProperty(window, "jupyterapp", { set: resolve });
});

async function restored(): Promise<Manager> {
  const manager = await (await started).widgetManagerPromise.promise;
  if (!manager.restoredStatus) await new Promise<void>((resolve) => manager.restored.connect(resolve));
  return manager;
}

/**
 * Takes an output from Voila if it is a widget. Voila would draw it at once, and ipywidgets would then look for its
 * model for two seconds. A model that arrives after the last look is never drawn, which is common on a slow phone.
 */
export async function drawWhenKnown(script: HTMLScriptElement): Promise<void> {
  const output = JSON.parse(script.text);
  if (!(WIDGET in output.data)) return;
  const host = document.createElement("div");
  script.replaceWith(host);
  const renderer = (await restored()).rendermime.createRenderer(WIDGET);
  renderer.constructor.attach(renderer, host);
  await renderer.renderModel(output);
  if (host.querySelector(".cl")) hideStill(host);
}

/** Says on a slot which widget it holds, as site.py does from a stored output. A notebook need not have those. */
export function noteWidget(script: HTMLScriptElement, { dataset }: HTMLElement): void {
  const { data } = JSON.parse(script.text);
  if (!(WIDGET in data)) return;
  const [, kind, key] = String(data["text/plain"]).match(/^<([\w-]+)(?: ([\w-]+\/[^/\n]+\/[\w-]+))?\n/) ?? [];
  Object.assign(dataset, kind ? { widget: kind, progress: key ?? "" } : { stock: "" });
}
