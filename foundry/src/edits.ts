// Who has been changing the coin on each sheet, and whether they have finished.

import type { Pouch } from "./coins.ts";
import { pouches } from "./sheet.ts";
import { MODULE } from "./stored.ts";

// Changing a gold piece into silver takes two edits, which must not count as a loss and then a gain.
const QUIET_ROUNDS = 4;

type Watched = { coins: string; quiet: number; onlyGms: boolean; inStep?: Pouch[] };
const watched = new Map<string | null, Watched>();

const coinsOf = (actor: Actor.Implementation) => JSON.stringify([pouches(actor), actor.getFlag(MODULE, "mark")]);

/** An edit that was made before this browser was watching could be anybody's. */
export function editsOf(actor: Actor.Implementation): Watched {
  const edits = watched.get(actor.id) ?? { coins: coinsOf(actor), quiet: 0, onlyGms: false };
  watched.set(actor.id, edits);
  return edits;
}

export function noteEdit(actor: Actor.Implementation | null, userId: string): void {
  if (!actor || actor.isToken || actor.pack || !watched.has(actor.id)) return;
  const [edits, coins] = [editsOf(actor), coinsOf(actor)];
  if (coins !== edits.coins) {
    Object.assign(edits, { coins, quiet: 0, onlyGms: edits.onlyGms && Boolean(game.users.get(userId)?.isGM) });
  }
}

export function noteInStep(actor: Actor.Implementation): void {
  Object.assign(editsOf(actor), { onlyGms: true, inStep: pouches(actor) });
}

/** Call it once in each round. */
export function hasSettled(actor: Actor.Implementation): boolean {
  return ++editsOf(actor).quiet >= QUIET_ROUNDS;
}
