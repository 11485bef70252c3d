// In a pot, whoever is still in can call, bet or fold. The table keeps its own turns.

import type { GameView, SeatView } from "@api";
import { call } from "../core/call.ts";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { purseAtTable } from "../core/standing.ts";
import { nameOf, purseOf } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { button, items, minor, primary, quiet, who } from "../ui/parts.js";
import { asSeen } from "./moves.ts";
import "./betting.css";

export function betting(game: GameView) {
  const seats = game.seats.filter(({ player }) => game.actions.bet.includes(player));
  return seats.length > 0 && h("div.betting", items(seats.map((seat) => choicesOf(game, seat))));
}

/** A bet names what the seat had put in, so one that a player and the GM both enter counts once. */
const betFrom = (game: GameView, { player, put_in }: SeatView) => ({ ...asSeen(game), player, put_in });

function choicesOf(game: GameView, seat: SeatView) {
  const { player, note } = seat;
  const [toCall, purse]: [number, number] = [seat.to_call ?? 0, purseOf(player)];
  const amount = Math.min(toCall, purse);
  const calling = `${amount === purse ? "All in for" : "Call"} ${coin(amount)}`;
  const raising = toCall ? "Raise" : "Bet";
  const named = (verb: string) => ({ "aria-label": `${verb}: ${nameOf(player)}` });
  return [
    [who(player), h("small", note)],
    amount > 0 && primary(calling, () => call("bet", { ...betFrom(game, seat), amount }), named(calling)),
    purse > toCall && button(`${raising}…`, () => openBet(game, seat, raising), named(raising)),
    minor("Fold…", () => openFold(game, seat), named("Fold")),
  ];
}

const openBet = (game: GameView, seat: SeatView, verb: string) =>
  openAction("bet", {
    title: [`${verb}: `, who(seat.player)],
    intro: h(
      "p",
      who(seat.player),
      ` holds ${purseAtTable(seat.player)}`,
      seat.to_call ? `, and it costs ${coin(seat.to_call)} to call.` : ".",
    ),
    fixed: betFrom(game, seat),
    fields: { amount: { label: "Amount to add", about: seat.to_call ? "The call and the raise together." : "" } },
    submit: verb,
    send: (bet) => call("bet", bet),
  });

const openFold = (game: GameView, { player, put_in }: SeatView) =>
  openAction("fold", {
    title: ["Fold: ", who(player)],
    intro: quiet(`The ${coin(put_in)} that they put in stays in the pot. They are dealt in to the next hand.`),
    fixed: { ...asSeen(game), player },
    danger: true,
    send: (fold) => call("fold", fold),
  });
