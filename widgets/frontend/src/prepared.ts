/**
 * Until Python has loaded, replies that were worked out at export answer for it. core/prepared.py makes them.
 * The events that they have answered are kept, in storage too, until Python has made them for real.
 */

import type { Scene } from "./scene";
import type { Action } from "./session";
import * as storage from "./storage";

export interface Prepared {
  scene: Scene;
  next: Record<string, number>;
}

export interface EarlyEvent extends Action {
  clock: number[];
}

const MOST_EVENTS = 200;
const keyOf = ({ name, value, cards = [] }: Action) => JSON.stringify([name, value ?? null, cards]);

export class EarlyPlay {
  readonly events: EarlyEvent[] = [];
  private at: Prepared;

  /** `edition` changes when the replies do. `key` is where the widget's state is saved, if it has such a place. */
  constructor(
    private readonly tree: [Prepared, ...Prepared[]],
    private readonly edition: string,
    private readonly key: string | undefined,
  ) {
    this.at = tree[0];
    for (const event of key ? storage.loadEarly<EarlyEvent>(key, edition) : []) this.follow(event);
  }

  get scene(): Scene {
    return { ...this.at.scene, rev: this.events.length + 1 };
  }

  private follow(event: EarlyEvent): boolean {
    const next = this.tree[this.at.next[keyOf(event)] ?? -1];
    if (!next || this.events.length >= MOST_EVENTS) return false;
    this.at = next;
    this.events.push(event);
    return true;
  }

  /** Goes on to the scene that follows this action, and says whether there is one. */
  answer({ name, value, cards = [] }: Action, clock: number[]): boolean {
    // A tool, such as Hint, has no use for the cards that happen to be chosen.
    const isTool = this.scene.tools?.some((tool) => tool.name === name);
    if (!this.follow({ name, value, cards: isTool ? [] : cards.toSorted(), clock })) return false;
    if (this.key) storage.saveEarly(this.key, this.edition, this.events);
    return true;
  }
}
