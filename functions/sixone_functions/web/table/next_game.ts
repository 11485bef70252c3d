// What a new game takes from the one before it.

import type { GameView, HouseRules } from "@api";
import { call } from "../core/call.ts";
import { store } from "../core/store.js";

/**
 * A game keeps the rules that were set for the last one alone, and follows the campaign in the rest, so a change to
 * either lasts. What it proves is always the campaign's choice. A new table takes only who enters real dice.
 */
export async function nextRules(last?: GameView): Promise<HouseRules> {
  const before = last?.id ?? (await call("list_games", { limit: 1 })).games[0]?.id;
  const opening = before ? (await call("read_log", { game: before, limit: 1 })).entries[0] : undefined;
  const own: Partial<HouseRules> = opening?.command.house_rules ?? {};
  const campaign: HouseRules = store.overview.campaign.house_rules;
  return {
    ...campaign,
    ...(last && own),
    players_enter_dice: own.players_enter_dice ?? campaign.players_enter_dice,
    fair_dice: campaign.fair_dice,
    unseal_at_end: campaign.unseal_at_end,
  };
}

export const unlikeTheCampaign = (rules: HouseRules) =>
  Object.fromEntries(
    Object.entries(rules).filter(([rule, value]) => value !== store.overview.campaign.house_rules[rule]),
  );
