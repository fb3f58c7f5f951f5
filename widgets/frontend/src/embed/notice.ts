/** What is wrong, said in the widget's place. It needs no other file, since none may be within reach. */

declare const WORDS: Record<string, Record<string, string>>; // by language; written above this script by the export

/** A fault that the page's writer can mend. `choices` are the names that exist, each with what it is. */
export class Mistake extends Error {
  constructor(
    readonly key: string,
    readonly params: Record<string, string> = {},
    readonly choices: [name: string, about: string][] = [],
  ) {
    super(key);
  }
}

export const NOTICE_STYLES = `
  .notice { margin-block: .5em; padding: .75em 1em; border: 1px dashed; border-radius: .5em; line-height: 1.4;
    overflow-wrap: anywhere }
  .notice p { margin: 0 }
  .notice ul { margin: .5em 0 0; padding-inline-start: 1.25em }
  .notice code { margin-inline-end: .5em; font: bold 1em ui-monospace, monospace }`;

function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function notice(sentence: string, choices: Mistake["choices"] = []): HTMLElement {
  const box = element("div", element("p", sentence));
  const items = choices.map(([name, about]) => element("li", element("code", name), " ", about));
  if (items.length) box.append(element("ul", ...items));
  return Object.assign(box, { className: "notice", role: "status" });
}

/** In the language of the page that was asked for, such as "zh/layout". */
export function noticeOf({ key, params, choices }: Mistake, page: string): HTMLElement {
  const language = Object.keys(WORDS).find((name) => page.startsWith(`${name}/`)) ?? "en";
  const sentence = (WORDS[language]?.[key] ?? key).replace(/\{(\w+)\}/g, (_, name) => params[name] ?? "");
  return Object.assign(notice(sentence, choices), { lang: language });
}
