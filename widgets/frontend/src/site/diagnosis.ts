/** Why Python did not start. Browsers and Pyodide say little, so each file is fetched again and looked at. */

import { say } from "../words";
import type { Files } from "./python";

const PATIENCE = 60_000; // for one file

let workerForbidden = false;
addEventListener("securitypolicyviolation", ({ effectiveDirective, disposition }) => {
  workerForbidden ||= effectiveDirective === "worker-src" && disposition === "enforce";
});

const because = (cause: string, params: Record<string, string | number> = {}) => say(`static.failed.${cause}`, params);

/** The line of an error that says what it is: in a Python traceback, the last. */
const gist = (fault: unknown) => String(fault).trim().split("\n").at(-1)?.slice(0, 200) ?? "";

async function faultIn(file: string, top: URL, size: number): Promise<string | undefined> {
  try {
    const response = await fetch(new URL(file, top), { signal: AbortSignal.timeout(PATIENCE) });
    if (!response.ok) return because("refused", { file, status: response.status });
    const type = response.headers.get("Content-Type") ?? "";
    const body = await response.blob();
    if (file.endsWith(".js") && !/(java|ecma)script/i.test(type)) return because("wrong_type", { file, type });
    // Some hosts minify text, so only the other files must have the length that they were exported with.
    const whole = /\.js(on)?$/.test(file) ? body.size > 0 : body.size === size;
    return whole ? undefined : because("damaged", { file });
  } catch {
    return because("connection", { file });
  }
}

/** A sentence for the reader. */
export async function whyNotStarted(files: Files, top: URL, fault: unknown): Promise<string> {
  const detail = gist(fault);
  if (typeof WebAssembly === "undefined") return because("no_webassembly");
  if (/out of memory|(could not|cannot) allocate|allocation failed/i.test(detail)) return because("memory");
  if (/Content.Security.Policy|\bCSP\b/i.test(String(fault))) return because("forbidden");
  for (const [file, size] of Object.entries(files.sizes)) {
    const found = await faultIn(file, top, size);
    if (found) return found;
  }
  if (workerForbidden) return because("forbidden");
  // Every file is sound now. So either a download broke off, or the browser cannot run them.
  if (!detail || /fetch|network|load failed|aborted/i.test(detail)) return because("broke_off");
  return /CompileError/.test(detail) ? because("old_browser") : because("other", { detail });
}

export const whyLessonFailed = (fault: unknown): string => because("lesson", { detail: gist(fault) });
