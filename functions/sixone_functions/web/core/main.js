// Starts the page, and picks the screen that the address names.

import { booksScreen } from "../books/screen.ts";
import { acceptDrops } from "../cast/importing.js";
import { withdrawSpentCode } from "../cast/invite.js";
import { castScreen } from "../cast/screen.js";
import { disputesScreen } from "../disputes/screen.js";
import { inboxScreen, tellOfAnswers } from "../economy/inbox.ts";
import { economyScreen } from "../economy/screen.ts";
import { arrive } from "../setup/entering.ts";
import { invited, lobby, shutOut, unreachable, waiting, welcome } from "../setup/gate.js";
import { linkIn } from "../setup/links.ts";
import { tableScreen } from "../table/screen.js";
import { closeDialog } from "../ui/dialog.js";
import { speak } from "../ui/notice.js";
import { shell } from "../ui/shell.js";
import { ignoreDoubleTaps } from "./act.js";
import { patch } from "./dom.js";
import { follow } from "./follow.js";
import { steadyUnderAFinger } from "./pressing.ts";
import { session } from "./session.js";
import { drawWith, store } from "./store.js";

const SCREENS = new Map([
  ["table", tableScreen],
  ["books", booksScreen],
  ["economy", economyScreen],
  ["inbox", inboxScreen],
  ["disputes", disputesScreen],
  ["cast", castScreen],
]);

let door = waiting; // It is shown in place of every screen, until the device is known to be signed in or not.

function page() {
  if (door) return door();
  if (!session.key) return welcome();
  if (!session.campaign) return lobby();
  if ([401, 404].includes(store.trouble?.status)) return shutOut(store.trouble);
  if (!store.overview) return waiting(store.trouble);
  const [named, ...rest] = location.hash
    .slice(1)
    .split("/")
    .map((part) => part.replace(/[^\w-]/g, ""));
  const screen = SCREENS.has(named) ? named : "table";
  document.title = `${store.overview.campaign.name} · Six and One`;
  return shell(screen, SCREENS.get(screen)(...rest));
}

function draw() {
  const focused = document.activeElement;
  patch(document.getElementById("app"), page());
  if (!focused.isConnected) document.querySelector("main").focus({ preventScroll: true });
}

function onNews(entries) {
  speak(entries.flatMap((entry) => entry.public ?? entry.narration));
  tellOfAnswers(entries);
  withdrawSpentCode(entries.flatMap((entry) => entry.events));
}

function start(invitation) {
  door = invitation && (() => invited(invitation));
  draw();
  if (!door && session.key && session.campaign) follow(onNews);
}

function stall(problem) {
  door = () => unreachable(problem);
  draw();
}

drawWith(steadyUnderAFinger(draw));
ignoreDoubleTaps();
acceptDrops();
addEventListener("hashchange", () => {
  if (linkIn(location.hash)) return location.reload();
  closeDialog();
  store.secretsShown = false;
  draw();
  scrollTo(0, 0);
});
draw();
arrive().then(start, stall);
