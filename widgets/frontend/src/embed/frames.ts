/** Keeps an embedded iframe as tall as its widget. The frame says its height, and the page around it listens. */

const VERSION = 1;
const ASK = "cardlab-height?";
const TELL = "cardlab-height";

/** In the frame. */
export function reportHeight(): void {
  const report = () => {
    const height = Math.ceil(document.documentElement.getBoundingClientRect().height);
    parent.postMessage({ type: TELL, version: VERSION, height }, "*");
  };
  new ResizeObserver(report).observe(document.documentElement);
  addEventListener("message", ({ data, source }) => source === parent && data?.type === ASK && report());
}

/** In the page. Its other frames are left alone. */
export function fitFrames(): void {
  const frames = () => [...document.querySelectorAll("iframe")].filter(({ src }) => /[?&]embed=/.test(src));
  addEventListener("message", ({ data, source }) => {
    if (data?.type !== TELL || data.version !== VERSION || !(data.height > 0)) return;
    const frame = frames().find(({ contentWindow }) => contentWindow === source);
    if (!frame) return;
    const edges = getComputedStyle(frame).boxSizing === "border-box" ? frame.offsetHeight - frame.clientHeight : 0;
    frame.style.height = `${Number(data.height) + edges}px`;
  });
  // A frame may have loaded before this script did.
  for (const frame of frames()) frame.contentWindow?.postMessage({ type: ASK, version: VERSION }, "*");
}
