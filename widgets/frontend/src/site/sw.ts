/** The service worker: keeps one whole export for use offline, but prefers the network for pages, which name the rest. */

// Written above this script by the export: the files that every reader needs, and those of each language.
declare const SITE: { version: string; files: string[]; languages: Record<string, string[]> };

interface WorkerEvent extends Event {
  request: Request;
  waitUntil(work: Promise<unknown>): void;
  respondWith(response: Promise<Response>): void;
}

interface Scope {
  registration: { scope: string };
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
  addEventListener(kind: string, listener: (event: WorkerEvent) => void): void;
}

const PATIENCE = 3000; // with a network that is there but does not answer
const worker = self as unknown as Scope;
const { scope } = worker.registration;
const family = `cardlab ${scope} `; // other sites on this host have caches too
const current = family + SITE.version;
const addressOf = (name: string) => scope + name.split("/").map(encodeURIComponent).join("/");
const addresses = [...SITE.files, ...Object.values(SITE.languages).flat()].map(addressOf);
const isPage = (address: string) => address.endsWith(".html");

/** The language of the page that asked for this script, and any that was saved before. */
async function wanted(): Promise<string[]> {
  const names = [...SITE.files];
  for (const [language, own] of Object.entries(SITE.languages)) {
    const wasSaved = await caches.match(addressOf(own.find(isPage) ?? ""));
    if (wasSaved || language === (location.search.slice(1) || "en")) names.push(...own);
  }
  return names.map(addressOf);
}

async function save(): Promise<void> {
  const cache = await caches.open(current);
  for (const address of await wanted()) {
    if (await cache.match(address)) continue;
    // Anything but a page is named for its contents, so an earlier export's copy will do.
    const kept = isPage(address) ? undefined : await caches.match(address);
    const response = kept ?? (await fetch(address, { cache: isPage(address) ? "no-cache" : "default" }));
    if (!response.ok) throw new Error(`${response.status} for ${address}`);
    // A fresh Response, since one that a host redirected (say, to drop ".html") may not answer a navigation.
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "" };
    await cache.put(address, new Response(await response.blob(), { headers }));
  }
  await worker.skipWaiting();
}

async function takeOver(): Promise<void> {
  const stale = (await caches.keys()).filter((name) => name.startsWith(family) && name !== current);
  await Promise.all(stale.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function answer(request: Request, address: string): Promise<Response> {
  const kept = await caches.match(address, { cacheName: current });
  if (!kept) return fetch(request);
  if (!isPage(address)) return kept;
  const fresh = fetch(request, { cache: "no-cache" }).then(
    (response) => (response.status >= 500 ? kept : response),
    () => kept,
  );
  return Promise.race([fresh, new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE, kept))]);
}

worker.addEventListener("install", (event) => event.waitUntil(save()));
worker.addEventListener("activate", (event) => event.waitUntil(takeOver()));
worker.addEventListener("fetch", (event) => {
  // A page's links escape a few signs that encodeURIComponent leaves alone.
  const name = event.request.url
    .slice(scope.length)
    .replace(/[?#].*/, "")
    .replace(/%2[1789A]/g, decodeURIComponent);
  const asked = event.request.url.startsWith(scope) ? scope + name : "";
  const address = [asked, `${asked}.html`, `${asked}index.html`].find((one) => addresses.includes(one));
  if (address && event.request.method === "GET") event.respondWith(answer(event.request, address));
});
