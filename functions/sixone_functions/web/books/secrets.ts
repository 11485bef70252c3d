// A GM hides an account and reveals it, and a form says who will see a payment.

import type { FundView } from "@api";
import { h } from "../core/dom.js";
import { isGm, store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { button } from "../ui/parts.js";
import { accountName, isHidden, WORLD } from "./accounts.ts";

export const hidingButton = (id: string) =>
  isGm() && (isHidden(id) ? button("Reveal…", () => openRevealing(id)) : button("Hide…", () => openHiding(id)));

function openHiding(account: string) {
  const what = store.players.has(account) ? "this purse and sheet" : "this fund";
  return openAction("hide_account", {
    title: ["Hide ", h("bdi", accountName(account)), "?"],
    intro: [
      h("p", `From now on, only you and whoever ${store.players.has(account) ? "plays" : "keeps"} it can see ${what}.`),
      h("p.doubt", "What is public already stays public. Anyone can still work out what the purse holds today."),
    ],
    fixed: { account },
  });
}

const openRevealing = (account: string) =>
  openAction("reveal_account", {
    title: ["Reveal ", h("bdi", accountName(account)), "?"],
    intro: h(
      "p",
      "Everyone will see this account, and each of its payments with what it was for. ",
      "Dealings with another hidden account stay secret until that one is revealed too. This cannot be undone.",
    ),
    fixed: { account },
  });

export const openEntryRevealing = (seq: number, told: unknown) =>
  openAction("reveal_entry", {
    title: `Reveal entry ${seq}?`,
    intro: [h("p", "Everyone will see the whole of this entry. That cannot be undone."), told],
    fixed: { seq },
  });

type Dealing = { sides: string[]; asDebt: boolean; secret: boolean };

export function whoWillSee({ sides, asDebt, secret }: Dealing, funds: FundView[]): string {
  const hidden = sides.filter((id) => isHidden(id, funds));
  if (!hidden.length)
    return secret
      ? "Only the two sides and the GM can read what it is for. Everyone sees who paid whom, and how much."
      : "Everyone can see this, and what it is for.";
  const others = sides.filter((id) => id !== WORLD && !hidden.includes(id));
  if (!others.length) return "Only the GM, and whoever holds the hidden account, can see this.";
  const seen = asDebt
    ? "Everyone sees the debt, and the name of a hidden character. A fund that they never knew of is “someone unknown”."
    : "Everyone else sees the coin come or go, as if the other side were the world.";
  return `Only the two sides and the GM can read what it is for. ${seen}`;
}
