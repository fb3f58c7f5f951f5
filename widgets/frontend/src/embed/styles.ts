/** The export's style sheet, made fit for a shadow root in a page that is not ours. */

const sheets = new Map<string, CSSStyleSheet>();

/** The address in a url(), a length in rem, or the name of a variable that is read. */
const PARTS = /url\(\s*("[^"]*"|'[^']*'|[^)]*)\s*\)|(?<![\w.])(\d*\.?\d+)rem\b|var\((--[\w-]+)/g;

/**
 * A shadow root keeps out the page's rules, but not its `rem`, which many pages shrink, nor its variables. So lengths
 * follow the reader's own font size, which `box` has; and each variable but the public ones starts unset.
 */
export function sheetFor(css: string, address: URL, box: HTMLElement): CSSStyleSheet {
  const known = sheets.get(address.href);
  if (known) return known;
  const rem = Number.parseFloat(getComputedStyle(box).fontSize) || 16;
  const unset = new Set<string>();
  const adapted = css.replace(PARTS, (part, url?: string, length?: string, variable?: string) => {
    if (length) return `${Number(length) * rem}px`;
    if (variable && !variable.startsWith("--cardlab-")) unset.add(`${variable}:initial`);
    const file = url?.replace(/^["']|["']$/g, "");
    return file && !/^(data:|#)/.test(file) ? `url("${new URL(file, address)}")` : part;
  });
  const sheet = new CSSStyleSheet();
  sheet.replaceSync(`${adapted} .reset { ${[...unset].join(";")} } .reset .cl { color-scheme: inherit }`);
  sheets.set(address.href, sheet);
  return sheet;
}
