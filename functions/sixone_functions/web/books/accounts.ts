// An account is a character, a fund or the world. Every form picks one, and every list names one, in the same way.

import type { CampaignView, FundView, PlayerView } from "@api";
import { callAll, latest } from "../core/call.ts";
import { h } from "../core/dom.js";
import { describedName, isDead, nameKey, optionsFor } from "../core/standing.ts";
import { actsFor, cast, isGm, store } from "../core/store.js";
import { field } from "../ui/fields.js";
import { listed } from "../ui/parts.js";

export const WORLD = "world";
export const THE_PARTY = "the party";

export type Choice = [id: string, label: string];
export type Choices = [heading: string, choices: Choice[]][];

export const campaign = (): CampaignView => store.overview.campaign;
export const characters = (): PlayerView[] => cast();
export const inParty = (player: PlayerView) => player.status === "active" && !player.npc;

/** A screen draws the funds that it has so far, and a form waits for them. */
export const knownFunds = (): FundView[] => latest("list_funds", {}, "funds").value?.funds ?? [];
export const readFunds = async (): Promise<FundView[]> => (await callAll("list_funds", {}, "funds")).funds;

export function maySpend(id: string, funds = knownFunds()): boolean {
  if (campaign().archived) return false;
  return store.players.has(id) ? actsFor(id) : (funds.find((fund) => fund.id === id)?.may_spend ?? isGm());
}

export const isHidden = (id: string, funds = knownFunds()): boolean =>
  Boolean((store.players.get(id) ?? funds.find((fund) => fund.id === id))?.hidden);

/** A debt with a hidden fund goes by such an id. */
const isAlias = (id: string) => /^unseen_\d+$/.test(id) && !store.players.has(id);

export const HIDDEN_FROM_YOU = "The GM keeps this purse and sheet hidden.";

export function accountName(id: string, funds = knownFunds()): string {
  const fund = funds.find((known) => known.id === id);
  if (!fund) return id === WORLD ? "The world" : isAlias(id) ? "Someone unknown" : describedName(id);
  const twin = (other: FundView | PlayerView) => other !== fund && nameKey(other.name) === nameKey(fund.name);
  const notes = [...([...funds, ...characters()].some(twin) ? [id, "fund"] : []), ...(fund.hidden ? ["hidden"] : [])];
  return notes.length ? `${fund.name} (${notes.join(", ")})` : fund.name;
}

export const accountLabel = (id: string, funds?: FundView[]) =>
  store.players.has(id) ? listed(id) : h("bdi.name", accountName(id, funds));

export const accountLink = (id: string) => `#books/account/${id}`;

/** It groups the accounts that pass `wanted`. */
export function accountChoices(funds: FundView[], wanted: (id: string) => boolean = () => true): Choices {
  const among = (test: (player: PlayerView) => boolean) =>
    optionsFor(characters().flatMap((player) => (test(player) ? [player.id] : [])));
  const groups: Choices = [
    ["Characters", among(inParty)],
    ["Funds", funds.map(({ id }) => [id, accountName(id, funds)])],
    ["Everybody else", [[WORLD, "The world (loot, shops)"], ...among((player) => !inParty(player))]],
  ];
  return groups.map(([heading, choices]) => [heading, choices.filter(([id]) => wanted(id))]);
}

export const idsIn = (groups: Choices) => groups.flatMap(([, choices]) => choices.map(([id]) => id));

/** The dead can be chosen, but are never chosen already. Without a default, the form insists on a choice. */
export function accountField(name: string, label: string, groups: Choices, chosen?: string) {
  const usual = idsIn(groups).find((id) => id === chosen && !isDead(id));
  const option = ([id, text]: Choice) => h("option", { value: id, selected: id === usual }, text);
  return field(
    label,
    h(
      "select",
      { name, required: true },
      !usual && h("option", { value: "" }, "Choose…"),
      groups.map(([heading, choices]) => choices.length > 0 && h("optgroup", { label: heading }, choices.map(option))),
    ),
  );
}
