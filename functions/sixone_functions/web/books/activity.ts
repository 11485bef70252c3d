// Transactions are listed newest first. A payment to many is one row.

import type { Transaction } from "@api";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { isMine, store } from "../core/store.js";
import { count, minor, once, quiet, row } from "../ui/parts.js";
import { WORLD } from "./accounts.ts";
import { openEntry } from "./entry.ts";
import { heading, named } from "./headings.ts";
import { change, momentOf, rowsByDay, runsOf, sum } from "./rows.ts";
import { type Found, found, isSearching, showOlder } from "./search.ts";

type Run = [Transaction, ...Transaction[]];

export const activity = (account?: string) =>
  once(found(account), ({ lines, hasOlder }: Found) => [
    rowsByDay(
      runsOf(lines, kindOf)
        .flatMap(withoutRelays)
        .map((run) => rowOf(run, account)),
    ),
    !lines.length && quiet(isSearching(account) ? "Nothing matches." : nothingYet(account)),
    hasOlder && row(minor("Show older", showOlder)),
  ]);

const nothingYet = (account?: string) =>
  store.players.get(account)?.purse === null ? "You have seen no coin move." : "No coin has moved.";

/** Lines add up only if they are of one kind, so the halves of a passed debt stay apart, as a sheet's rows do. */
const kindOf = ({ seq, type, debt, from, memo, date }: Transaction) =>
  JSON.stringify([seq, type, type === "debt_passed" && debt > 0, type === "transfer" && from === WORLD, memo, date]);

/** Coin that an account gets and passes on, as a winner does with the sacrifice, would be counted twice in one row. */
function withoutRelays(run: Run) {
  const parts: Run[] = [];
  for (const line of run) {
    const part = parts.find((others) => others.every(({ from, to }) => from !== line.to && to !== line.from));
    if (part) part.push(line);
    else parts.push([line]);
  }
  return parts;
}

const total = (run: Transaction[], part: (line: Transaction) => number) =>
  run.reduce((soFar, line) => soFar + part(line), 0);

function side(run: Run, end: "from" | "to") {
  const accounts = new Set(run.map((line) => line[end]));
  return accounts.size > 1 ? count(accounts.size, "account") : named(run[0][end], run[0].display[end]);
}

function rowOf(run: Run, account?: string) {
  const [first] = run;
  return {
    key: `${kindOf(first)} ${first.from} ${first.to}`,
    time: momentOf(first),
    opens: () => openEntry(first.seq),
    ...heading(first, [side(run, "from"), " → ", side(run, "to")]),
    ...figuresOf(run, account ? (id) => id === account : isMine),
  };
}

/** The figure is signed where the coin was the reader's own, and faint where only a debt changed. */
function figuresOf(run: Run, isOwn: (id: string) => boolean) {
  const moved = total(run, (line) => line.amount);
  const own = total(run, (line) => line.amount * (Number(isOwn(line.to)) - Number(isOwn(line.from))));
  const owed = total(run, (line) => Math.max(0, line.debt));
  const onPaper = total(run, (line) => Math.abs(line.debt));
  if (!moved) return { figure: h("span.on-paper", sum(coin(onPaper))), beneath: "no coin" };
  if (own && Math.abs(own) !== moved) return { figure: change(own), beneath: `of ${coin(moved)}` };
  return { figure: own ? change(own) : coin(moved), beneath: owed > 0 && `and ${coin(owed)} as debt` };
}
