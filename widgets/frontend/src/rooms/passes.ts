/** What this browser keeps of each room that it is in. The token says who we are, and goes only to the server. */

const PREFIX = "cardlab:room:";
const KEPT_FOR = 3 * 24 * 60 * 60 * 1000;

export interface Pass {
  code: string;
  kind: string;
  key: string;
  token: string;
}

export const newToken = () =>
  [...crypto.getRandomValues(new Uint8Array(20))].map((byte) => byte.toString(16).padStart(2, "0")).join("");

/** The latest first. Those of rooms that must have expired are thrown away. */
export function passes(): Pass[] {
  const found = [];
  try {
    for (const name of Object.keys(localStorage).filter((one) => one.startsWith(PREFIX))) {
      const pass = JSON.parse(localStorage[name]);
      if (pass.version === 1 && pass.seen > Date.now() - KEPT_FOR) found.push(pass);
      else if (pass.version === 1) localStorage.removeItem(name);
    }
  } catch {} // without storage, a pass lasts as long as the page
  return found.sort((a, b) => b.seen - a.seen);
}

export function keepPass(pass: Pass): void {
  try {
    localStorage[PREFIX + pass.code] = JSON.stringify({ version: 1, ...pass, seen: Date.now() });
  } catch {} // as above
}

export function forgetPass(code: string): void {
  try {
    localStorage.removeItem(PREFIX + code);
  } catch {} // as above
}
