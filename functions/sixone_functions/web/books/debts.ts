// This page shows who owes whom, the story of each debt, and the plan to settle up.

import type { Debt, Payment } from "@api";
import { latest, onceRead } from "../core/call.ts";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { isGm, isMine, nameOf } from "../core/store.js";
import { mayAsk } from "../economy/in_use.ts";
import { openAction } from "../forms/action.ts";
import { openDialog } from "../ui/dialog.js";
import { radioField } from "../ui/fields.js";
import { button, items, lines, minor, panel, primary, quiet, row, tag } from "../ui/parts.js";
import { accountChoices, accountField, accountName, maySpend, readFunds, WORLD } from "./accounts.ts";
import { openEstate } from "./estate.ts";
import { folded, record } from "./previews.ts";
import { rows, sum } from "./rows.ts";

const NOTES = { memo: { label: "Note" }, date: { label: "Date in the world", about: "Such as 3 Ches 1492." } };

export const debtsPage = () =>
  onceRead(latest("list_debts", {}, "debts"), ({ debts }) => {
    const isOwn = ({ debtor, creditor }: Debt) => isMine(debtor) || isMine(creditor);
    const [own, others] = [debts.filter(isOwn), debts.filter((debt) => !isOwn(debt))];
    if (!debts.length) return panel("Debts", null, quiet("Nobody owes anything."));
    return [
      own.length > 0 && panel("Your debts and claims", null, debtRows(own)),
      others.length > 0 && panel(own.length ? "Other debts" : "Debts", null, debtRows(others)),
      panel(
        "Settling up",
        null,
        quiet("A way to clear every debt in few payments. Nothing moves until the GM makes one."),
        onceRead(latest("plan_settlements", {}, "payments"), ({ payments }) =>
          items(payments.map(paymentRow), "Nothing is left to settle."),
        ),
      ),
    ];
  });

export const debtRows = (debts: Debt[]) =>
  rows(
    debts.map((debt) => ({
      key: `${debt.debtor} ${debt.creditor}`,
      title: [
        h("bdi", accountName(debt.debtor)),
        " owes ",
        h("bdi", debt.creditor === WORLD ? "the world" : accountName(debt.creditor)),
      ],
      notes: [debt.origin.at(-1)?.text],
      footnotes: [dueNote(debt)],
      figure: h("span", { class: isMine(debt.debtor) ? "loss" : isMine(debt.creditor) && "gain" }, sum(debt.display)),
      opens: () => openDebt(debt),
    })),
  );

function dueNote({ due, overdue }: Debt) {
  if (!due) return null;
  const day = `day ${due.toLocaleString("en-US")}`;
  return overdue ? [tag("Overdue", "bad"), ` ${coin(overdue)} since ${day}`] : `Due on ${day}`;
}

const paymentRow = ({ text, affordable, chains }: Payment) => [
  [h("p", text), !affordable && h("small", "Their purse cannot cover this yet.")],
  isGm() && affordable && button("Settle", () => record("settle", { chains }), { "data-key": text }),
];

function openDebt(debt: Debt) {
  const story = debt.origin.map(({ seq, text }) => `Entry ${seq}: ${text}`);
  const departed = isGm() ? [debt.debtor, debt.creditor].filter(isDead) : [];
  const [owes, isOwed] = [maySpend(debt.debtor), maySpend(debt.creditor)];
  openDialog(
    debt.text,
    h("div.outcome", h("h3.eyebrow", "How it came about"), folded(story, lines)),
    row(
      departed.map((id) => primary(`Hand over ${nameOf(id)}'s estate…`, () => openEstate(id))),
      owes && (departed.length ? button : primary)("Repay…", () => openRepayment(debt)),
      isOwed && button("Forgive…", () => openForgiving(debt)),
      mayAsk() && isOwed && !owes && minor("Ask to be repaid…", () => openRepayment(debt, true)),
      mayAsk() && owes && !isOwed && minor("Ask to be let off…", () => openForgiving(debt, true)),
      isGm() && button("Pass on…", () => openPassing(debt)),
      mayAsk() && (owes || isOwed) && minor("Ask to pass it on…", () => openPassing(debt, true)),
    ),
  );
}

const about = ({ debtor, creditor, text }: Debt) => ({ intro: h("p", `${text}.`), fixed: { debtor, creditor } });
const whole = ({ amount }: Debt) => ({ value: amount, required: true, about: "" });

const openRepayment = (debt: Debt, asking = false) =>
  openAction("repay", { ...about(debt), asking, title: "Repay a debt", fields: { amount: whole(debt), ...NOTES } });

const openForgiving = (debt: Debt, asking = false) =>
  openAction("forgive", { ...about(debt), asking, title: "Forgive a debt", fields: { amount: whole(debt) } });

/** A dead debtor's debt passes to a new debtor, so the creditor keeps the claim unless the GM says otherwise. */
async function openPassing(debt: Debt, asking = false) {
  const funds = await readFunds();
  const [debtor, creditor] = [accountName(debt.debtor, funds), accountName(debt.creditor, funds)];
  const sides = [
    ["new_debtor", "Somebody else will owe it", `${creditor} keeps the claim.`],
    ["new_creditor", "Somebody else will be owed it", `${debtor} keeps the debt, and ${creditor} loses the claim.`],
  ];
  const heirs = accountChoices(funds, (id) => id !== debt.debtor && id !== debt.creditor);
  const fields = [
    radioField("side", "What changes", sides, isDead(debt.creditor) ? "new_creditor" : "new_debtor"),
    accountField("heir", "Who", heirs),
  ];
  return openAction("pass_debt", {
    ...about(debt),
    asking,
    title: "Pass on a debt",
    fields: { amount: whole(debt) },
    extra: { fields, read: (data) => ({ [String(data.get("side"))]: data.get("heir") }) },
  });
}
