/** A widget's outermost element, and what stands in it while there is no table to draw. */

import { frameClasses } from "./parts";
import type { Session } from "./session";
import { say } from "./words";

/** The attributes by which a page knows how a widget stands. */
export function outlineOf({ shown: scene, ready }: Session) {
  return {
    class: "cl",
    lang: say("language"),
    "data-cardlab": scene.kind,
    "data-traits": scene.traits?.join(" ") ?? "",
    "data-id": scene.key?.split("/").at(-1),
    "data-ready": ready ? "" : undefined,
    "data-busy": scene.busy === undefined ? undefined : "",
    "data-done": scene.done ? "" : undefined,
    "data-teaches": scene.teaches,
    "data-missed": scene.missed ? "" : undefined,
    "data-decided": scene.decided,
    "data-rev": scene.rev,
  };
}

/** A widget whose step has not been on show yet. Drawing a whole lesson's tables would hold up the first of them. */
export function Unseen({ session }: { session: Session }) {
  return (
    <section {...outlineOf(session)}>
      <div class={frameClasses(session.shown, false)} />
    </section>
  );
}

/** Holds a widget's place until Python has dealt what the link asks for. In an embed, pressing it loads Python. */
export function Undealt({ session }: { session: Session }) {
  return (
    <section class="cl" data-cardlab={session.scene.kind}>
      <div class="cl-felt cl-undealt">
        {session.host.home && !session.offline ? (
          <button type="button" class="cl-button" data-look="point">
            {say("deal_linked")}
          </button>
        ) : (
          <p>{say("dealing_linked")}</p>
        )}
      </div>
    </section>
  );
}
