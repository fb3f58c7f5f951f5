/** Browsers may erase what a site has stored. We ask them not to, and warn the reader where asking does not help. */

const WARNED = "cardlab:warned";
let asked = false;

/** Firefox puts this question to the reader, so ask only once there is work to keep. Plain HTTP cannot ask. */
export function askToKeep(): void {
  if (asked) return;
  asked = true;
  navigator.storage?.persist?.().catch(() => {});
}

/** Safari erases a site's storage after a week without a visit, unless the site is on the home screen. */
export function isForgetful(): boolean {
  // Every browser on an iPhone or iPad is built on Safari's engine. None of those calls itself "Chrome".
  const safari = /AppleWebKit/.test(navigator.userAgent) && !/Chrom(e|ium)|Android/.test(navigator.userAgent);
  return safari && !matchMedia("(display-mode: standalone)").matches;
}

/** True once in each tab of a browser that forgets. */
export function warningIsDue(): boolean {
  try {
    if (!isForgetful() || sessionStorage.getItem(WARNED)) return false;
    sessionStorage.setItem(WARNED, "yes");
    return true;
  } catch {
    return false;
  }
}
