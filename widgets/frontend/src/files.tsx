/** Files going out, and coming in. */

import { useRef, useState } from "preact/hooks";
import type { File as Download, Intake as Offer } from "./scene";
import type { Action } from "./session";
import { say } from "./words";

export function download({ name, type, text }: Download): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: `${type};charset=utf-8` }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

/** A file goes as bytes, since only Python knows all the ways in which a record may have been saved. */
export function Intake({
  offer: { label, most, paste: pasteLabel },
  send,
}: {
  offer: Offer;
  send: (action: Action) => void;
}) {
  const pasted = useRef<HTMLTextAreaElement>(null);
  const [unreadable, setUnreadable] = useState(false);
  const oversize = { name: "oversize", value: "" };

  const choose = (input: HTMLInputElement) => {
    const file = input.files?.[0];
    setUnreadable(false);
    if (file && file.size > most) {
      send(oversize);
    } else if (file) {
      const reader = new FileReader();
      reader.onload = () => send({ name: "file", value: String(reader.result).split(";base64,")[1] ?? "" });
      reader.onerror = () => setUnreadable(true);
      reader.readAsDataURL(file);
    }
    input.value = ""; // or the same file, once mended, could not be chosen again
  };
  const paste = () => {
    const value = pasted.current?.value ?? "";
    send(value.length > most ? oversize : { name: "paste", value });
  };

  const chooser = (
    <>
      <label class="cl-button">
        {pasteLabel ? say("load_file") : label}
        <input type="file" class="cl-unseen" onChange={(event) => choose(event.currentTarget)} />
      </label>
      {unreadable && <p role="alert">{say("unreadable")}</p>}
    </>
  );
  if (!pasteLabel) return <div class="cl-intake">{chooser}</div>;
  return (
    <details class="cl-fold cl-intake">
      <summary>{label}</summary>
      {chooser}
      <label>
        {pasteLabel}
        <textarea ref={pasted} rows={4} spellcheck={false} autocapitalize="off" />
      </label>
      <button type="button" class="cl-button" data-action="paste" onClick={paste}>
        {say("load_pasted")}
      </button>
    </details>
  );
}
