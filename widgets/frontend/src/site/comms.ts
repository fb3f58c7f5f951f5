/**
 * Joins our widgets to their kernel's comms directly. Voila's front end is a small JupyterLab, which takes most of a
 * second to start, so it is loaded only for a page that has some other widget or chart.
 */

import { addressOf } from "../address";
import { mount } from "../mount";
import type { Scene } from "../scene";
import type { Session } from "../session";
import { pageConfig } from "./page-config";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const PROTOCOL = "v1.kernel.websocket.jupyter.org";
const [HEADER, CONTENT] = [1, 4];
const RETRY_AFTER = 2000;

/** One of a cell's outputs. A widget of ours has its first scene in the metadata: see core/adapter.py. */
export interface Output {
  data: { [WIDGET]?: { model_id: string } };
  metadata?: { cardlab?: { scene: Scene; words?: Record<string, string> } };
}

/** Jupyter's binary framing, which the server passes on without parsing: a count, offsets, and then the parts. */
function frame(parts: string[]): Uint8Array<ArrayBuffer> {
  const encoded = parts.map((part) => new TextEncoder().encode(part));
  const offsets = [8 * (parts.length + 2)];
  for (const { length } of encoded) offsets.push((offsets.at(-1) ?? 0) + length);
  const whole = new Uint8Array(offsets.at(-1) ?? 0);
  whole.set(new Uint8Array(BigUint64Array.from([offsets.length, ...offsets], BigInt).buffer));
  for (const [place, part] of encoded.entries()) whole.set(part, offsets[place]);
  return whole;
}

function partOf(message: ArrayBuffer, place: number) {
  const [from, to] = [...new BigUint64Array(message, 8 * (place + 1), 2)].map(Number);
  return JSON.parse(new TextDecoder().decode(new Uint8Array(message).subarray(from, to)));
}

const randomId = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function joinKernel(outputs: [place: Element, output: Output][]): void {
  const { baseUrl, kernelId } = pageConfig();
  const id = randomId();
  const address = new URL(`${baseUrl}api/kernels/${kernelId}/channels?session_id=${id}`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const sessions = new Map<string, Session>();
  let socket: WebSocket;

  const send = (comm_id: string, content: object) => {
    const header = { msg_id: randomId(), msg_type: "comm_msg", session: id, username: "", version: "5.3" };
    const parts = [header, {}, { cardlab_no_status: true }, { comm_id, data: { method: "custom", content } }];
    if (socket.readyState === WebSocket.OPEN) socket.send(frame(["shell", ...parts.map((one) => JSON.stringify(one))]));
  };
  const connect = () => {
    socket = new WebSocket(address, PROTOCOL);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => {
      for (const session of sessions.values()) session.greet();
    };
    socket.onmessage = ({ data }) => {
      const [header, content] = [partOf(data, HEADER), partOf(data, CONTENT)];
      if (header.msg_type === "comm_msg" && content.data?.method === "custom") {
        sessions.get(content.comm_id)?.receive(content.data.content);
      } else if (["dead", "restarting"].includes(content?.execution_state)) {
        socket.onclose = null; // a new kernel has none of our presenters
        socket.close();
        lose();
      }
    };
    socket.onclose = () => {
      lose();
      setTimeout(connect, RETRY_AFTER);
    };
  };
  const lose = () => {
    for (const session of sessions.values()) if (!session.offline) session.lose();
  };

  connect();
  for (const [place, { data, metadata }] of outputs) {
    const [comm, opening] = [data[WIDGET]?.model_id, metadata?.cardlab];
    if (!comm || !opening) continue;
    const el = document.createElement("div");
    place.replaceWith(el);
    const destination = ({ slug }: { slug: string }) => {
      const href = addressOf(slug);
      return href ? { href } : undefined;
    };
    const post = (message: object) => send(comm, message);
    sessions.set(comm, mount(el, opening.scene, opening.words, { kind: "served", post, destination }).session);
  }
}

/** Whether all of these are widgets of ours, and each is shown once. */
export function areAllOurs(outputs: Output[]): boolean {
  const comms = new Set(outputs.map(({ data, metadata }) => metadata?.cardlab && data[WIDGET]?.model_id));
  return !comms.has(undefined) && comms.size === outputs.length;
}
