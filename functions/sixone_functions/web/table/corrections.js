// Undo, void and unseal. Each says what it will do before it does it.

import { write } from "../core/act.js";
import { get, getAll } from "../core/api.js";
import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { openDialog, openForm } from "../ui/dialog.js";
import { noteField, numberIn, pickField, textIn } from "../ui/fields.js";
import { lines, quiet } from "../ui/parts.js";
import { standingEvents, within } from "./log.js";
import { gameName } from "./signposts.ts";

const WHOLE_GAME = "all";

const afterwards = ({ balances, debts }) =>
  balances.length > 0 && [h("h3", "Afterwards"), lines([...balances, ...debts].map((line) => line.text))];

/** Cancels the latest move of `game`, or without one the campaign's latest entry. */
export async function openUndo(game) {
  const path = game ? `/games/${game.id}/undo` : "/undo";
  const preview = await get(path);
  const place = preview.games.map(gameName).join(" and ");
  openForm(`Undo entry ${preview.undoes}?`, {
    fields: [
      h("p", place ? ["In ", h("b", h("bdi", place)), "."] : "This belongs to no game."),
      h("h3", "This is cancelled"),
      lines(preview.cancels),
      h("p", h("b", preview.sent)),
      afterwards(preview),
      preview.warnings.map((text) => h("p.doubt", text)),
      noteField("reason", "Reason, if you like"),
    ],
    submit: "Undo",
    danger: true,
    run: (data) => write(path, { seq: preview.undoes, reason: textIn(data, "reason") }),
  });
}

export const openVoid = (game) =>
  openAction("void_game", {
    title: `Void game ${game.id}?`,
    intro: h(
      "p",
      "Everyone's net worth goes back to what it would be without this game. Loans stand, and the game stays in the log.",
    ),
    fixed: { game: game.id },
  });

/** The game's rolls that still stand, newest first. */
export async function rollsOf(game) {
  const { entries } = await getAll(`/log?game=${game}`, "entries");
  const opened = new Set(within(game, entries).flatMap((entry) => entry.opened).map((seal) => seal.roll));
  return standingEvents(entries)
    .filter(({ event }) => event.seal)
    .map(({ event, text }) => ({
      ...event,
      opened: opened.has(event.number),
      option: [event.number, `Roll ${event.number}: ${text}`],
    }))
    .reverse();
}

export async function openUnseal(game, roll) {
  const sealedRolls = (await rollsOf(game.id)).filter(({ opened }) => !opened);
  const sealed = sealedRolls.map(({ option }) => option);
  const options = [...(game.actions.unseal ? [[WHOLE_GAME, "The whole game, so that its dice can be checked"]] : []), ...sealed];
  if (!options.length) return openDialog("Unseal", h("p", "Every roll so far is unsealed."));
  openForm("Unseal", {
    fields: [
      pickField("roll", "What to make public", options, roll),
      quiet(
        "Everyone will see whether there was a cheat, and how it was judged. This cannot be undone, and once a whole game is unsealed, neither can its rolls.",
      ),
      sealedRolls.some(({ player }) => store.players.get(player)?.hidden) &&
        h("p.doubt", "If a hidden character cheated, everyone will also see their Sleight of Hand."),
    ],
    submit: "Unseal",
    danger: true,
    run: (data) =>
      write(`/games/${game.id}/unseal`, data.get("roll") === WHOLE_GAME ? {} : { roll: numberIn(data, "roll") }),
  });
}
