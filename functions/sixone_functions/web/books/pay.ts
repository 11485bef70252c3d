// One form moves all coin: a payment to or from one or many, a loan, or a debt that moves none yet.
// Where somebody else must agree to it, the same form asks them.

import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { readAmount } from "../core/coin.js";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { isGm, store } from "../core/store.js";
import { mayAsk } from "../economy/in_use.ts";
import { ASK } from "../forms/action.ts";
import { openForm } from "../ui/dialog.js";
import { checkField, noteField, numberField, numberIn, sideBySide, textField, textIn } from "../ui/fields.js";
import { minor, more } from "../ui/parts.js";
import { accountChoices, accountName, type Choices, idsIn, isHidden, maySpend, WORLD } from "./accounts.ts";
import {
  type Accounts,
  categoryField,
  chosenOn,
  isMany,
  membersOf,
  type Start as PaymentStart,
  paymentIn,
  readAccounts,
  type Side,
  secretField,
  sidesAndAmount,
} from "./payment_fields.ts";
import { ask, record, withPreview } from "./previews.ts";
import { whoWillSee } from "./secrets.ts";

const KINDS = {
  payment: { name: "Payment", verb: "Pay", from: "From", to: "To" },
  loan: { name: "Loan", verb: "Lend", from: "Lender", to: "Borrower" },
  debt: { name: "Debt", verb: "Record the debt", from: "Owed by", to: "Owed to" },
};
type Kind = keyof typeof KINDS;

export type Start = PaymentStart & { kind?: Kind };

export const dateField = (value?: string) =>
  textField("date", "Date in the world", { value, placeholder: "Such as 3 Ches 1492" });

const notesIn = (data: FormData) => ({ memo: textIn(data, "memo"), date: textIn(data, "date") });

export const openPayment = async (start: Start = {}) => openWith(await readAccounts(), start);
export const openLoan = () => openPayment({ kind: "loan" });

function openWith(accounts: Accounts, start: Start) {
  const { funds } = accounts;
  const kind = start.kind ?? "payment";
  const { verb, ...labels } = KINDS[kind];
  const paying = kind === "payment";
  const own = accountChoices(funds, (id) => maySpend(id, funds));
  const toAsk = accountChoices(funds, (id) => mayAsk() && !maySpend(id, funds) && !isDead(id));
  const payers: Choices = [...own, ["Ask somebody else", toAsk.flatMap(([, choices]) => choices)]];
  const living = (groups: Choices) => idsIn(groups).filter((id) => !isDead(id));
  const from = [start.from ?? (paying && isGm() ? WORLD : living(own).slice(0, 1))].flat();
  const others = living(accountChoices(funds)).filter((id) => !from.includes(id));
  const to = [start.to ?? others.slice(0, 1)].flat();
  const agreeing = (data: FormData) => mustAgree(kind, data, accounts);
  const request: HTMLElement = h("p.doubt", { role: "status" });
  const audience: HTMLElement = h("small.quiet.audience", { "aria-live": "polite" });
  const secrecy: HTMLElement = secretField(start.secret);
  const fields = [
    request,
    sidesAndAmount(accounts, { ...start, from, to }, { labels, payers, mayBeMany: paying }),
    noteField("memo", "What for", { value: start.memo }),
    paying && secrecy,
    audience,
    otherFields(kind, start),
  ];
  const body: HTMLElement = withPreview(fields, funds, async (data) => {
    const worthSeeing = isMany(data.get("from")) || isMany(data.get("to")) || data.has("on_credit");
    return worthSeeing && textIn(data, "amount")
      ? call("preview_action", { action: "pay_many", body: await wholePaymentIn(data), if_accepted: true })
      : null;
  });
  const current = () => new FormData(body.closest("form") ?? undefined);
  const showWhoIsAsked = () => {
    const asked = agreeing(current());
    const [only = WORLD] = asked.length === 1 ? asked : [];
    const who = store.players.get(only)?.npc === false ? `${accountName(only, funds)} or the GM` : "the GM";
    request.hidden = !asked.length;
    request.textContent = `Nothing moves until ${funds.some(({ id }) => id === only) ? "a keeper or the GM" : who} accepts.`;
    body
      .closest("form")
      ?.querySelector("button:not([type])")
      ?.replaceChildren(asked.length ? ASK : verb);
  };
  const showWhoWillSee = () => {
    const data = current();
    const sides = membersOf([...chosenOn(data, "from"), ...chosenOn(data, "to")], accounts.groups);
    secrecy.hidden = sides.some((id) => isHidden(id, funds));
    const dealing = { sides, asDebt: !paying || data.has("on_credit"), secret: data.has("secret") };
    audience.textContent = whoWillSee(dealing, funds);
  };
  const switchTo = (other: Kind) => {
    if (other === kind) return;
    const data = current();
    const untouched = data.get("from") === from[0] && data.get("to") === to[0];
    // A loan or a debt cannot show many accounts, so those wait until one is chosen in their place.
    const kept = (side: Side) => (untouched || !data.get(side) ? start[side] : chosenOn(data, side));
    // Only a payment has these, and they wait for the form to come back to it.
    const { sharing, spare, category, on_credit, secret } = start;
    const terms = paying
      ? {
          sharing: textIn(data, "sharing"),
          spare: textIn(data, "spare"),
          category: textIn(data, "category"),
          on_credit: data.has("on_credit"),
          secret: data.has("secret"),
        }
      : { sharing, spare, category, on_credit, secret };
    openWith(accounts, {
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
    run: (data: FormData) => send(kind, data, agreeing(data).length ? ask : record),
  });
  body.addEventListener("input", showWhoIsAsked);
  body.addEventListener("input", showWhoWillSee);
  showWhoIsAsked();
  showWhoWillSee();
  if (paying && (start.each || start.split || start.on_credit || start.category))
    body.querySelector("details")?.setAttribute("open", "");
}

function otherFields(kind: Kind, { date, category, on_credit }: Start) {
  const tucked = (summary: string, ...fields: unknown[]) => more(summary, h("div.stack", fields));
  if (kind === "payment")
    return tucked(
      "Category, date and credit",
      categoryField(category),
      dateField(date),
      checkField("on_credit", "On credit", on_credit, "What a purse cannot cover becomes a debt."),
    );
  return [
    dateField(date),
    kind === "loan" &&
      tucked(
        "Due day and interest",
        numberField("due_in", "Due in so many days", 1, undefined, { hint: "These are days of the GM's calendar." }),
        sideBySide(numberField("percent", "Interest, in %", 1), numberField("every", "Every … days", 1)),
      ),
  ];
}

/** It gives those who stand to lose, and for whom this key does not speak. The ledger checks again. */
function mustAgree(kind: Kind, data: FormData, { funds, groups }: Accounts) {
  const losing = [
    ...chosenOn(data, "from"),
    ...(kind === "loan" && textIn(data, "percent") ? chosenOn(data, "to") : []),
  ];
  return membersOf(losing, groups).filter((id) => mayAsk() && !maySpend(id, funds));
}

const wholePaymentIn = async (data: FormData) => ({
  ...(await paymentIn(data)),
  on_credit: data.has("on_credit"),
  ...notesIn(data),
});

async function send(kind: Kind, data: FormData, write: typeof ask) {
  const [from, to] = [String(data.get("from")), String(data.get("to"))];
  if (from === to && !isMany(from)) throw new Problem("Choose two different accounts.");
  if (kind === "payment") return write("pay_many", await wholePaymentIn(data));
  const terms = { amount: await readAmount(data.get("amount")), ...notesIn(data) };
  if (kind === "debt") return write("record_debt", { debtor: from, creditor: to, ...terms });
  const [due_in, percent, every] = ["due_in", "percent", "every"].map((name) => numberIn(data, name));
  if (!percent !== !every) throw new Problem("For interest, give both the percent and how often it is added.");
  return write("lend", { lender: from, borrower: to, ...terms, due_in, percent, every });
}
