// The ledger says what a change would do before it is made. The page does none of the arithmetic.

import type { FundView, Preview, Written } from "@api";
import { write } from "../core/act.js";
import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { notify } from "../ui/notice.js";
import { lines, more } from "../ui/parts.js";
import { accountLabel } from "./accounts.ts";
import { debtNotes, rows } from "./rows.ts";
import "./dialogs.css";

const FIRST_LINES = 4;
export const TYPING_PAUSE_MS = 250;

/** It writes, and then says what the ledger did. */
export async function record(path: string, body: object) {
  const [first, ...rest] = ((await write(path, body)) as Written).narration;
  notify(rest.length > 1 ? `${first}, and ${rest.length} more lines` : [first, ...rest].join(". "));
}

/** A long list shows how it begins, and folds the rest. */
export function folded<Item>(items: Item[], draw: (some: Item[]) => unknown) {
  if (items.length <= FIRST_LINES + 1) return draw(items);
  return [
    draw(items.slice(0, FIRST_LINES)),
    more(`${items.length - FIRST_LINES} more`, draw(items.slice(FIRST_LINES))),
  ];
}

/** Whoever is left in debt comes first, so that a fold does not hide them. */
export function outcome({ narration, balances }: Preview, funds: FundView[]) {
  const accounts = [...balances]
    .sort((one, other) => Number(other.owes > 0) - Number(one.owes > 0))
    .map((balance) => ({
      key: balance.player,
      title: accountLabel(balance.player, funds),
      notes: debtNotes(balance),
      figure: balance.display.purse,
    }));
  return h(
    "div.outcome",
    h("h3.eyebrow", "What will happen"),
    folded(narration, lines),
    accounts.length > 0 && [h("h3.eyebrow", "Purses afterwards"), folded(accounts, rows)],
  );
}

/**
 * It follows `fields` with a preview that keeps up with them. `load` gives null while there is nothing to show. A
 * preview of other figures is never left standing.
 */
export function withPreview(fields: unknown[], funds: FundView[], load: (data: FormData) => Promise<Preview | null>) {
  const shown: HTMLElement = h("div.stack.preview", { role: "status", tabindex: 0 });
  const whole: HTMLElement = h("div.stack", fields, shown);
  let timer = 0;
  const show = async (mine: number) => {
    const form = whole.closest("form");
    // Once the form is being sent, a preview would be of doing it all a second time.
    if (!form?.isConnected || document.body.hasAttribute("data-busy")) return;
    const content = await load(new FormData(form)).then(
      (preview) => preview && outcome(preview, funds),
      (problem: Error) => (problem instanceof Problem ? h("p.doubt", problem.message) : Promise.reject(problem)),
    );
    if (mine !== timer || !content) return;
    shown.replaceChildren(content);
    // The preview lies over the end of the form, and must not hide what is being typed.
    whole.querySelector("input:focus")?.scrollIntoView({ block: "nearest" });
  };
  const refresh = () => {
    shown.replaceChildren();
    clearTimeout(timer);
    timer = setTimeout(() => show(timer), TYPING_PAUSE_MS);
  };
  whole.addEventListener("input", refresh);
  refresh();
  return whole;
}
