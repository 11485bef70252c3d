// A table says when the house rule `fair_dice` is off, and offers it to the GM.

import type { GameView } from "@api";
import { h } from "../core/dom.js";
import { isGm, store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { minor, quiet, row } from "../ui/parts.js";

export const FAIR_DICE = "A GM with a backup can foresee their own honest rolls, but cannot choose what they show.";

/** Without a game, only the GM is told, who can do something about it. */
export function fairDiceNote(game?: GameView) {
  const campaignHasIt = store.overview.campaign.house_rules.fair_dice;
  const isOff = game
    ? game.board.options.includes("fair_dice") && !game.house_rules.fair_dice
    : isGm() && !campaignHasIt;
  if (!isOff) return null;
  return h(
    "div.stack",
    { "data-key": "fair dice" },
    quiet(
      `Fair dice are off in this ${game ? "game" : "campaign"}, so whoever has the database or a backup can pick the ledger's dice.`,
      campaignHasIt && " They are on for later games.",
    ),
    isGm() && !campaignHasIt && row(minor("Turn on fair dice…", openOffer)),
  );
}

const openOffer = () =>
  openAction("change_house_rules", {
    title: "Turn on fair dice?",
    intro: [
      h("p", "With fair dice, only a player's own device adds chance to a roll. ", FAIR_DICE),
      quiet("It holds for games that are opened from now on. A bot's or a GM's own salt will go unused."),
    ],
    fixed: { fair_dice: true },
    fields: {},
    submit: "Turn them on",
  });
