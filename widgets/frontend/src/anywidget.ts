/** The entry point under Jupyter: joins a view to its presenter through the widget's comm. */

import { addressOf } from "./address";
import { mount } from "./mount";
import type { Link, Reply, Scene } from "./scene";
import { applyTheme, type Theme } from "./theme";

interface Signal {
  connect(listener: () => void): void;
  disconnect(listener: () => void): void;
}

interface Kernel {
  status: string;
  connectionStatus: string;
  statusChanged: Signal;
  connectionStatusChanged: Signal;
}

interface Model {
  get(name: "_opening"): { scene: Scene; words?: Record<string, string>; theme?: Theme };
  send(message: unknown): void;
  on(name: "msg:custom", listener: (reply: Reply) => void): void;
  off(name: "msg:custom", listener: (reply: Reply) => void): void;
  widget_manager?: { kernel?: Kernel | null; context?: { path?: string } };
}

const served = document.documentElement.classList.contains("cl-site");
const GONE = ["dead", "restarting", "autorestarting", "terminating"];

/** A lesson is a page on our own server, and otherwise a notebook beside this one. */
function destination({ slug, file }: Link, notebookPath?: string) {
  if (served) {
    const href = addressOf(slug);
    return href ? { href } : undefined;
  }
  const config = JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
  if (config.appName !== "JupyterLab" || !notebookPath) {
    // Jupyter Notebook has a notebook's path as its address. Colab and editors do not, so no link would work there.
    return location.pathname.endsWith(".ipynb") ? { href: `./${encodeURIComponent(file)}` } : undefined;
  }
  // A new tab spares unsaved work. Opening it in place takes a command, and one from a widget brings up a warning.
  const path = [...notebookPath.split("/").slice(0, -1), file].map(encodeURIComponent).join("/");
  return { href: `${config.baseUrl}lab/tree/${path}`, target: "_blank" };
}

function render({ model, el }: { model: Model; el: HTMLElement }) {
  const { scene, words, theme } = model.get("_opening");
  if (theme) applyTheme(el, theme);
  const { session, unmount } = mount(el, scene, words, {
    kind: served ? "served" : "notebook",
    post: (message) => model.send(message),
    destination: (link) => destination(link, model.widget_manager?.context?.path),
  });
  const receive = (reply: Reply) => session.receive(reply);
  model.on("msg:custom", receive);

  const kernel = model.widget_manager?.kernel;
  let presenterLives = true; // a restarted kernel connects again, but without our presenter
  let connected = true;
  const watch = () => {
    presenterLives &&= !GONE.includes(kernel?.status ?? "");
    const now = presenterLives && kernel?.connectionStatus === "connected";
    if (now && !connected) session.greet();
    if (!now && connected) session.lose();
    connected = now;
  };
  kernel?.statusChanged.connect(watch);
  kernel?.connectionStatusChanged.connect(watch);
  session.greet();

  return () => {
    kernel?.statusChanged.disconnect(watch);
    kernel?.connectionStatusChanged.disconnect(watch);
    model.off("msg:custom", receive);
    unmount();
  };
}

export default { render };
