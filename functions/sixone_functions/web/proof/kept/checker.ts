// This is the script of the one file that a player keeps, where the host cannot change it.

import "../../styles/base.css";
import "./checker.css";
import { answers } from "../answers.ts";
import { Checker } from "../checker.ts";
import { NoExport, readExport, textOf } from "../reading.ts";
import { NO_RECEIPT, receiptsIn } from "../receipts.ts";
import { reportOf } from "../report.ts";
import { verdict } from "../verdict.ts";

const chooser = document.querySelector("input") as HTMLInputElement;
const pasted = document.querySelector("textarea") as HTMLTextAreaElement;
const progress = document.querySelector("progress") as HTMLProgressElement;
const status = document.querySelector("[role=status]") as HTMLElement;

let latest: { name: string; checker: Checker; done: boolean } | null = null;

const paragraph = (textContent: string) => Object.assign(document.createElement("p"), { textContent });

async function check(file: File | undefined) {
  if (!file) return;
  const run = { name: file.name, checker: new Checker(), done: false };
  latest = run;
  const say = (words: string) => latest === run && status.replaceChildren(paragraph(`${file.name}: ${words}`));
  const onRead = (value: number) => latest === run && Object.assign(progress, { value, max: file.size });
  say("Checking…");
  Object.assign(progress, { hidden: false, value: 0 });
  try {
    const onProgress = () => say(`Checked ${run.checker.head.seq} entries so far…`);
    await readExport(run.checker, textOf(file, onRead), { onProgress });
    run.done = true;
  } catch (error) {
    say(error instanceof NoExport ? error.message : `It cannot be read. ${error}`);
  }
  if (latest === run) progress.hidden = true;
  show();
}

function show() {
  if (!latest?.done) return;
  const receipts = receiptsIn(pasted.value);
  if (pasted.value.trim() && !receipts.length) return status.replaceChildren(paragraph(NO_RECEIPT));
  const report = reportOf(latest.checker, receipts);
  status.dataset.report = JSON.stringify({ ...report, answers: answers(report) });
  status.replaceChildren(paragraph(`${latest.name} is the log of the campaign ${report.campaign}.`), verdict(report));
}

chooser.addEventListener("change", () => {
  check(chooser.files?.[0]);
  chooser.value = ""; // The same file can then be chosen again, once it has changed.
});
pasted.addEventListener("input", show);
addEventListener("dragover", (event) => event.preventDefault());
addEventListener("drop", (event) => {
  if (!event.dataTransfer?.files.length) return;
  event.preventDefault();
  check(event.dataTransfer.files[0]);
});
