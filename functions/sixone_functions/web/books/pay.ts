// One form moves all coin: a payment to or from one or many, a loan, or a debt that moves none yet.

import type { FundView } from "@api";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { coin, readAmount } from "../core/coin.js";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { isGm, store } from "../core/store.js";
import { openForm } from "../ui/dialog.js";
import { amountField, checkField, checksField, noteField, radioField, textField, textIn } from "../ui/fields.js";
import { count, minor, more } from "../ui/parts.js";
import {
  accountChoices,
  accountField,
  type Choice,
  type Choices,
  characters,
  idsIn,
  inParty,
  maySpend,
  readFunds,
  THE_PARTY,
  WORLD,
} from "./accounts.ts";
import { record, withPreview } from "./previews.ts";

// No id holds a space, so neither of these can be an account's.
const SEVERAL = "several accounts";
const IN_TURN = "in turn";

const KINDS = {
  payment: { name: "Payment", verb: "Pay", from: "From", to: "To" },
  loan: { name: "Loan", verb: "Lend", from: "Lender", to: "Borrower" },
  debt: { name: "Debt", verb: "Record the debt", from: "Owed by", to: "Owed to" },
};
type Kind = keyof typeof KINDS;
type Side = "from" | "to";

/** The form starts with these. A past payment's command has this shape too. */
export type Start = {
  kind?: Kind;
  from?: string | string[];
  to?: string | string[];
  amount?: number | string;
  each?: number;
  split?: number;
  sharing?: string;
  spare?: string;
  memo?: string;
  date?: string;
  on_credit?: boolean;
};

export const dateField = (value?: string) =>
  textField("date", "Date in the world", { value, placeholder: "Such as 3 Ches 1492" });

const notesIn = (data: FormData) => ({ memo: textIn(data, "memo"), date: textIn(data, "date") });

export const openPayment = async (start: Start = {}) => openWith(await readFunds(), start);
export const openLoan = () => openPayment({ kind: "loan" });

function openWith(funds: FundView[], start: Start) {
  const kind = start.kind ?? "payment";
  const { verb, ...labels } = KINDS[kind];
  const paying = kind === "payment";
  const [payers, payees] = [accountChoices(funds, (id) => maySpend(id, funds)), accountChoices(funds)];
  const living = (groups: Choices) => idsIn(groups).filter((id) => !isDead(id));
  const from = [start.from ?? (paying && isGm() ? WORLD : living(payers).slice(0, 1))].flat();
  const others = living(payees).filter((id) => !from.includes(id));
  const to = [start.to ?? others.slice(0, 1)].flat();
  const amount = start.split ?? start.each ?? start.amount;
  const sharing = sharingFields(funds, start);
  const fields = [
    sideFields("from", labels.from, payers, from, paying),
    sideFields("to", labels.to, payees, to, paying),
    amountField("amount", "Amount", { value: typeof amount === "number" ? coin(amount) : amount }),
    paying && sharing,
    noteField("memo", "What for", { value: start.memo }),
    paying
      ? more(
          "Date and credit",
          h(
            "div.stack",
            dateField(start.date),
            checkField("on_credit", "On credit", start.on_credit, "What a purse cannot cover becomes a debt."),
          ),
        )
      : dateField(start.date),
  ];
  const body: HTMLElement = withPreview(fields, funds, async (data) =>
    (isMany(data) || data.has("on_credit")) && textIn(data, "amount")
      ? call("preview_action", { action: "pay_many", body: await paymentIn(data) })
      : null,
  );
  const current = () => new FormData(body.closest("form") ?? undefined);
  const showWhatApplies = () => {
    sharing.hidden = sharing.disabled = !isMany(current());
  };
  const switchTo = (other: Kind) => {
    if (other === kind) return;
    const data = current();
    const untouched = data.get("from") === from[0] && data.get("to") === to[0];
    const kept = (side: Side) => (untouched ? start[side] : data.getAll(side).map(String));
    // Only a payment has these, and they wait for the form to come back to it.
    const terms = paying
      ? { sharing: textIn(data, "sharing"), spare: textIn(data, "spare"), on_credit: data.has("on_credit") }
      : { sharing: start.sharing, spare: start.spare, on_credit: start.on_credit };
    openWith(funds, {
      kind: other,
      from: kept("from"),
      to: kept("to"),
      amount: textIn(data, "amount"),
      ...terms,
      ...notesIn(data),
    });
  };
  const kinds = Object.entries(KINDS).map(([other, { name }]) =>
    minor(name, () => switchTo(other as Kind), { "aria-pressed": other === kind }),
  );
  openForm(verb, {
    fields: [h("div.segments", { role: "group", "aria-label": "Kind of entry" }, kinds), body],
    submit: verb,
    run: (data: FormData) => send(kind, data),
  });
  body.addEventListener("input", showWhatApplies);
  showWhatApplies();
  if (start.each || start.split || start.on_credit) body.querySelector("details")?.setAttribute("open", "");
}

function sideFields(side: Side, label: string, groups: Choices, chosen: string[], mayBeMany: boolean) {
  const [ids, party] = [idsIn(groups), characters().filter(inParty)];
  const many: Choice[] = [];
  if (party.length > 1 && party.every(({ id }) => ids.includes(id)))
    many.push([THE_PARTY, `The party (${count(party.length, "character")})`]);
  const several = [...many, ...groups.flatMap(([, choices]) => choices).filter(([id]) => id !== WORLD)];
  if (several.length > 1) many.push([SEVERAL, "Several…"]);
  if (!mayBeMany) return accountField(side, label, groups, chosen[0]);
  return [
    accountField(side, label, [["Many at once", many], ...groups], chosen.length > 1 ? SEVERAL : chosen[0]),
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
  return h(
    "fieldset.sharing",
    radioField("sharing", "Among them", ways, start.sharing ?? (start.each ? "each" : "split")),
    idsIn(keepers).length > 0 &&
      h(
        "fieldset",
        { "data-when": "sharing", "data-is": "split" },
        accountField(
          "spare",
          "Spare coins",
          [["Shared", [[IN_TURN, "Take turns"]]], ...keepers],
          start.spare ?? IN_TURN,
        ),
      ),
  );
}

const isGroup = (value: unknown) => value === THE_PARTY || value === SEVERAL;
const isMany = (data: FormData) => isGroup(data.get("from")) || isGroup(data.get("to"));

function sideIn(data: FormData, side: Side) {
  const ids = data
    .getAll(data.get(side) === SEVERAL ? `${side}_each` : side)
    .map(String)
    .filter(Boolean);
  if (!ids.length) throw new Problem(side === "from" ? "Choose who pays." : "Choose who is paid.");
  return ids;
}

async function paymentIn(data: FormData) {
  if (isGroup(data.get("from")) && isGroup(data.get("to")))
    throw new Problem("One pays many, or many pay one. Choose a single account on one side.");
  const sharing = data.get("sharing") === "split" ? "split" : "each";
  return {
    from: sideIn(data, "from"),
    to: sideIn(data, "to"),
    [sharing]: await readAmount(data.get("amount")),
    spare: sharing === "split" && data.get("spare") !== IN_TURN ? textIn(data, "spare") : undefined,
    on_credit: data.has("on_credit"),
    ...notesIn(data),
  };
}

async function send(kind: Kind, data: FormData) {
  const [from, to] = [String(data.get("from")), String(data.get("to"))];
  if (from === to && !isGroup(from)) throw new Problem("Choose two different accounts.");
  if (kind === "payment") return record("pay_many", await paymentIn(data));
  const terms = { amount: await readAmount(data.get("amount")), ...notesIn(data) };
  return kind === "loan"
    ? record("lend", { lender: from, borrower: to, ...terms })
    : record("record_debt", { debtor: from, creditor: to, ...terms });
}
