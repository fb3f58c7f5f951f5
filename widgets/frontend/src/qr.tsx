/** A link as a QR code. */

import { generate } from "lean-qr/nano";
import { useMemo } from "preact/hooks";
import { say } from "./words";

const LONGEST = 1200; // characters; a denser code is of no use to a camera
const MARGIN = 3;

export const fitsQr = (text: string) => /^https?:/.test(text) && text.length <= LONGEST;

export function Qr({ text }: { text: string }) {
  const { size, path } = useMemo(() => {
    const code = generate(text);
    const places = Array.from(
      { length: code.size ** 2 },
      (_, n) => [n % code.size, Math.floor(n / code.size)] as const,
    );
    return { size: code.size, path: places.map(([x, y]) => (code.get(x, y) ? `M${x} ${y}h1v1h-1z` : "")).join("") };
  }, [text]);
  const side = size + 2 * MARGIN;
  return (
    <svg class="cl-qr" viewBox={`${-MARGIN} ${-MARGIN} ${side} ${side}`} role="img" aria-label={say("qr_code")}>
      <path d={path} shape-rendering="crispEdges" />
    </svg>
  );
}
