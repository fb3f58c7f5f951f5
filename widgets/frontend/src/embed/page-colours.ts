/** Gives a widget the colours and font of the page around it, and follows them when they change. */

type Colour = [red: number, green: number, blue: number, alpha: number];

const LEAST_CONTRAST = 4.5;
const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/** These colours laid one over another. A canvas reads every notation that CSS has. */
function painted(...layers: string[]): Colour {
  if (!pixel) return [0, 0, 0, 0];
  pixel.clearRect(0, 0, 1, 1);
  for (const layer of layers) {
    pixel.fillStyle = layer;
    pixel.fillRect(0, 0, 1, 1);
  }
  return [...pixel.getImageData(0, 0, 1, 1).data] as Colour;
}

function luminance([red, green, blue]: Colour): number {
  const linear = (part: number) => (part <= 10 ? part / 3295 : ((part / 255 + 0.055) / 1.055) ** 2.4);
  return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
}

const written = ([red, green, blue]: Colour) => `rgb(${red} ${green} ${blue})`;

/** The background colours behind an element, from the back to the front. */
function backgrounds(element: Element | null | undefined): string[] {
  if (!element) return [];
  const parent = element.assignedSlot ?? element.parentElement ?? (element.getRootNode() as ShadowRoot).host;
  return [...backgrounds(parent), getComputedStyle(element).backgroundColor];
}

/** A variable that the page sets wins, so `outer` reads it and only `inner` sets it. */
function adopt(element: HTMLElement, outer: HTMLElement, inner: HTMLElement): void {
  const style = getComputedStyle(element);
  const asked = getComputedStyle(outer).color; // --cardlab-text, if the page sets that
  const ink = painted(asked);
  const isDark = luminance(ink) > 0.25;
  const behind = [isDark ? "#121212" : "#fff", ...backgrounds(element)];
  const [surface, text] = [painted(...behind), painted(...behind, asked)];
  const [low = 0, high = 0] = [luminance(surface), luminance(text)].sort((a, b) => a - b);
  // Text on a picture, or pale text, would be unreadable on the colour that was found. Then ours are used.
  const isReadable = (high + 0.05) / (low + 0.05) >= LEAST_CONTRAST;
  const isOnDark = isReadable ? luminance(surface) < luminance(text) : luminance(ink) > 0.5 || high < 0.25;
  const found = {
    page: isReadable && written(surface),
    surface: isReadable && written(surface),
    text: isReadable && written(text),
    font: style.fontFamily,
    "heading-font": style.fontFamily,
  };
  inner.style.colorScheme = isOnDark ? "dark" : "light";
  for (const [name, value] of Object.entries(found)) {
    outer.style.setProperty(`--page-${name}`, `var(--cardlab-${name}${value ? `, ${value}` : ""})`);
    inner.style.setProperty(`--cardlab-${name}`, `var(--page-${name})`);
  }
}

/** `inner` is inside `outer`, in the shadow root of `element`. */
export function followPageColours(element: HTMLElement, outer: HTMLElement, inner: HTMLElement, signal: AbortSignal) {
  const update = () => adopt(element, outer, inner);
  // However the page changes its colour, this transition then ends. Its own fading background may end later.
  outer.style.cssText = "color: var(--cardlab-text, currentColor); transition: color 1ms";
  outer.addEventListener("transitionend", ({ target }) => target === outer && update());
  const onFaded = ({ target, propertyName }: TransitionEvent) =>
    propertyName === "background-color" && target !== element && (target as Node).contains(element) && update();
  addEventListener("transitionend", onFaded, { signal });
  // A theme's switch may change only the background or the font.
  const switches = new MutationObserver(update);
  for (const root of [document.documentElement, document.body]) switches.observe(root, { attributes: true });
  // So may a move to another part of the page, or being shown again.
  const appearances = new IntersectionObserver(update);
  appearances.observe(element);
  element.addEventListener("cardlab-moved", update, { signal });
  signal.addEventListener("abort", () => {
    switches.disconnect();
    appearances.disconnect();
  });
  update();
}
