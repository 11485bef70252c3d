// The alarm stays in view on every screen.

import { h } from "../../core/dom.js";
import { redraw } from "../../core/store.js";
import { openDialog, openForm } from "../../ui/dialog.js";
import { button, lines, row } from "../../ui/parts.js";
import { receiptText } from "../receipts.ts";
import type { Problem, Receipt } from "../stored.ts";
import "./alarm.css";
import { acceptFindings } from "./memory.ts";
import { acceptLoss, alarms } from "./witness.ts";

const MAX_LISTED = 50;

const listed = (problems: Problem[]) => lines(problems.slice(0, MAX_LISTED).map(({ detail }) => detail));

export function alarm() {
  const { lost, doubts, findings } = alarms();
  const parts = lost ? changed(lost) : doubts.length ? doubted(doubts) : findings.length > 0 && found(findings);
  return parts && h("section.alarm", { role: "alert", "data-key": "alarm" }, parts);
}

const accepting = (title: string, fields: unknown[], submit: string, accept: () => void) => () =>
  openForm(title, {
    fields,
    submit,
    danger: true,
    run: () => {
      accept();
      redraw();
    },
  });

function changed(lost: Receipt) {
  const warning = [
    h("p", "This device will forget the receipt below, which is your proof. Copy it first."),
    h("code", receiptText(lost)),
  ];
  return [
    h("h2", "The log has been changed"),
    h("p", `This device saw entry ${lost.seq}, and it is gone. A backup was restored, or the books were rewritten.`),
    row(
      button(
        "Accept the changed log…",
        accepting("Accept the changed log?", warning, "Forget the receipt", acceptLoss),
      ),
    ),
  ];
}

function doubted(doubts: Problem[]) {
  const advice = "Trust nothing on this screen, and ask the GM. The alarm clears when the host shows the right log.";
  const open = () => openDialog("What does not fit", listed(doubts), h("p", advice));
  return [h("h2", "The host does not show the true log"), h("p", doubts[0]?.detail), row(button("Details…", open))];
}

function found(findings: Problem[]) {
  const fields = [listed(findings), h("p", "The log will go on holding this. Show the table before you put it away.")];
  return [
    h("h2", "The ledger was not kept fairly"),
    h("p", findings[0]?.detail),
    row(button("Details…", accepting("What this device found", fields, "Put the alarm away", acceptFindings))),
  ];
}
