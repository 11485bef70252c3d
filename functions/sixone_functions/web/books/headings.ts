// A statement and a search head a movement of coin in the same way.

import type { StatementLine, Transaction } from "@api";
import { h } from "../core/dom.js";
import { describedName } from "../core/standing.ts";
import { store } from "../core/store.js";
import { tag } from "../ui/parts.js";

const TITLES: Record<string, string> = {
  opening_purse: "Opening purse",
  transfer: "Payment",
  loan: "Loan",
  repayment: "Repayment",
  debt_recorded: "Debt",
  debt_forgiven: "Debt forgiven",
  debt_passed: "Debt passed on",
  settlement: "Settling up",
  bet: "Bet",
  set_off: "Debt set off",
  buy_in: "Buy-in",
  payout: "Payout",
  donation: "Donation",
  fine: "Fine",
  refund: "Refund",
  reversal: "Reversal",
};

/** A void gives these back. Its game's loans and fines stand. */
const VOIDED = ["buy_in", "bet", "payout", "donation"];

type Movement = Pick<Transaction, "type" | "memo" | "date" | "game" | "game_void" | "reason" | "reversed_by"> &
  Partial<Pick<StatementLine, "undone" | "undoes">> &
  Partial<Pick<Transaction, "secret">>;

/** `display` is the ledger's name for the account, which does not mark NPCs and the dead. */
export const named = (id: string, display: string) => h("bdi", store.players.has(id) ? describedName(id) : display);

/** The memo comes first, since that is what people remember. */
export function heading(movement: Movement, accounts: unknown) {
  const { type, memo, date, game, game_void, reason, reversed_by, undone, undoes, secret } = movement;
  const kind = undoes ? `Undo of entry ${undoes}` : reason === "sacrifice" ? "Sacrifice" : (TITLES[type] ?? type);
  const fate = (reversed_by && "Reversed") || (undone && "Undone") || (game_void && VOIDED.includes(type) && "Void");
  return {
    title: [fate && [tag(fate, "bad"), " "], secret && [tag("Secret"), " "], h("bdi", memo || kind)],
    notes: [
      memo && type !== "transfer" && kind,
      accounts,
      date && h("bdi", date),
      game && `${game_void ? "void " : ""}game ${game}`,
    ],
    struck: Boolean(fate),
  };
}
