/** A course's theme in Jupyter, where the page is not ours and may hold the widgets of several courses. */

export interface Theme {
  mark: string;
  css: string;
}

export function applyTheme(el: HTMLElement, { mark, css }: Theme): void {
  el.dataset.clTheme = mark;
  const id = `cardlab-theme-${mark}`;
  if (document.getElementById(id)) return;
  document.head.append(Object.assign(document.createElement("style"), { id, textContent: css }));
}
