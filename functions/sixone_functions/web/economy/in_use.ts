// Each poll says how much of the economy a campaign uses, so that one which uses none of it is shown none.

import type { Economy, PlayerView } from "@api";
import { campaign, characters } from "../books/accounts.ts";
import { hasGmKey, isMine, store } from "../core/store.js";

export const economy = (): Economy => store.overview.economy;

export function economyInUse() {
  const { offers, schedules, groups, day } = economy();
  return offers + schedules + groups + day > 0;
}

export const ownCharacters = (): PlayerView[] => characters().filter(({ id }) => isMine(id));

/** A GM has nobody to ask, and nothing is done at the request of the dead. */
export const mayAsk = () =>
  !hasGmKey() && !campaign().archived && ownCharacters().some(({ status }) => status !== "dead");
