/** The Web Worker: Pyodide, and the lessons that are open in it. */

import { fetchPack } from "./packs";
import type { Request, Start } from "./python";

interface Lesson {
  widget(cell: number): { destroy(): void };
  answer(cell: number, message: string): string;
  destroy(): void;
}

interface FileSystem {
  chdir(path: string): void;
  mkdirTree(path: string): void;
  writeFile(path: string, content: Uint8Array, options: { canOwn: boolean }): void;
}

const HOME = "/home/pyodide";
const LIBRARY = "/lib/standard";
const OPENER = `
import json, sitecustomize
sitecustomize.started()
from cardlab.publish.headless.later_modules import LaterModules
from cardlab.publish.headless.lesson import Lesson
def opener(library, fetch):
    LaterModules(library, lambda: fetch().to_bytes())
    return lambda lesson: Lesson(**json.loads(lesson))
opener`;

let open: (lesson: string) => Lesson;
let disk: FileSystem;
const lessons = new Map<number, Lesson>();
let queue = Promise.resolve();

/**
 * Pyodide would fetch its WebAssembly only after its scripts, and needs the host to label it as such. If it fails to
 * load, Pyodide waits for ever. So we fetch and compile it ourselves, and hand it over when Pyodide asks.
 */
function loadWebAssembly(address: string): void {
  const compiled = fetch(address).then(async (response) =>
    response.headers.get("Content-Type") === "application/wasm"
      ? WebAssembly.compileStreaming(response)
      : WebAssembly.compile(await response.arrayBuffer()),
  );
  const usualFetch = fetch;
  self.fetch = (asked, options) =>
    `${asked}` === address ? Promise.resolve(new Response()) : usualFetch(asked, options);
  WebAssembly.instantiateStreaming = async (_, imports) => {
    try {
      const module = await compiled;
      return { module, instance: await WebAssembly.instantiate(module, imports) };
    } catch (fault) {
      reportError(fault);
      throw fault;
    }
  };
}

function write(folder: string, files: Iterable<[string, Uint8Array]>): void {
  const made = new Set<string>();
  for (const [path, content] of files) {
    const parent = `${folder}/${path}`.replace(/\/[^/]*$/, "");
    if (!made.has(parent)) disk.mkdirTree(parent);
    made.add(parent);
    disk.writeFile(`${folder}/${path}`, content, { canOwn: true });
  }
}

/** An import cannot wait for a promise. */
function fetchNow(address: string): Uint8Array {
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address}: ${request.status}`);
  return new Uint8Array(request.response);
}

async function start({ runtime, library, code, rest }: Start): Promise<void> {
  loadWebAssembly(`${runtime}pyodide.asm.wasm`);
  const packs = Promise.all([fetchPack(library), fetchPack(code)]);
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all([
    import(`${runtime}pyodide.js`),
    import(`${runtime}pyodide.asm.js`),
  ]);
  const python = await loadPyodide({
    indexURL: runtime,
    packageBaseUrl: runtime,
    createPyodideModule,
    env: { PYTHONPATH: LIBRARY },
    fsInit: async (fileSystem: FileSystem) => {
      const [standard, ours] = await packs;
      disk = fileSystem;
      write(LIBRARY, standard);
      write(HOME, ours);
    },
  });
  open = python.runPython(OPENER)(LIBRARY, () => fetchNow(rest));
}

async function fetchFile([path, address]: [string, string]): Promise<[string, Uint8Array]> {
  const response = await fetch(address);
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  return [path, new Uint8Array(await response.arrayBuffer())];
}

async function handle(request: Request): Promise<string | undefined> {
  if ("runtime" in request) {
    await start(request);
  } else if ("cells" in request) {
    const { files, ...cells } = request.cells;
    write(HOME, await Promise.all(Object.entries(files).map(fetchFile)));
    disk.chdir(HOME); // an earlier lesson may have left it
    lessons.set(request.lesson, open(JSON.stringify(cells)));
  } else if ("message" in request) {
    return lessons.get(request.lesson)?.answer(request.cell, JSON.stringify(request.message));
  } else if ("cell" in request) {
    lessons.get(request.lesson)?.widget(request.cell).destroy();
  } else {
    lessons.get(request.lesson)?.destroy();
    lessons.delete(request.lesson);
  }
  return undefined;
}

addEventListener("message", ({ data }: MessageEvent<Request>) => {
  queue = queue
    .then(() => handle(data))
    .then(
      (reply) => postMessage({ id: data.id, reply }),
      (fault) => postMessage({ id: data.id, fault: String(fault) }),
    );
});

// Pyodide reports a failed download of its own only this way, and then waits for ever.
addEventListener("unhandledrejection", ({ reason }) => reportError(reason));
