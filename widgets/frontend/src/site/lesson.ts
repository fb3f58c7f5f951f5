/** Widgets of an exported lesson: draws their first scenes at once, and joins them to Python when that is ready. */

import { mount } from "../mount";
import type { Prepared } from "../prepared";
import type { Scene } from "../scene";
import type { Host } from "../session";
import { learnWords, say } from "../words";
import { whyLessonFailed, whyNotStarted } from "./diagnosis";
import { fetchPack } from "./packs";
import { type Cells, type Files, type OpenLesson, Python } from "./python";

export interface LessonData extends Cells {
  /** Leads from the page to the top of the site. */
  root: string;
  python: Files;
  script: string;
  embed: { view: string; styles: string };
  scenes: Record<string, Scene>;
  /** The cells whose first replies were worked out at export, and the pack that holds those. */
  prepared: { cells: number[]; address: string };
  words: Record<string, string>;
}

/** Where a lesson's widgets are shown: in its own page, or in somebody else's. */
export interface Stage {
  /** The address of the lesson's page. */
  page: URL;
  /** The element in which to draw each cell's widget. */
  places: Map<number, HTMLElement>;
  host: Omit<Host, "kind" | "post">;
  /** By the address of their code. All the widgets of one export share one. */
  pythons: Map<string, Python>;
  /** Says that Python is loading, or why it is not running. With no words, all is well. */
  tell(words: string, loading?: boolean): void;
}

export function lessonIn(page: Document): LessonData | undefined {
  return JSON.parse(page.getElementById("cardlab-lesson")?.textContent ?? "null") ?? undefined;
}

const USUAL_WAIT = 2000; // milliseconds, after which the page says that Python is loading

function startPython({ python, root }: LessonData, page: URL, pythons: Stage["pythons"]): Python {
  const top = new URL(root, page);
  const name = new URL(python.code, top).href;
  const started = pythons.get(name) ?? new Python(python, top);
  pythons.set(name, started);
  return started;
}

/** Python is not fetched until `connect` is called. */
export function showLesson(data: LessonData, { page, places, host, pythons, tell }: Stage) {
  learnWords(data.words);
  const top = new URL(data.root, page);
  let closed = false;
  let lesson: OpenLesson | undefined;
  let answered = Promise.resolve();

  const fail = (fault: unknown, why = whyLessonFailed(fault)) => {
    if (closed) return;
    console.error(fault);
    // The widgets' usual words would blame a lost connection, or promise cards that will not come.
    const notRunning = say("static.not_running");
    learnWords({ ...data.words, offline: notRunning, offline_static: "", dealing_linked: notRunning });
    for (const { session } of widgets) session.lose();
    tell(why);
  };
  const widgets = [...places].flatMap(([cell, el]) => {
    const scene = data.scenes[cell];
    if (!scene) return [];
    const post = (message: object) => {
      answered = lesson?.answer(cell, message).then((reply) => widget.session.receive(reply), fail) ?? answered;
    };
    const widget = mount(el, scene, data.words, { ...host, kind: "static", post });
    return [{ ...widget, cell, el }];
  });

  const prepare = async () => {
    const { cells, address } = data.prepared;
    const wanting = widgets.filter(({ cell }) => cells.includes(cell));
    const pack = wanting.length ? await fetchPack(new URL(address, page).href) : undefined;
    for (const { cell, session } of closed ? [] : wanting) {
      const tree: Prepared[] = JSON.parse(new TextDecoder().decode(pack?.get(String(cell))));
      session.prepare(tree, address);
    }
  };
  const prepared = prepare().catch(() => {}); // without them, a click waits for Python

  /** One at a time, any that is in use or on show first, so that a click need not wait for every cell on the page. */
  const greetAll = async (lesson: OpenLesson) => {
    for (let left = widgets; ;) {
      // Once the reader has gone on to another lesson, only what they did here is still to be handed over.
      if (closed) left = left.filter(({ session }) => session.isAhead);
      const next = left.find(({ session }) => session.touched) ?? left.find(({ el }) => el.offsetHeight) ?? left[0];
      if (!next) return;
      left = left.filter((other) => other !== next);
      await lesson.reach(next.cell); // meanwhile, prepared replies still answer
      if (!closed || next.session.isAhead) next.session.greet();
      await answered;
    }
  };

  const join = async () => {
    const slow = setTimeout(
      () => closed || widgets.some(({ session }) => session.offline) || tell(say("static.loading"), true),
      USUAL_WAIT,
    );
    await prepared; // a few kilobytes, which must not queue behind Python
    const python = startPython(data, page, pythons);
    let started = false;
    try {
      await python.started;
      started = true;
      lesson = await python.open(data, page);
      await greetAll(lesson);
      if (!closed && !widgets.some(({ session }) => session.offline)) tell("");
    } catch (fault) {
      if (!started) {
        python.stop();
        pythons.delete(new URL(data.python.code, top).href); // the next lesson may try again
      }
      if (!closed) fail(fault, started ? undefined : await whyNotStarted(data.python, top, fault));
    } finally {
      clearTimeout(slow);
    }
  };

  let joining: Promise<void> | undefined;
  const connect = () => {
    joining ??= widgets.length ? join() : Promise.resolve();
    return joining;
  };
  const close = () => {
    closed = true;
    for (const { unmount } of widgets) unmount();
    joining?.then(() => lesson?.close());
  };
  return { connect, close };
}
