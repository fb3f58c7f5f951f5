/** What Voila writes into a served page. All of it is missing until the page's cells have run. */

interface PageConfig {
  baseUrl?: string;
  fullStaticUrl?: string;
  kernelId?: string;
}

export function pageConfig(): PageConfig {
  return JSON.parse(document.getElementById("jupyter-config-data")?.textContent ?? "{}");
}
