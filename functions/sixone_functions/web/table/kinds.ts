// The ledger describes each kind of game, so the page knows none of them by name.

import type { GameInfo } from "@api";
import { store } from "../core/store.js";

export const kinds = (): GameInfo[] => store.overview.kinds;
export const infoOf = (kind: string) => kinds().find((info) => info.kind === kind);
export const capital = (words: string) => words.charAt(0).toUpperCase() + words.slice(1);

/** Gives the kinds that use an option of `/games`. An option that no kind claims belongs to them all. */
export function kindsUsing(option: string): string[] {
  const claimants = kinds().filter((info) => info.options?.includes(option));
  return (claimants.length ? claimants : kinds()).map((info) => info.kind);
}
