// A game's own moves each name some of its players, so one form serves them all.

import type { GameView, Move } from "@api";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { operationAt } from "../core/routes.ts";
import { openForm } from "../ui/dialog.js";
import { checksField, playerOptions } from "../ui/fields.js";
import { primary, row } from "../ui/parts.js";
import { asSeen } from "./moves.ts";

export function ownMoves(game: GameView) {
  const { moves } = game.actions;
  return moves.length > 0 && row(moves.map((move) => primary(`${move.label}…`, () => openMove(game, move))));
}

function openMove(game: GameView, move: Move) {
  const operation = operationAt(`/games/{game}/${move.route}`) as "name_winners";
  openForm(move.label, {
    fields: checksField("players", move.question, playerOptions(move.among)),
    submit: move.label,
    run: (data: FormData) => {
      if (!data.has("players")) throw new Problem("Tick at least one player.");
      return call(operation, { ...asSeen(game), [move.field]: data.getAll("players") });
    },
  });
}
