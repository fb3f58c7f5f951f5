/** The forms before a room: opening one, with a deck for a class; typing a code; and giving a nickname. */

import { say } from "../words";
import { passes } from "./passes";

export type Request = Record<string, string>;

const find = <Found extends HTMLElement>(selector: string) => document.querySelector<Found>(`.room-door ${selector}`);
export const plainCode = (typed: string) =>
  typed
    .normalize("NFKC")
    .toUpperCase()
    .replace(/[^A-Z]/g, "");

function onSubmit(form: HTMLFormElement | null, use: (typed: FormData, button?: HTMLButtonElement) => void): void {
  if (!form) return;
  form.hidden = false;
  form.onsubmit = (event) => {
    event.preventDefault();
    use(new FormData(form), event.submitter as HTMLButtonElement);
  };
}

function stepsIn(typed: FormData): string {
  const deck = String(typed.get("deck") ?? "");
  if (deck === "?ticket") return `exit-ticket?topics=${typed.getAll("topics")}`;
  return deck === "?own" ? String(typed.get("steps")) : deck;
}

async function listSteps(fold: HTMLDetailsElement, list: HTMLTextAreaElement): Promise<void> {
  const response = await fetch(`?steps-of=${encodeURIComponent(fold.dataset.stepsOf ?? "")}`);
  const { steps }: { steps: [address: string, words: string][] } = await response.json();
  for (const [address, words] of steps) {
    const lines = () => list.value.split("\n").filter((line) => line.trim());
    const box = Object.assign(document.createElement("input"), {
      type: "checkbox",
      checked: lines().includes(address),
    });
    box.onchange = () => {
      list.value = [...lines().filter((line) => line !== address), ...(box.checked ? [address] : [])].join("\n");
      list.dispatchEvent(new Event("input"));
    };
    fold.appendChild(document.createElement("label")).append(box, words || address);
  }
}

/** A teacher's own list is kept in the address, so that a bookmark brings it back. */
function offerDecks(): void {
  const [deck, list] = [find<HTMLSelectElement>("select"), find<HTMLTextAreaElement>("textarea")];
  if (!deck || !list) return;
  const asked = new URLSearchParams(location.search).get("steps");
  if (asked) [deck.value, list.value] = [asked, asked];
  if (!deck.value) deck.value = "?own";
  const showChosen = () => {
    for (const part of document.querySelectorAll<HTMLElement>("[data-for]"))
      part.hidden = part.dataset.for !== deck.value;
  };
  showChosen();
  deck.onchange = showChosen;
  list.oninput = () => history.replaceState(null, "", `?${new URLSearchParams({ steps: list.value })}`);
  for (const fold of document.querySelectorAll<HTMLDetailsElement>("[data-steps-of]")) {
    fold.addEventListener("toggle", () => listSteps(fold, list), { once: true });
  }
}

export function offerToOpen(kind: string, open: (request: Request) => void): void {
  offerDecks();
  onSubmit(find("[data-form=open]"), (typed) =>
    open({ name: String(typed.get("nickname") ?? ""), steps: stepsIn(typed) }),
  );
  offerCode();
  const links = passes()
    .filter((pass) => pass.kind === kind)
    .slice(0, 3)
    .map(({ code }) =>
      Object.assign(document.createElement("a"), { href: `?room=${code}`, text: say("earlier", { code }) }),
    );
  find(".room-earlier")?.replaceChildren(...links);
}

export function offerCode(): void {
  onSubmit(find("[data-form=code]"), (typed) => {
    const code = plainCode(String(typed.get("code")));
    if (code) location.search = `?room=${code}`;
  });
}

export function offerToJoin(join: (request: Request) => void): void {
  if (find("[data-form=join]")) return;
  find("[data-form=open]")?.remove();
  const template = find<HTMLTemplateElement>("#room-join");
  template?.before(template.content.cloneNode(true));
  onSubmit(find("[data-form=join]"), (typed, button) => {
    join({ name: String(typed.get("nickname")), role: button?.value || "player" });
  });
}

/** With no words, all is well. */
export function tellAtDoor(words = "", busy = false): void {
  find(".room-fault")?.replaceChildren(...(words ? [words] : []));
  find(".room-fault")?.toggleAttribute("data-busy", busy);
  for (const button of document.querySelectorAll<HTMLButtonElement>(".room-door button")) button.disabled = busy;
}
