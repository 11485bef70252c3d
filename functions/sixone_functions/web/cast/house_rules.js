// House rules, for the campaign or for one game.

import { write } from "../core/act.js";
import { isGm, store } from "../core/store.js";
import { FAIR_DICE } from "../table/fair_dice.ts";
import { openForm } from "../ui/dialog.js";
import { checkField, numberField, numberIn, selectField } from "../ui/fields.js";
import { button, lines, panel, quiet } from "../ui/parts.js";

const FIRST_OUT = { game: "the whole game", last_deal: "the last deal" };

export const houseRuleFields = (rules) => [
  checkField(
    "sacrifice",
    "The winner makes the sacrifice",
    rules.sacrifice,
    "With two players it refunds the loser, so turn it off for a duel of dice.",
  ),
  checkField("players_enter_dice", "Players may enter their own real dice", rules.players_enter_dice),
  checkField("fair_dice", "Fair dice", rules.fair_dice, FAIR_DICE),
  checkField(
    "unseal_at_end",
    "Unseal each game as it ends",
    rules.unseal_at_end,
    "Anyone can then check its dice. Every cheat comes out, and the last move cannot be undone.",
  ),
  selectField("first_out", "The sacrifice goes to the first out of", Object.entries(FIRST_OUT), rules.first_out),
  numberField("loaded_chance", "How often a loaded die obeys, in percent", 0, 100, {
    value: rules.loaded_chance,
  }),
];

export const houseRulesIn = (data) => ({
  sacrifice: data.has("sacrifice"),
  players_enter_dice: data.has("players_enter_dice"),
  fair_dice: data.has("fair_dice"),
  unseal_at_end: data.has("unseal_at_end"),
  first_out: data.get("first_out"),
  loaded_chance: numberIn(data, "loaded_chance"),
});

export function houseRulesPanel() {
  const rules = store.overview.campaign.house_rules;
  const change = () =>
    openForm("House rules", {
      fields: houseRuleFields(rules),
      submit: "Save",
      run: (data) => write("/house-rules", houseRulesIn(data)),
    });
  return panel(
    "House rules",
    isGm() && button("Change…", change),
    lines([
      rules.sacrifice
        ? `The winner gives one buy-in to the first player out of ${FIRST_OUT[rules.first_out]}.`
        : "The winner keeps the whole pool.",
      `Loaded dice obey ${rules.loaded_chance}% of throws.`,
      rules.players_enter_dice ? "Players may enter their own real dice." : "Only a GM enters real dice.",
      rules.fair_dice ? `Fair dice are on. ${FAIR_DICE}` : "Fair dice are off.",
      rules.unseal_at_end ? "Each game is unsealed as it ends." : "A game stays sealed until the GM unseals it.",
    ]),
    quiet("A game keeps the rules that it was opened with."),
  );
}
