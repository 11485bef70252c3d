// A move names the stage that was on the screen when it was made, so the ledger refuses one that arrives too late.

import type { GameView } from "@api";

export const asSeen = (game: GameView) => ({ game: game.id, stage: game.stage });
