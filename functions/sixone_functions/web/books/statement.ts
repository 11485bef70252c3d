// A statement lists one account's money, newest first, with its purse after each line.

import type { StatementLine } from "@api";
import { latest, onceRead } from "../core/call.ts";
import { coin, signedCoin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { redraw, store } from "../core/store.js";
import { minor, quiet, row } from "../ui/parts.js";
import { openEntry, senderName } from "./entry.ts";
import { heading, named } from "./headings.ts";
import { change, momentOf, rowsByDay, sum } from "./rows.ts";

const RECENT_ENTRIES = 1000;
const FIRST_LINES = 30;

let extent = { account: "", lines: FIRST_LINES, whole: false };

export function statement(account: string) {
  if (extent.account !== account) extent = { account, lines: FIRST_LINES, whole: false };
  // The ledger gives the oldest first, so a long log is read from near its end until more is wanted.
  const after = extent.whole ? 0 : Math.max(0, Math.floor(store.overview.seq / RECENT_ENTRIES) - 1) * RECENT_ENTRIES;
  return onceRead(latest("get_account_statement", { account, after }, "lines"), (read) => {
    const older = () => {
      extent.lines *= 3;
      extent.whole ||= extent.lines > read.lines.length;
      redraw();
    };
    return [
      rowsByDay(rowsOf(read.lines.slice(-extent.lines)).reverse()),
      after > 0 || read.lines.length > extent.lines
        ? row(minor("Show older", older))
        : !read.lines.length && quiet("No coin has moved."),
    ];
  });
}

/** Debts and net worth go with the last of the lines that happened at once. */
function rowsOf(lines: StatementLine[]) {
  let first = 0;
  return lines.map((line, at) => {
    if (!lines[at - 1]?.continues) first = at;
    return rowOf(line, line.continues ? [] : lines.slice(first, at + 1));
  });
}

function rowOf(line: StatementLine, ofEntry: StatementLine[]) {
  const { seq, by, other, debts, display } = line;
  const way = line.change > 0 ? "from " : line.change < 0 ? "to " : "with ";
  const debtChanged = ofEntry.some(({ worth_change, change }) => worth_change !== change);
  const afterwards = [
    debtChanged && (debts ? `${debts < 0 ? "Owes" : "Is owed"} ${coin(Math.abs(debts))} on balance` : "Debts are even"),
    (debtChanged || debts !== 0) && `Net worth ${display.net_worth}`,
  ];
  return {
    key: seq,
    time: momentOf(line),
    opens: () => openEntry(seq),
    ...heading(line, [way, named(other, display.other)]),
    figure: line.change ? change(line.change) : h("span.on-paper", sum(signedCoin(line.worth_change))),
    beneath: display.purse,
    footnotes: [by && ["Sent by ", h("bdi", senderName(line))], ...(line.continues ? [] : afterwards)],
  };
}
