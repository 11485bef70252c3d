// The host can audit itself. That finds damage, and proves nothing about a host that lies.

import type { Audit } from "@api";
import { call } from "../../core/call.ts";
import { h } from "../../core/dom.js";
import { redraw, store } from "../../core/store.js";
import { count, lines, minor, panel, quiet } from "../../ui/parts.js";

const MAX_PROBLEMS = 100;

let audit: (Audit & { running: boolean; head?: string }) | null = null;

export const hostAuditPanel = () =>
  panel(
    "The host's own audit",
    minor("Ask the host", runAudit),
    quiet("The host goes over its own books. That finds damage, but a host that rigs the dice would pass it."),
    h("div.stack", { role: "status" }, audit && audit.head === store.overview?.hash && answer(audit)),
  );

/** Shows the audit in its panel as it goes, and gives the problems that it found. */
export async function runAudit() {
  const [head, problems]: [string | undefined, Audit["problems"]] = [store.overview?.hash, []];
  try {
    for (let query: { cursor?: string } | null = {}; query; ) {
      const page: Audit = await call("run_audit", query);
      problems.push(...page.problems);
      query = page.next && problems.length < MAX_PROBLEMS ? { cursor: page.next } : null;
      audit = { ...page, problems, running: Boolean(query), head };
      redraw();
    }
  } catch (problem) {
    audit = null;
    redraw();
    throw problem;
  }
  return problems;
}

function answer({ running, ok, checked, seq, problems }: NonNullable<typeof audit>) {
  if (running) return h("p", `The host has checked ${checked} of ${seq} entries so far…`);
  if (ok) return h("p", `The host says that entries 1 to ${checked} are in order.`);
  return [
    h("p", `The host reports ${count(problems.length, "problem")} up to entry ${checked}:`),
    lines(problems.map(({ detail }) => detail)),
  ];
}
