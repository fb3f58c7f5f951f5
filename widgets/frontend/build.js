// Writes the bundles into the Python packages, where they are committed so that installing needs no Node.
// With --check, fails instead if what is committed differs from what the source gives.
import { readFileSync, writeFileSync } from "node:fs";
import { build } from "esbuild";

const WIDGETS = "../cardlab_widgets/static";
const PAGES = "../../cardlab/publish/pages/assets";
const licence = (path) => readFileSync(path, "utf8").replace(/\s+/g, " ").trim();
const banner = {
  js: `/* cardlab, built from widgets/frontend: ${licence("../../LICENSE")}\nPreact: ${licence("node_modules/preact/LICENSE")}\nLean QR: ${licence("node_modules/lean-qr/LICENSE")} */`,
};
const bundles = [
  { entryPoints: { widget: "src/anywidget.ts" }, outdir: WIDGETS, format: "esm", banner },
  // Not a module, which a browser would refuse to run from file:// even to say why nothing else will.
  { entryPoints: { site: "src/site/main.ts" }, outdir: PAGES, format: "iife", banner },
  // Its styles would be the same as the site's.
  { entryPoints: { served: "src/site/served.ts" }, outdir: PAGES, format: "iife", banner, loader: { ".css": "empty" } },
  { entryPoints: { embedded: "src/embed/view.ts" }, outdir: PAGES, format: "esm", banner, loader: { ".css": "empty" } },
  { entryPoints: { "cardlab-widget": "src/embed/main.ts" }, outdir: PAGES, format: "iife" },
  { entryPoints: { rooms: "src/rooms/main.tsx" }, outdir: PAGES, format: "iife", banner, loader: { ".css": "empty" } },
  { entryPoints: { rooms: "src/rooms/rooms.css" }, outdir: PAGES },
  { entryPoints: { notice: "src/site/notice.ts" }, outdir: PAGES, format: "iife" },
  { entryPoints: { sw: "src/site/sw.ts" }, outdir: PAGES, format: "iife" },
  { entryPoints: { worker: "src/site/worker.ts" }, outdir: PAGES, format: "esm" },
];

for (const bundle of bundles) {
  const { outputFiles } = await build({
    ...bundle,
    bundle: true,
    minify: true,
    target: ["chrome123", "firefox120", "safari17.5"],
    loader: { ".svg": "text", ...bundle.loader },
    write: false,
  });
  for (const { path, text } of outputFiles) {
    if (!process.argv.includes("--check")) {
      writeFileSync(path, text);
    } else if (readFileSync(path, "utf8") !== text) {
      console.error(`${path} is out of date. Run: make bundle`);
      process.exitCode = 1;
    }
  }
}
