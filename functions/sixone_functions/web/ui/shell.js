// What surrounds every screen: the campaign's name, the way between screens, and warnings.

import { archiveBanner } from "../books/campaign.ts";
import { h, svg } from "../core/dom.js";
import { store } from "../core/store.js";
import { economy, economyInUse } from "../economy/in_use.ts";
import { inboxCount } from "../economy/inbox.ts";
import { alarm } from "../proof/page/alarm.ts";
import { standInNotice } from "../proof/page/stand_ins.ts";
import { accountButton, signInNotices } from "../setup/account.ts";
import { myTables } from "../table/signposts.ts";
import { isMyTurn } from "../table/watching.ts";
import { art } from "./parts.js";

const PLACES = [
  [
    "table",
    "Table",
    "M6 3h12a3 3 0 0 1 3 3v12a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V6a3 3 0 0 1 3-3ZM8 8h.3M12 12h.3M16 16h.3",
  ],
  ["books", "Books", "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1Zm0 0v14"],
  ["economy", "Economy", "M4 4h16l1 6c-1 2-5 2-6 0-1 2-5 2-6 0-1 2-5 2-6 0ZM5 12v8h14v-8M10 20v-5h4v5"],
  ["inbox", "Inbox", "M3 6h18v13H3ZM3 7l9 7 9-7"],
  ["disputes", "Disputes", "M4 3l15 16M20 3 5 19M14 19l5-5M10 19l-5-5M19 19l2 2M5 19l-2 2"],
  ["cast", "Cast", "M2 10c3 0 5-6 10-6s7 6 10 6c-3 2-7 1-10 3-3-2-7-1-10-3ZM7 13c0 9 10 9 10 0"],
];

export function shell(screen, content) {
  const { campaign } = store.overview;
  const open = store.disputes.filter((dispute) => dispute.status === "open").length;
  const myTurn = store.overview.games.some(isMyTurn);
  const waiting = inboxCount();
  const unused = { economy: !economyInUse(), inbox: !economy().asked };
  const badges = {
    inbox: waiting > 0 && h("b.badge", waiting, h("span.unseen", " waiting")),
    table: myTurn && h("b.badge", "!", h("span.unseen", " your turn")),
    disputes: open > 0 && h("b.badge", open, h("span.unseen", " open")),
  };
  return [
    h(
      "header.top",
      art("mark"),
      h("h1", h("bdi", campaign.name)),
      h(
        "nav.places",
        { "aria-label": "Screens" },
        PLACES.filter(([place]) => place === screen || !unused[place]).map(([place, label, drawing]) =>
          h(
            "a",
            { href: `#${place}`, "aria-current": place === screen ? "page" : null },
            svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, svg("path", { d: drawing })),
            h("span", label, badges[place]),
          ),
        ),
      ),
      accountButton(),
    ),
    h(
      "main",
      { tabindex: -1, "data-key": screen },
      alarm(),
      troubleBanner(),
      standInNotice(),
      signInNotices(),
      archiveBanner(),
      screen !== "table" && myTables(),
      content,
    ),
  ];
}

function troubleBanner() {
  const { trouble } = store;
  const words = trouble?.status ? trouble.message : "No connection to the ledger. This screen may be behind.";
  return trouble && h("p.banner", { role: "alert", "data-key": "trouble" }, words, " Trying again…");
}
