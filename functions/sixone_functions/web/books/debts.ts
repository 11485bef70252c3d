// This page shows who owes whom, the story of each debt, and the plan to settle up.

import type { Debt, Debts, Payment, Plan } from "@api";
import { readAmount } from "../core/coin.js";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { fetched, isGm, isMine, nameOf } from "../core/store.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { amountField, noteField, radioField } from "../ui/fields.js";
import { button, items, lines, once, panel, primary, quiet, row } from "../ui/parts.js";
import { accountChoices, accountField, accountName, maySpend, readFunds, WORLD } from "./accounts.ts";
import { openEstate } from "./estate.ts";
import { dateField, notesIn } from "./pay.ts";
import { folded, record } from "./previews.ts";
import { rows, sum } from "./rows.ts";

export const debtsPage = () =>
  once(fetched("/debts", "debts"), ({ debts }: Debts) => {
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
        once(fetched("/settlements", "payments"), ({ payments }: Plan) =>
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
      figure: h("span", { class: isMine(debt.debtor) ? "loss" : isMine(debt.creditor) && "gain" }, sum(debt.display)),
      opens: () => openDebt(debt),
    })),
  );

const paymentRow = ({ text, affordable, chains }: Payment) => [
  [h("p", text), !affordable && h("small", "Their purse cannot cover this yet.")],
  isGm() && affordable && button("Settle", () => record("/settlements", { chains }), { "data-key": text }),
];

function openDebt(debt: Debt) {
  const story = debt.origin.map(({ seq, text }) => `Entry ${seq}: ${text}`);
  const departed = isGm() ? [debt.debtor, debt.creditor].filter(isDead) : [];
  openDialog(
    debt.text,
    h("div.outcome", h("h3.eyebrow", "How it came about"), folded(story, lines)),
    row(
      departed.map((id) => primary(`Hand over ${nameOf(id)}'s estate…`, () => openEstate(id))),
      maySpend(debt.debtor) && (departed.length ? button : primary)("Repay…", () => openRepayment(debt)),
      maySpend(debt.creditor) && button("Forgive…", () => openChange("Forgive", "/debts/forgive", debt)),
      isGm() && button("Pass on…", () => openPassing(debt)),
    ),
  );
}

function openChange(verb: string, path: string, debt: Debt, fields: unknown[] = [], read = (_: FormData) => ({})) {
  const { debtor, creditor, display, text } = debt;
  openForm(`${verb} a debt`, {
    fields: [h("p", `${text}.`), amountField("amount", "Amount", { value: display }), fields],
    submit: verb,
    run: async (data: FormData) =>
      record(path, { debtor, creditor, amount: await readAmount(data.get("amount")), ...read(data) }),
  });
}

const openRepayment = (debt: Debt) =>
  openChange("Repay", "/repayments", debt, [noteField("memo", "Note"), dateField()], notesIn);

/** A dead debtor's debt passes to a new debtor, so the creditor keeps the claim unless the GM says otherwise. */
async function openPassing(debt: Debt) {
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
  openChange("Pass on", "/debts/pass", debt, fields, (data) => ({ [String(data.get("side"))]: data.get("heir") }));
}
