// The economy has the shops, the calendar, the groups, and the report on where the money goes.

import { characters, maySpend, WORLD } from "../books/accounts.ts";
import { h } from "../core/dom.js";
import { isGm } from "../core/store.js";
import { minor, tabs } from "../ui/parts.js";
import { calendarPage } from "./calendar.ts";
import { flowsPage } from "./flows.ts";
import { groupsPage } from "./groups.ts";
import { openNewOffer } from "./offer_forms.ts";
import { openPriceImport } from "./price_list.ts";
import { shopsPanel } from "./shops.ts";

function shopsPage() {
  const mayOffer = maySpend(WORLD) || characters().some(({ id, status }) => status === "active" && maySpend(id));
  return shopsPanel(
    mayOffer && minor("Add an offer…", openNewOffer),
    isGm() && minor("Import prices…", openPriceImport),
  );
}

const PAGES = new Map<string, [draw: (subject?: string) => unknown, label: string]>([
  ["shops", [shopsPage, "Shops"]],
  ["calendar", [calendarPage, "Calendar"]],
  ["groups", [groupsPage, "Groups"]],
  ["flows", [flowsPage, "In and out"]],
]);

export function economyScreen(page = "", subject?: string) {
  const [draw] = PAGES.get(page) ?? [shopsPage];
  const links = [...PAGES].map(([name, [, label]]) => [`#economy/${name}`, label]);
  return h("div.narrow", tabs("Economy", links, `#economy/${PAGES.has(page) ? page : "shops"}`), draw(subject));
}
