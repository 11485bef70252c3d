// A game's own moves each name some of its players, or give each a share, so one form serves them all.

import type { GameView, Move } from "@api";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import { operationAt } from "../core/routes.ts";
import { nameOf } from "../core/store.js";
import { type Action, type Options, openAction } from "../forms/action.ts";
import { button, lines, primary, row } from "../ui/parts.js";
import { asSeen } from "./moves.ts";

export function ownMoves(game: GameView) {
  const buttonsOf = (move: Move) => [
    primary(`${move.label}…`, () => openMove(game, move, move.field, move.question)),
    move.shares && sharesButton(game, move, move.shares),
  ];
  return game.actions.moves.length > 0 && row(game.actions.moves.map(buttonsOf));
}

function openMove(game: GameView, move: Move, field: string, label: string, more: Options<object> = {}) {
  const action = operationAt(`/games/{game}/${move.route}`) as Action;
  return openAction(action, {
    fixed: asSeen(game),
    fields: { [field]: { label, among: move.among, required: true } },
    send: (body) => call(action, body),
    ...more,
  });
}

function sharesButton(game: GameView, move: Move, field: string) {
  const seats = game.seats.filter(({ player }) => move.among.includes(player));
  return button("Unequal shares…", () =>
    openMove(game, move, field, `What each wins of the ${game.display.pool}`, {
      title: "Share the pot",
      intro: h("div.outcome", lines(seats.map(({ player, note }) => `${nameOf(player)}: ${note}`))),
      submit: "Share the pot",
      preview: true,
    }),
  );
}
