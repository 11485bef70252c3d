// Between games, a player's first screen is their purse, what is waiting for them, and the shops.

import type { LogEntry } from "@api";
import { WORLD } from "../books/accounts.ts";
import { debtRows } from "../books/debts.ts";
import { openPayment } from "../books/pay.ts";
import { ownCard } from "../books/purses.ts";
import { latest, onceRead } from "../core/call.ts";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { isMine, store } from "../core/store.js";
import { button, panel, quiet } from "../ui/parts.js";
import { economy, economyInUse, mayAsk, ownCharacters } from "./in_use.ts";
import { waitingPanels } from "./inbox.ts";
import { shopsPanel } from "./shops.ts";

const RESULT_STAYS_MS = 60 * 60_000;

/** A game's result stays up for an hour, while the table talks it over. */
export function isBetweenGames(watched?: string) {
  if (store.overview.games.length || !ownCharacters().length) return false;
  const last = (store.entries as LogEntry[])
    .filter(({ events }) => events.some((event) => "game" in event && event.game === watched))
    .at(-1);
  return !watched || !last || Date.now() - Date.parse(last.time) > RESULT_STAYS_MS;
}

/** `calm` is the empty table, which stands where a campaign has no shops. */
export function home(calm: unknown, watched?: string) {
  const { offers, day, date } = economy();
  const own = ownCharacters().find(({ id }) => !isDead(id));
  const ask = mayAsk() && economyInUse() && button("Ask for coin…", () => openPayment({ from: WORLD, to: own?.id }));
  return [
    onceRead(latest("list_balances", {}, "balances"), ({ balances }) => {
      const owing = balances.some(({ player, owes }) => isMine(player) && owes > 0);
      return [ownCard(balances, ask), waitingPanels(), owing && debtsDue()];
    }),
    offers > 0 ? shopsPanel() : calm,
    day > 0 &&
      quiet(h("a", { href: "#economy/calendar" }, `It is day ${day.toLocaleString("en-US")}`, date && ` (${date})`)),
    watched && quiet(h("a", { href: `#table/${watched}` }, "See the last game")),
  ];
}

function debtsDue() {
  const debts = latest("list_debts", {}, "debts").value?.debts.filter(({ debtor, due }) => due && isMine(debtor)) ?? [];
  return debts.length > 0 && panel("To repay", null, debtRows(debts));
}
