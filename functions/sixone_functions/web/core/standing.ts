// Namesakes, NPCs, the hidden, the retired and the dead are told apart wherever characters are listed or chosen.

import { coin } from "./coin.js";
import { isMine, store } from "./store.js";

/** The mark on a dead character's option keeps it from being a form's default. */
type Option = [value: string, label: string] & { dead?: boolean };

const ORDER = ["active", "retired", "dead"];

export const isDead = (id: string): boolean => store.players.get(id)?.status === "dead";

/** Two spellings of one name have the same key. */
export const nameKey = (name: string) => name.normalize("NFC").toUpperCase().toLowerCase().trim().replace(/\s+/g, " ");

export function standingOf(id: string): string[] {
  const player = store.players.get(id);
  if (!player) return [];
  return [player.npc && "NPC", player.hidden && "hidden", player.status !== "active" && player.status].filter(Boolean);
}

/** The whole table may be looking at the GM's screen, so there a hidden purse shows only with Secrets switched on. */
export function purseAtTable(id: string): string {
  const { hidden, purse } = store.players.get(id) ?? {};
  return purse === null || (hidden && !isMine(id) && !store.secretsShown) ? "a hidden purse" : coin(purse ?? 0);
}

/** It gives such text as "Guard (guard-2, NPC, dead)". */
export function describedName(id: string): string {
  const player = store.players.get(id);
  const notes = [...(player?.namesake ? [id] : []), ...standingOf(id)];
  return `${player?.name ?? id}${notes.length ? ` (${notes.join(", ")})` : ""}`;
}

/** The active come first, and the dead last. */
export function optionsFor(ids: string[]): Option[] {
  const place = (id: string) => ORDER.indexOf(store.players.get(id)?.status);
  return [...ids]
    .sort((one, other) => place(one) - place(other))
    .map((id) => Object.assign([id, describedName(id)] as Option, { dead: isDead(id) }));
}
