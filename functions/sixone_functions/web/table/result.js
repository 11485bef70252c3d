// How a game ended: who paid whom, and the arithmetic.

import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { fetched, isGm } from "../core/store.js";
import { sealedNote } from "../proof/page/sealed_games.ts";
import { lines, once, primary, row, who } from "../ui/parts.js";
import { standingEvents, within } from "./log.js";
import { openNewGame } from "./new_game.js";

export function result(game) {
  return h(
    "div.stack",
    once(fetched(`/log?game=${game.id}`, "entries"), ({ entries }) => outcome(game, standingEvents(within(game.id, entries)))),
    sealedNote(game),
    isGm() && row(primary("Open the next game", () => openNewGame(game))),
  );
}

function outcome(game, told) {
  const ofType = (...types) => told.filter(({ event }) => types.includes(event.type));
  if (game.phase === "void") return lines(ofType("game_voided", "refund").map(({ text }) => text));
  if (game.phase === "abandoned") return h("p", `Nobody paid again. The pool was left for the next game of ${game.board.title} here.`);
  const payouts = ofType("payout", "donation");
  if (!payouts.length) return h("p", "No coin changes hands.");
  return payouts.every(({ event }) => event.reckoning)
    ? h(
        "ul.pairings",
        payouts.map(({ event }) => pairing(event)),
      )
    : lines(payouts.map(({ text }) => text));
}

function pairing({ source, target, amount, debt, reason, reckoning: { high, low, rate } }) {
  const [due, whole] = [amount + debt, (high - low) * rate];
  const notes = [
    reason === "penalty" && "The penalty for being caught",
    debt > 0 && `${coin(amount)} paid, ${coin(debt)} owed`,
  ];
  return h(
    "li",
    h("p", who(source), " pays ", who(target), " ", h("b", coin(due))),
    h("p.sum", `(${high} − ${low}) × ${coin(rate)} = ${coin(whole)}`, due < whole && ", shared"),
    notes.some(Boolean) && h("small", notes.filter(Boolean).join(". ")),
  );
}
