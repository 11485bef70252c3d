// Making an accusation, and ruling on one.

import { offerEstate } from "../books/estate.ts";
import { withPreview } from "../books/previews.ts";
import { write } from "../core/act.js";
import { Problem, ask } from "../core/api.js";
import { readAmount } from "../core/coin.js";
import { describedName, isDead } from "../core/standing.ts";
import { actsFor, cast, nameOf } from "../core/store.js";
import { rollsOf } from "../table/corrections.js";
import { openForm } from "../ui/dialog.js";
import {
  amountField,
  checkField,
  noteField,
  numberIn,
  pickField,
  playerOptions,
  radioField,
  selectField,
  sideBySide,
  textIn,
  when,
} from "../ui/fields.js";
import { who } from "../ui/parts.js";

export const livingAccusers = () =>
  cast()
    .map((player) => player.id)
    .filter((player) => actsFor(player) && !isDead(player));

export async function openAccusation(game) {
  const rolls = await rollsOf(game.id);
  const accusers = livingAccusers();
  const suspects = game.seats
    .map((seat) => seat.player)
    .filter((player) => accusers.length > 1 || player !== accusers[0]);
  const ownRolls = (suspect) => rolls.filter((roll) => roll.player === suspect).map((roll) => roll.option);
  openForm("Accuse a player", {
    fields: [
      sideBySide(
        pickField("accuser", "Accuser", playerOptions(accusers), accusers.length === 1 ? accusers[0] : undefined),
        pickField("accused", "Accused", playerOptions(suspects)),
      ),
      rolls.length > 0 && suspects.map((suspect) =>
        when("accused", suspect, selectField("roll", "Over", [["", "The whole game"], ...ownRolls(suspect)])),
      ),
      noteField("reason", "What did they see?"),
    ],
    submit: "Accuse",
    danger: true,
    run: async (data) => {
      const [accuser, accused] = [data.get("accuser"), data.get("accused")];
      if (accuser === accused) throw new Problem("Nobody can accuse themself.");
      const { dispute } = await write("/disputes", {
        game: game.id,
        accuser,
        accused,
        roll: numberIn(data, "roll"),
        reason: textIn(data, "reason"),
      });
      location.hash = `#disputes/${dispute.id}`;
    },
  });
}

export function openRuling({ id, accuser, accused, game }, phase) {
  const living = [accuser, accused].filter((player) => !isDead(player));
  const outcomes = [
    ["upheld", "Upheld", `${nameOf(accused)} cheated.`],
    ["dismissed", "Dismissed", `${nameOf(accuser)} has no case.`],
    ...(living.length ? [["duel", "A duel", "They settle it with steel or shot."]] : []),
  ];
  // Each ruling has its own fine, so that a sum typed for one party never falls on the other.
  const fine = (payer, payee) =>
    sideBySide(
      amountField("fine", `Fine on ${payer}, if any`, { required: false }),
      selectField("payee", "Paid to", [
        ["", payee],
        ["world", "The world"],
      ]),
    );
  const bodyOf = async (data) => ({
    outcome: data.get("outcome"),
    winner: textIn(data, "winner"),
    loser_died: data.has("loser_died"),
    fine: textIn(data, "fine") && { amount: await readAmount(data.get("fine")), payee: textIn(data, "payee") },
    void: data.has("void"),
    note: textIn(data, "note"),
  });
  const fields = [
    radioField("outcome", "Ruling", outcomes, null),
    when("outcome", "upheld", fine(nameOf(accused), describedName(accuser))),
    when("outcome", "dismissed", fine(`${nameOf(accuser)}, the accuser`, describedName(accused))),
    when(
      "outcome",
      "duel",
      pickField("winner", "Who won", playerOptions(living)),
      checkField("loser_died", "The loser died"),
      fine("the loser", "The winner"),
    ),
    phase !== "void" &&
      checkField("void", `Void game ${game}`, false, "Every net worth goes back to what it would be without it."),
    noteField("note", "Note"),
  ];
  openForm([`Rule on dispute ${id}: `, who(accuser), " against ", who(accused)], {
    fields: withPreview(fields, [], async (data) =>
      data.has("outcome") && data.get("winner") !== "" ? ask(`/disputes/${id}/ruling/preview`, await bodyOf(data)) : null,
    ),
    submit: "Rule",
    run: async (data) => {
      await write(`/disputes/${id}/ruling`, await bodyOf(data));
      if (data.has("loser_died")) await offerEstate(data.get("winner") === accuser ? accused : accuser);
    },
  });
}
