/** /class and /together: from the door into a room, and back out if the room turns us away. */

import { download } from "../files";
import { offerLanguages } from "../site/languages";
import { offerMenus } from "../site/menus";
import { learnWords, say } from "../words";
import { offerCode, offerToJoin, offerToOpen, plainCode, type Request, tellAtDoor } from "./door";
import { Line, type News } from "./line";
import { forgetPass, keepPass, newToken, type Pass, passes } from "./passes";
import { offerProjecting } from "./projecting";
import { Screen } from "./screen";

const page: { kind: string; root: string; language: string; words: Record<string, string> } = JSON.parse(
  document.getElementById("cardlab-room")?.textContent ?? "",
);
const query = new URLSearchParams(location.search);
const code = plainCode(query.get("room") ?? "");
const known = passes().find((one) => one.code === code);
const pass: Pass = known ?? { code, kind: page.kind, key: query.get("key") ?? "", token: newToken() };
const MAY_JOIN = ["stranger", "removed", "locked", "full", "no_name", "long_name", "odd_name", "name_taken"];
let screen: Screen | undefined;
let line: Line | undefined;

function showRoom(isInside: boolean): void {
  document.body.toggleAttribute("data-in-room", isInside);
  const el = document.getElementById("room");
  if (isInside && el) screen ??= new Screen(el, pass, page.words, (message) => line?.send(message));
  if (isInside) return;
  screen?.close();
  screen = undefined;
}

function onRefusal({ refused = "", words }: News): void {
  showRoom(false);
  tellAtDoor(refused === "stranger" && !known ? "" : words);
  if (["no_room", "removed", "deleted", "stranger"].includes(refused)) forgetPass(pass.code);
  if (!pass.code) return; // it was never opened, and its form is still there
  if (MAY_JOIN.includes(refused)) offerToJoin(enter);
  else offerCode();
  if (!MAY_JOIN.includes(refused)) document.querySelector("[data-form=join], [data-form=open]")?.remove();
}

function onNews(news: News): void {
  if (news.refused) onRefusal(news);
  if (news.welcome) {
    keepPass(Object.assign(pass, news.welcome));
    const asked = new URLSearchParams({ room: pass.code, ...(query.has("view") && { view: query.get("view") ?? "" }) });
    if (pass.kind !== page.kind) location.replace(`./${pass.kind}?${asked}`); // a code may be typed on either page
    history.replaceState(null, "", `?${asked}`);
    tellAtDoor();
    showRoom(true);
  }
  if (news.view) screen?.show(news.view, news.answers);
  if (news.file) download(news.file);
}

function onLost(): void {
  screen?.lose();
  if (screen) return;
  if (!pass.code) line?.close(); // or a second try might open a second room
  tellAtDoor(say(pass.code ? "reconnecting" : "unreachable"), !!pass.code);
}

/** Once we are in, the token alone brings us back. */
function enter(request: Request): void {
  const address = new URL(`${page.root}rooms/socket`, location.href);
  address.protocol = address.protocol.replace("http", "ws");
  const greeting = () => ({
    ...(screen ? {} : request),
    ...pass,
    language: page.language,
    view: query.get("view") ?? "",
  });
  line?.close();
  line = new Line(address, greeting, onNews, onLost);
  tellAtDoor(say("connecting"), true);
}

learnWords(page.words);
offerMenus();
offerLanguages();
offerProjecting();
if (!code) offerToOpen(page.kind, (request) => enter({ ...request, open: page.kind }));
else enter({});
