/** A link to one widget and, where the site allows it, the lines that embed it in another page. */

import { useMemo, useRef, useState } from "preact/hooks";
import { linkTo } from "./address";
import { fitsQr, Qr } from "./qr";
import type { Scene } from "./scene";
import type { Host } from "./session";
import { say } from "./words";

/** Plain HTTP has no clipboard, so the text is always there to be selected. A link has a QR code, unless it is `plain`. */
export function Copyable({ label, text, plain }: { label: string; text: string; plain?: boolean }) {
  const field = useRef<HTMLTextAreaElement>(null);
  const [outcome, setOutcome] = useState({ text: "", word: "" });
  const copy = async () => {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(text);
      setOutcome({ text, word: "copied" });
    } catch {
      setOutcome({ text, word: "copy_by_hand" });
    }
  };
  return (
    <div class="cl-panel cl-copyable">
      <label class="cl-box">
        <span>{label}</span>
        <textarea
          ref={field}
          rows={text.includes("\n") ? 4 : 1}
          wrap="off"
          readOnly
          value={text}
          onFocus={(event) => event.currentTarget.select()}
        />
      </label>
      <button type="button" class="cl-button" aria-live="polite" onClick={copy}>
        {say(outcome.text === text ? outcome.word : "copy")}
      </button>
      {!plain && fitsQr(text) && (
        <details class="cl-fold">
          <summary>{say("qr_code")}</summary>
          <Qr text={text} />
        </details>
      )}
    </div>
  );
}

export function Share({ scene, anchor, host }: { scene: Scene; anchor: string; host: Host }) {
  const lines = useMemo(() => host.embedLines?.(anchor, scene), [scene]);
  return (
    <div class="cl-share">
      <Copyable
        label={say(typeof scene.seed === "number" ? "share_cards" : "share_link")}
        text={linkTo(anchor, scene)}
      />
      {lines && <Copyable label={say("share_element")} text={lines.element} />}
      {lines && <Copyable label={say("share_embed")} text={lines.frame} />}
    </div>
  );
}
