/** The websocket to a room. Phones sleep and lose their sockets all the time, so it keeps coming back. */

import type { File, RoomPart, RoomView } from "../scene";

export interface News {
  view?: RoomView;
  /** The part whose event this answers. */
  answers?: RoomPart | null;
  welcome?: { code: string; kind: string; key: string };
  file?: File;
  refused?: string;
  words?: string;
}

const CHECK_EVERY = 10_000;
const LONGEST_WAIT = 4000;

export class Line {
  private socket: WebSocket | undefined;
  private timer: number | undefined;
  private failures = 0;
  private readonly closing = new AbortController();

  /** `greeting` gives the first message. It is asked again for each new socket. */
  constructor(
    private readonly address: URL,
    private readonly greeting: () => object,
    private readonly onNews: (news: News) => void,
    private readonly onLost: () => void,
  ) {
    const wake = () => document.hidden || this.check(3000);
    document.addEventListener("visibilitychange", wake, { signal: this.closing.signal });
    addEventListener("online", wake, { signal: this.closing.signal });
    this.connect();
  }

  send(message: object): void {
    if (this.socket?.readyState === WebSocket.OPEN) this.socket.send(JSON.stringify(message));
  }

  close(): void {
    this.closing.abort();
    this.hangUp();
  }

  private hangUp(): void {
    clearTimeout(this.timer);
    if (this.socket) this.socket.onclose = this.socket.onmessage = null;
    this.socket?.close();
    this.socket = undefined;
  }

  private later(work: () => void, wait: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(work, wait);
  }

  private connect(): void {
    this.hangUp();
    this.socket = new WebSocket(this.address);
    this.socket.onopen = () => this.send(this.greeting());
    this.socket.onclose = () => this.lose();
    this.socket.onmessage = ({ data }) => {
      this.failures = 0;
      this.later(() => this.check(CHECK_EVERY), CHECK_EVERY);
      const news: News = JSON.parse(data);
      if (news.refused) this.close();
      this.onNews(news);
    };
    this.later(() => this.lose(), 7 * CHECK_EVERY); // opening a class runs its lessons
  }

  /** A socket that has died in a pocket may still seem open. An empty message gets an empty answer. */
  private check(patience: number): void {
    if (!this.socket) {
      this.connect();
      return;
    }
    this.send({});
    this.later(() => this.lose(), patience);
  }

  private lose(): void {
    this.hangUp();
    this.later(() => this.connect(), Math.min(LONGEST_WAIT, 250 * 2 ** this.failures++) * (0.5 + Math.random()));
    this.onLost();
  }
}
