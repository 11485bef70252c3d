// Between games, a player's first screen is their purse, what is waiting for them, and the shops.

import type { Balance, LogEntry } from "@api";
import { accountLink, WORLD } from "../books/accounts.ts";
import { debtRows } from "../books/debts.ts";
import { openPayment } from "../books/pay.ts";
import { card } from "../books/purses.ts";
import { debtNotes } from "../books/rows.ts";
import { latestOn, onceRead } from "../core/call.ts";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { actsFor, isMine, purseOf, redraw, store } from "../core/store.js";
import { watch } from "../table/watching.ts";
import { button, listed, panel, primary, quiet, row } from "../ui/parts.js";
import { economy, economyInUse, mayAsk, ownCharacters } from "./in_use.ts";
import { waitingPanels } from "./inbox.ts";
import { shopsPanel } from "./shops.ts";

const RESULT_STAYS_MS = 60 * 60_000;
const MOST_PURSES = 3; // Books has the rest.

/** A game's result stays up for an hour, while the table talks it over. */
export function isBetweenGames(watched?: string) {
  if (store.overview.games.length || !ownCharacters().length) return false;
  const last = (store.entries as LogEntry[])
    .filter(({ events }) => events.some((event) => "game" in event && event.game === watched))
    .at(-1);
  return !watched || !last || Date.now() - Date.parse(last.time) > RESULT_STAYS_MS;
}

/** It leaves a result before its hour is up. */
export function wayHome() {
  const leave = () => {
    watch(null);
    location.hash = "#table";
    redraw();
  };
  return isBetweenGames() && row(button("Back to my purse", leave));
}

/** `calm` is the empty table, which stands where a campaign has no shops. */
export const home = (calm: unknown, watched?: string) =>
  // Each poll brings the purses, so the balances are wanted only for their debts.
  onceRead(latestOn("debts", "list_balances", {}, "balances"), ({ balances }) => {
    const { offers, day, date } = economy();
    const own = balances.filter(({ player }) => isMine(player));
    const living = own.filter(({ player }) => !isDead(player));
    const today = [`It is day ${day.toLocaleString("en-US")}`, date && ` (${date})`];
    return [
      (living.length ? living : own).slice(0, MOST_PURSES).map(purseCard),
      waitingPanels(),
      own.some(({ owes }) => owes > 0) && debtsDue(),
      offers > 0 ? shopsPanel() : h("div", calm),
      day > 0 && quiet(h("a", { href: "#economy/calendar" }, today)),
      watched && quiet(h("a", { href: `#table/${watched}` }, "See the last game")),
    ];
  });

function purseCard(balance: Balance) {
  const { player } = balance;
  const spends = actsFor(player) && !isDead(player);
  return card(
    h("a", { href: accountLink(player) }, listed(player)),
    coin(purseOf(player)),
    debtNotes(balance),
    spends && primary("Pay…", () => openPayment({ from: player })),
    spends && mayAsk() && economyInUse() && button("Ask for coin…", () => openPayment({ from: WORLD, to: player })),
  );
}

function debtsDue() {
  const all = latestOn("debts", "list_debts", {}, "debts").value?.debts ?? [];
  const debts = all.filter(({ debtor, due }) => due && isMine(debtor));
  return debts.length > 0 && panel("To repay", null, debtRows(debts));
}
