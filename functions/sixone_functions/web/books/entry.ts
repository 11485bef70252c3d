// This dialog shows one entry's money in full, with the way to repeat it or reverse it.

import type { ActingKey, Transaction } from "@api";
import { call, callAll } from "../core/call.ts";
import { h } from "../core/dom.js";
import { hasGmKey, isGm, isMine, store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { openDialog, openForm } from "../ui/dialog.js";
import { textIn } from "../ui/fields.js";
import { button, clock, lines, minor, primary, quiet, row } from "../ui/parts.js";
import { accountName, maySpend, readFunds } from "./accounts.ts";
import { dateField, openPayment, type Start } from "./pay.ts";
import { folded, outcome, record } from "./previews.ts";
import { longDay } from "./rows.ts";
import { openEntryRevealing } from "./secrets.ts";

const SECRET_TO_A_GM = "This entry has a secret. The ship's log shows what everyone else sees of it.";

/** The ledger gives a key's bare id only where it knows no name for it. An id is of use only to a GM. */
export function senderName({ by, sent_by: sender }: Pick<Transaction, "by" | "sent_by">) {
  if (sender === "admin") return "the GM who runs this ledger";
  if (by?.key === "admin") return `the GM who runs this ledger (${by.label})`;
  const isGms = store.actingKeys?.keys.some(({ id, role }: ActingKey) => id === by?.key && role === "gm");
  if (sender === by?.key) return hasGmKey() ? `key ${sender}` : isGms ? "the GM" : "a key without a name";
  return hasGmKey() ? sender : sender?.replace(/ \(k\d+\)$/, "");
}

function ownFirst(all: Transaction[]) {
  const weight = ({ from, to }: Transaction) => Number(isMine(from) || isMine(to));
  return [...all].sort((one, other) => weight(other) - weight(one)).map(({ text }) => text);
}

const logged = async (seq: number) => (await call("read_log", { after: seq - 1, limit: 1 })).entries[0];

/** The list of transactions leaves out both an undo and what it cancels. */
async function whyNotListed(seq: number) {
  const [event] = (await logged(seq))?.events ?? [];
  return event?.type === "undone" ? `This entry undoes entry ${event.seq}.` : "This entry has been undone.";
}

export async function openEntry(seq: number) {
  const [found, funds] = await Promise.all([callAll("list_transactions", { entry: seq }, "transactions"), readFunds()]);
  const all = found.transactions.reverse();
  const [first] = all;
  if (!first) return openDialog(`Entry ${seq}`, quiet(await whyNotListed(seq)));
  const { time, date, category, by, reverses, reversed_by } = first;
  const isSecret = all.some(({ secret }) => secret);
  const games = [...new Set(all.map(({ game }) => game).filter(Boolean))];
  const gameLinks = games.map((game, at) => [at > 0 && ", ", h("a", { href: `#table/${game}` }, game)]);
  const fact = (label: string, value: unknown) => Boolean(value) && h("div", h("dt", label), h("dd", value));
  const entryLink = (other: number | null) => other && minor(`Entry ${other}`, () => openEntry(other));
  openDialog(
    `Entry ${seq}`,
    h("div.outcome", folded(ownFirst(all), lines)),
    isSecret && quiet(hasGmKey() ? SECRET_TO_A_GM : "Others may see less of this than you do."),
    h(
      "dl.particulars",
      fact("Entered", `${longDay(time)}, ${clock(time)}`),
      fact("In the world", date && all.every((line) => line.date === date) && h("bdi", date)),
      fact("Category", category && all.every((line) => line.category === category) && h("bdi", category)),
      fact("Sent by", by && h("bdi", senderName(first))),
      fact(games.length > 1 ? "Games" : "Game", games.length > 0 && gameLinks),
      fact("Reverses", entryLink(reverses)),
      fact("Reversed by", entryLink(reversed_by)),
    ),
    row(
      first.repeatable && all.every(({ from }) => maySpend(from, funds)) && primary("Repeat…", () => openRepeat(seq)),
      first.reversible && isGm() && button("Reverse…", () => openReversal(seq)),
      isSecret && isGm() && button("Reveal…", () => openEntryRevealing(seq, folded(ownFirst(all), lines))),
    ),
  );
}

const isHere = (account: string) => (store.players.get(account)?.status ?? "active") === "active";

/** The form starts as the repeat would, without the dead and the retired. */
async function openToChange(seq: number) {
  const old = (await logged(seq))?.command as Start;
  const here = (side: Start["from"]) => (Array.isArray(side) ? side.filter(isHere) : side);
  const spare = old.spare && isHere(old.spare) ? old.spare : undefined;
  return openPayment({ ...old, from: here(old.from), to: here(old.to), spare, date: undefined });
}

async function openRepeat(seq: number) {
  const preview = await call("preview_repeat", { seq }).catch((problem: { code?: string }) =>
    problem.code === "insufficient_funds" ? null : Promise.reject(problem),
  );
  // The full form names the purse that is short, and offers credit.
  if (!preview) return openToChange(seq);
  const gone = preview.left_out.map((id) => accountName(id)).join(", ");
  openForm(`Repeat entry ${seq}`, {
    fields: [
      outcome(preview, await readFunds()),
      gone && quiet(`Left out, as dead or retired: ${gone}.`),
      dateField(),
      row(minor("Change it first…", () => openToChange(seq))),
    ],
    submit: "Pay again",
    run: (data: FormData) => {
      const date = textIn(data, "date");
      return record("repeat_payment", { seq, date }).catch((problem: Error & { code?: string }) =>
        problem.code === "already_paid" ? askToPayTwice(seq, date, problem.message) : Promise.reject(problem),
      );
    },
  });
}

const askToPayTwice = (seq: number, date: string | undefined, why: string) =>
  openForm("This is already paid", {
    fields: [h("p", why), quiet("Nothing more has been paid. Close this to leave it so.")],
    submit: "Pay it once more",
    danger: true,
    run: () => record("repeat_payment", { seq, date, again: true }),
  });

async function openReversal(seq: number) {
  const { sent } = await call("preview_reversal", { seq });
  return openAction("reverse_entry", {
    title: `Reverse entry ${seq}?`,
    intro: [
      h("p", sent),
      quiet("The coin goes back, and what has been spent becomes a debt. Both entries stay in the log."),
    ],
    fixed: { seq },
  });
}
