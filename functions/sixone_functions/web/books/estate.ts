// What the dead and the retired leave goes to an heir in one entry.

import type { Balance } from "@api";
import { callAll, latest } from "../core/call.ts";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { isGm, nameOf, store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { button, quiet } from "../ui/parts.js";
import { accountChoices, idsIn, readFunds } from "./accounts.ts";

const hasLeft = (id: string) => ["dead", "retired"].includes(store.players.get(id)?.status);

const estateOf = (id: string, balances: Balance[]) =>
  balances.find(({ player, purse, owes, owed }) => player === id && hasLeft(id) && (purse || owes || owed));

/** It offers the step wherever a character who has left still has something on the books. */
export const estateButton = (id: string) =>
  isGm() &&
  hasLeft(id) &&
  estateOf(id, latest("list_balances", {}, "balances").value?.balances ?? []) !== undefined &&
  button("Estate…", () => openEstate(id));

/** The death is already in the log, so a failure to look up the estate must not read as a failure to record it. */
export const offerEstate = (id: string) =>
  isDead(id) && openEstate(id).catch((problem) => problem.passing || Promise.reject(problem));

export async function openEstate(id: string) {
  const { balances } = await callAll("list_balances", {}, "balances");
  const estate = estateOf(id, balances);
  if (!estate) return;
  const { display, owes, owed } = estate;
  const heirs = idsIn(accountChoices(await readFunds(), (heir) => heir !== id && !isDead(heir)));
  return openAction("hand_over_estate", {
    title: ["The estate of ", h("bdi", nameOf(id))],
    intro: [
      h(
        "p",
        h("bdi", nameOf(id)),
        ` leaves ${display.purse}`,
        owed > 0 && `, is owed ${display.owed}`,
        owes > 0 && `, and owes ${display.owes}`,
        ".",
      ),
      quiet("The heir takes the purse, the claims and the debts. You can also do this later, from their sheet."),
    ],
    fixed: { player: id },
    fields: { heir: { among: heirs } },
  });
}
