// These fields say who pays whom, and how much. Either side can be many: the party, a group, or several accounts.

import type { FundView, GroupView } from "@api";
import { Problem } from "../core/api.js";
import { coin, readAmount } from "../core/coin.js";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { store } from "../core/store.js";
import { readGroups } from "../economy/groups.ts";
import { amountField, checkField, checksField, radioField, textField, textIn, when } from "../ui/fields.js";
import { count } from "../ui/parts.js";
import {
  accountChoices,
  accountField,
  type Choice,
  type Choices,
  characters,
  idsIn,
  inParty,
  readFunds,
  THE_PARTY,
  WORLD,
} from "./accounts.ts";

// No id holds a space or a colon, so none of these can be an account's.
const SEVERAL = "several accounts";
const IN_TURN = "in turn";
const GROUP = "group:";
const MAX_CATEGORY = 60;

export type Side = "from" | "to";
export type Accounts = { funds: FundView[]; groups: GroupView[] };

/** The fields start with these. A past payment's command has this shape too. */
export type Start = {
  from?: string | string[];
  to?: string | string[];
  amount?: number | string;
  each?: number;
  split?: number;
  sharing?: string;
  spare?: string;
  memo?: string;
  date?: string;
  category?: string;
  on_credit?: boolean;
  secret?: boolean;
};

export async function readAccounts(): Promise<Accounts> {
  const [funds, groups] = await Promise.all([readFunds(), readGroups()]);
  return { funds, groups };
}

export const categoryField = (value?: string) =>
  textField("category", "Category", { value, maxlength: MAX_CATEGORY, placeholder: "Such as Loot or Upkeep" });

export const secretField = (checked?: boolean) => checkField("secret", "Keep what it is for secret", checked);

export function sidesAndAmount(
  accounts: Accounts,
  start: Start,
  { labels = { from: "From", to: "To" }, payers = accountChoices(accounts.funds), mayBeMany = true } = {},
): HTMLElement {
  const side = (name: Side, choices: Choices) => {
    const chosen = [start[name] ?? []].flat();
    return mayBeMany
      ? sideFields(name, labels[name], choices, accounts.groups, chosen)
      : accountField(name, labels[name], choices, chosen.length > 1 ? undefined : chosen[0]);
  };
  const amount = start.split ?? start.each ?? start.amount;
  const sharing = sharingFields(accounts.funds, start);
  const whole: HTMLElement = h(
    "div.stack",
    side("from", payers),
    side("to", accountChoices(accounts.funds)),
    amountField("amount", "Amount", { value: typeof amount === "number" ? coin(amount) : amount }),
    mayBeMany && sharing,
  );
  const showWhatApplies = () => {
    const sides = whole.querySelectorAll<HTMLSelectElement>("select[name=from], select[name=to]");
    sharing.hidden = sharing.disabled = ![...sides].some(({ value }) => isMany(value));
  };
  whole.addEventListener("input", showWhatApplies);
  showWhatApplies();
  return whole;
}

function sideFields(side: Side, label: string, choices: Choices, groups: GroupView[], chosen: string[]) {
  const [ids, party] = [idsIn(choices), characters().filter(inParty)];
  const many: Choice[] = [];
  if (chosen.includes(THE_PARTY) || (party.length > 1 && party.every(({ id }) => ids.includes(id))))
    many.push([THE_PARTY, `The party (${count(party.length, "character")})`]);
  for (const { id, name, active } of groups)
    if (active.every((member) => ids.includes(member)))
      many.push([GROUP + id, `${name} (${count(active.length, "character")})`]);
  const several = [...many, ...choices.flatMap(([, each]) => each).filter(([id]) => id !== WORLD)];
  if (several.length > 1) many.push([SEVERAL, "Several…"]);
  return [
    accountField(side, label, [["Many at once", many], ...choices], chosen.length > 1 ? SEVERAL : chosen[0]),
    h(
      "fieldset.several",
      { "data-when": side, "data-is": SEVERAL },
      checksField(
        `${side}_each`,
        side === "from" ? "Who pays" : "Who is paid",
        several,
        chosen.length > 1 ? chosen.filter((id) => !isDead(id)) : [],
      ),
    ),
  ];
}

function sharingFields(funds: FundView[], start: Start): HTMLFieldSetElement {
  const keepers = accountChoices(funds, (id) => id === start.spare || (id !== WORLD && !store.players.has(id)));
  const ways = [
    ["split", "Split it"],
    ["each", "Each in full"],
  ];
  const spare: Choices = [["Shared", [[IN_TURN, "Take turns"]]], ...keepers];
  return h(
    "fieldset.sharing",
    radioField("sharing", "Among them", ways, start.sharing ?? (start.each ? "each" : "split")),
    idsIn(keepers).length > 0 &&
      when("sharing", "split", accountField("spare", "Spare coins", spare, start.spare ?? IN_TURN)),
  );
}

export const isMany = (value: unknown) => value === THE_PARTY || value === SEVERAL || String(value).startsWith(GROUP);

export const chosenOn = (data: FormData, side: Side) =>
  data
    .getAll(data.get(side) === SEVERAL ? `${side}_each` : side)
    .map(String)
    .filter(Boolean);

/** It gives the accounts that stand behind the party and the groups. */
export const membersOf = (chosen: string[], groups: GroupView[]) =>
  chosen.flatMap((each) => {
    if (each === THE_PARTY) return characters().flatMap((player) => (inParty(player) ? [player.id] : []));
    return groups.find(({ id }) => GROUP + id === each)?.active ?? [each];
  });

function sideIn(data: FormData, side: Side) {
  const ids = chosenOn(data, side);
  if (!ids.length) throw new Problem(side === "from" ? "Choose who pays." : "Choose who is paid.");
  return ids;
}

export async function paymentIn(data: FormData) {
  if (isMany(data.get("from")) && isMany(data.get("to")))
    throw new Problem("One pays many, or many pay one. Choose a single account on one side.");
  const sharing = data.get("sharing") === "split" ? "split" : "each";
  return {
    from: sideIn(data, "from"),
    to: sideIn(data, "to"),
    [sharing]: await readAmount(data.get("amount")),
    spare: sharing === "split" && data.get("spare") !== IN_TURN ? textIn(data, "spare") : undefined,
    category: textIn(data, "category"),
    secret: data.has("secret") || undefined,
  };
}
