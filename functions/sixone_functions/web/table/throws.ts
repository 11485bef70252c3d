// Real dice are entered a face at a time. A throw belongs to the player and the stage that it was started for.

import type { GameView } from "@api";
import { nameOf } from "../core/store.js";
import { notify } from "../ui/notice.js";

type Throw = { stage: string; player: string; faces: number[] };

const started = new Map<string, Throw>(); // by game

export const throwIn = (game: GameView) => started.get(game.id);
export const endThrow = (game: GameView) => started.delete(game.id);

export function enterFace(game: GameView, player: string, die: number, face: number) {
  const thrown = throwIn(game) ?? { stage: game.stage, player, faces: [] };
  thrown.faces[die] = face;
  started.set(game.id, thrown);
  return thrown;
}

export const isWhole = (game: GameView, { player, faces }: Throw) =>
  game.seats.some((seat) => seat.player === player && seat.throws.every((_, die) => faces[die]));

export const isDue = (game: GameView, { stage, player }: Throw) =>
  stage === game.stage && game.actions.roll.includes(player);

export function whyDropped(game: GameView, { stage, player }: Throw) {
  const isIn = stage === game.stage && game.seats.some((seat) => seat.player === player && seat.rolled);
  return isIn
    ? `${nameOf(player)}'s throw is already in, so the one entered here is dropped.`
    : `The game has moved on, so the throw entered here for ${nameOf(player)} is dropped.`;
}

/** Once nobody is to roll, the dice leave the screen, and a throw that was left half entered goes with them. */
export function dropUnwantedThrow(game: GameView) {
  const thrown = throwIn(game);
  if (!thrown || game.waiting_for.length > 0 || isWhole(game, thrown)) return;
  endThrow(game);
  queueMicrotask(() => notify(whyDropped(game, thrown), "fault"));
}
