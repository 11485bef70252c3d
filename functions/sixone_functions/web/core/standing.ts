// Namesakes, NPCs, the retired and the dead are told apart wherever characters are listed or chosen.

import { store } from "./store.js";

/** The mark on a dead character's option keeps it from being a form's default. */
type Option = [value: string, label: string] & { dead?: boolean };

const ORDER = ["active", "retired", "dead"];

export const isDead = (id: string): boolean => store.players.get(id)?.status === "dead";

/** Two spellings of one name have the same key. */
export const nameKey = (name: string) => name.normalize("NFC").toUpperCase().toLowerCase().trim().replace(/\s+/g, " ");

export function standingOf(id: string): string[] {
  const player = store.players.get(id);
  return player ? [player.npc && "NPC", player.status !== "active" && player.status].filter(Boolean) : [];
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
