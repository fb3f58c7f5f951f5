/** Draws what a room sends, and keeps a session for each of its two scenes. */

import { render } from "preact";
import { mount } from "../mount";
import type { RoomPart, RoomView } from "../scene";
import { Frame } from "./frame";
import type { Pass } from "./passes";
import { showOnProjector } from "./projecting";

const PARTS: RoomPart[] = ["table", "controls"];
type Mounted = ReturnType<typeof mount> & { stage?: string };

export class Screen {
  private readonly mounted: Partial<Record<RoomPart, Mounted>> = {};
  private view: RoomView = {};

  constructor(
    private readonly el: HTMLElement,
    private readonly pass: Pass,
    private readonly words: Record<string, string>,
    private readonly send: (message: object) => void,
  ) {}

  show(view: RoomView, answers?: RoomPart | null): void {
    const before = this.view;
    this.view = view;
    render(<Frame view={view} pass={this.pass} isLost={false} />, this.el);
    for (const part of PARTS) this.showPart(part, answers === part);
    if (view.stage !== before.stage) scrollTo(0, 0);
    showOnProjector(view, before);
  }

  private showPart(part: RoomPart, isAnswer: boolean): void {
    const [scene, stage] = [this.view[part], part === "table" ? this.view.stage : ""];
    if (!scene || this.mounted[part]?.stage !== stage) this.remove(part);
    const [el, session] = [this.el.querySelector<HTMLElement>(`[data-part=${part}]`), this.mounted[part]?.session];
    if (!scene || !el) return;
    if (!session) {
      const post = (message: object) => this.send({ ...message, part, clock: undefined });
      this.mounted[part] = {
        ...mount(el, scene, this.words, { kind: "room", post, destination: () => undefined }),
        stage,
      };
      this.mounted[part].session.receive({ scene });
    } else if (isAnswer || session.offline) session.receive({ scene });
    else if (scene.rev !== session.scene.rev) session.hear(scene);
  }

  private remove(part: RoomPart): void {
    this.mounted[part]?.unmount();
    delete this.mounted[part];
  }

  lose(): void {
    for (const part of PARTS) this.mounted[part]?.session.lose();
    render(<Frame view={this.view} pass={this.pass} isLost />, this.el);
  }

  close(): void {
    for (const part of PARTS) this.remove(part);
    render(null, this.el);
    showOnProjector({}, this.view);
  }
}
