// "Check the ledger": the device reads the whole public log, and judges it itself.

import { Problem as Refusal } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { nameOf, redraw, store } from "../../core/store.js";
import { field } from "../../ui/fields.js";
import { panel, primary, quiet } from "../../ui/parts.js";
import { copyable } from "../../ui/sharing.js";
import { Checker } from "../checker.ts";
import { readExport } from "../reading.ts";
import { NO_RECEIPT, receiptsIn, receiptText } from "../receipts.ts";
import { type Report, reportOf } from "../report.ts";
import { type Problem, problemAt, type Receipt } from "../stored.ts";
import { verdict } from "../verdict.ts";
import { claimDoubts, claimOf } from "./claims.ts";
import { exportsPanel, partsOf } from "./exports.ts";
import { hostAuditPanel } from "./host_audit.ts";
import { addFindings, findings, type Kept, keptReceipt } from "./memory.ts";
import { sealedGamesPanel } from "./sealed_games.ts";
import { standInsPanel } from "./stand_ins.ts";
import { alarms, correctFigure, doubtExport, holds } from "./witness.ts";

/** `shown` is the last entry that the page had when the check began. */
type Judged = { report: Report; shown: Receipt | null; head: Receipt };

let running: Checker | null = null;
let judged: Judged | null = null;
let failure = "";

export const auditPanel = () => [
  panel(
    "Audit",
    primary("Check the ledger", begin, { "aria-disabled": Boolean(running) }),
    h("div.stack", { role: "status" }, outcome()),
    quiet("This device reads the whole public log, and checks the record, the money and the dice for itself."),
    field(
      "A receipt from chat, if you have one",
      h("textarea", { id: "pasted-receipt", rows: 2, spellcheck: "false" }),
    ),
    running && h("progress", { "aria-label": "Checked so far", value: running.head.seq, max: store.overview?.seq }),
  ),
  hostAuditPanel(),
];

export function auditPage() {
  const [check, host] = auditPanel();
  return [
    check,
    sealedGamesPanel(),
    standInsPanel(),
    panel(
      "Receipt",
      null,
      quiet("This device keeps the receipt of the last entry that it saw, and warns you if the log ever loses it."),
      copyable("Receipt", receiptText(keptReceipt() ?? store.overview), "Copy the receipt", 3, "Show the receipt"),
    ),
    exportsPanel(),
    host,
  ];
}

/** The check goes on behind the button, so that a long one holds up no roll. */
function begin() {
  const pasted = document.querySelector<HTMLTextAreaElement>("#pasted-receipt")?.value ?? "";
  if (running) return;
  [judged, failure] = [null, ""];
  const receipts = receiptsIn(pasted);
  if (pasted.trim() && !receipts.length) failure = NO_RECEIPT;
  else {
    running = new Checker();
    check(running, receipts)
      .catch((error) => (failure = `The check did not finish. ${error instanceof Refusal ? error.message : error}`))
      .finally(() => {
        running = null;
        redraw();
      });
  }
  redraw();
}

async function* publicLog() {
  for await (const { text } of partsOf("jsonl")) yield text;
}

async function check(checker: Checker, pasted: Receipt[]) {
  const shown: Receipt | null = store.overview && { seq: store.overview.seq, hash: store.overview.hash };
  const kept = keptReceipt();
  let sums: Problem[] = [];
  const onEntry = () => {
    if (checker.intact && kept?.hash === checker.head.hash && store.overview) sums = checkFigures(checker, kept);
  };
  await readExport(checker, publicLog(), { onEntry, onProgress: redraw });
  if (checker.intact && shown && checker.hashAt(shown.seq) !== shown.hash) {
    checker.broken(shown.seq, "the log that the host exports is not the one that it shows this device.");
  }
  doubtExport(checker.intact ? [] : checker.problems);
  if (checker.intact && shown && holds(shown)) addFindings(checker.problems);
  const report = reportOf(checker, kept && !pasted.some(({ hash }) => hash === kept.hash) ? [...pasted, kept] : pasted);
  judged = { report: withProblems(report, sums), shown, head: checker.head };
}

/** The screen is held against the figures that the device keeps, and these are held against the whole log. */
function checkFigures({ accounts }: Checker, kept: Kept) {
  return (kept.figures ?? []).flatMap(([figure, amount]) => {
    correctFigure(figure, accounts.figure(figure) - amount);
    return claimDoubts(claimOf(figure, amount), accounts.figure(figure), kept.seq);
  });
}

function withProblems(report: Report, more: Problem[]) {
  const problems = [...new Map([...report.problems, ...more].map((problem) => [problem.detail, problem])).values()];
  return { ...report, problems, ok: problems.length === 0 };
}

function outcome() {
  if (running) return h("p", `Checked up to entry ${running.head.seq}…`);
  if (judged && !stands(judged)) judged = null;
  if (!judged) return failure && h("p", failure);
  const { lost, doubts } = alarms();
  const gone = lost ? [problemAt(lost.seq, "this device saw it, and it is gone.")] : [];
  const later = (store.overview?.seq ?? 0) - judged.head.seq;
  return [
    later > 0 &&
      h("p.doubt", `The log has grown by ${later} since this check, which ends at entry ${judged.head.seq}.`),
    verdict(withProblems(judged.report, [...gone, ...doubts, ...(lost ? [] : findings())]), nameOf),
  ];
}

/** A verdict lasts only while the host shows the log that was judged. */
function stands({ report, shown, head }: Judged) {
  if (!store.overview || !shown) return !store.overview;
  return holds(shown) && (!report.intact || head.seq > store.overview.seq || holds(head));
}
