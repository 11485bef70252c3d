// The books are shown a page at a time.

import { h } from "../core/dom.js";
import { auditPage } from "../proof/page/audit.ts";
import { tabs } from "../ui/parts.js";
import { debtsPage } from "./debts.ts";
import { gamesPage } from "./games.js";
import { accountPage, pursesPage } from "./purses.ts";
import { recapPage } from "./recap.ts";
import { standingsPage } from "./standings.ts";

// A page without a label has no tab, and is reached from Purses.
const PAGES = new Map<string, [draw: (subject?: string) => unknown, label?: string]>([
  ["purses", [pursesPage, "Purses"]],
  ["account", [accountPage]],
  ["standings", [standingsPage]],
  ["debts", [debtsPage, "Debts"]],
  ["games", [gamesPage, "Games"]],
  ["recap", [recapPage, "Recap"]],
  ["audit", [auditPage, "Audit"]],
]);

export function booksScreen(page = "", subject?: string) {
  const [draw, label] = PAGES.get(page) ?? [pursesPage];
  const links = [...PAGES].flatMap(([name, [, text]]) => (text ? [[`#books/${name}`, text]] : []));
  return h("div.narrow.books", tabs("Books", links, `#books/${label ? page : "purses"}`), draw(subject));
}
