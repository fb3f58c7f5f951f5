/** The page's side of the worker. It is started once, and outlives the lessons. */

import type { Reply } from "../scene";

export interface Start {
  runtime: string;
  library: string;
  code: string;
  /** The parts of the standard library that are fetched only if they are imported. */
  rest: string;
}

/** Each path is from the top of the site. */
export interface Files extends Start {
  worker: string;
  /** Every file that Python needs in order to start, with its length in bytes. */
  sizes: Record<string, number>;
}

export interface Cells {
  name: string;
  language: string;
  sources: string[];
  /** The text of each file that only this lesson's widgets read. */
  data: Record<string, string>;
  /** The address of each other file that the cells read, by its path in the working folder. */
  files: Record<string, string>;
  /** How many cells must have run before any widget answers. */
  ready: number;
}

type About = { cells: Cells } | { cell: number; message: object } | { cell: number } | { close: true };
type Question = Start | ({ lesson: number } & About);
export type Request = Question & { id: number };

export interface OpenLesson {
  /** Runs the cells that this one's widget needs. */
  reach(cell: number): Promise<unknown>;
  answer(cell: number, message: object): Promise<Reply>;
  close(): void;
}

/** A worker's script must be of the page's own origin, but it may import one from any other. */
function workerAt(address: URL): Worker {
  const importing = () => new Blob([`import ${JSON.stringify(address)}`], { type: "text/javascript" });
  return new Worker(address.origin === location.origin ? address : URL.createObjectURL(importing()), {
    type: "module",
  });
}

export class Python {
  readonly started: Promise<unknown>;
  private readonly worker: Worker;
  private readonly asked = new Map<number, { resolve(reply?: string): void; reject(fault: unknown): void }>();
  private count = 0;

  constructor(files: Files, top: URL) {
    this.worker = workerAt(new URL(files.worker, top));
    this.worker.onmessage = ({ data: { id, reply, fault } }) => {
      if (fault) this.asked.get(id)?.reject(fault);
      else this.asked.get(id)?.resolve(reply);
      this.asked.delete(id);
    };
    this.worker.onerror = (fault) => {
      for (const { reject } of this.asked.values()) reject(fault.message ?? "");
    };
    const at = (part: keyof Start) => new URL(files[part], top).href;
    this.started = this.ask({ runtime: at("runtime"), library: at("library"), code: at("code"), rest: at("rest") });
    this.started.catch(() => {}); // whoever waits for it says why it failed
  }

  private ask(question: Question): Promise<string | undefined> {
    const id = ++this.count;
    this.worker.postMessage({ ...question, id });
    return new Promise((resolve, reject) => this.asked.set(id, { resolve, reject }));
  }

  /** `page` is the address of the lesson's page. */
  async open({ name, language, sources, data, files, ready }: Cells, page: URL): Promise<OpenLesson> {
    const lesson = ++this.count;
    const addresses = Object.entries(files).map(([path, address]) => [path, new URL(address, page).href]);
    await this.ask({ lesson, cells: { name, language, sources, data, ready, files: Object.fromEntries(addresses) } });
    return {
      reach: (cell) => this.ask({ lesson, cell }),
      answer: async (cell, message) => JSON.parse((await this.ask({ lesson, cell, message })) ?? ""),
      close: () => void this.ask({ lesson, close: true }),
    };
  }

  stop(): void {
    this.worker.terminate();
  }
}
