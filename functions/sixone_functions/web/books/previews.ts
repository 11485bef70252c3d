// The ledger says what a change would do before it is made. The page does none of the arithmetic.

import type { Asked, FundView, Preview, Tried, Written } from "@api";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import type { Answer, Input, Operation } from "../core/routes.ts";
import { notify } from "../ui/notice.js";
import { lines, more } from "../ui/parts.js";
import { accountLabel } from "./accounts.ts";
import { debtNotes, rows } from "./rows.ts";
import "./dialogs.css";

const FIRST_LINES = 4;
export const TYPING_PAUSE_MS = 250;

/** These routes append an entry, and answer with its words. */
type Writing = { [Op in Operation]: Answer<Op> extends Written ? Op : never }[Operation];

/** It writes, and then says what the ledger did. */
export async function record<Op extends Writing>(operation: Op, input: Input<Op>) {
  const { narration, confided } = (await call(operation, input)) as Written;
  const [first, ...rest] = confided ?? narration;
  notify(rest.length > 1 ? `${first}, and ${rest.length} more lines` : [first, ...rest].join(". "));
}

/** It asks whoever has the right to do the action. */
export const ask = <Op extends Tried["action"]>(action: Op, body: Input<Op>) =>
  record("propose", { action, body } as Asked);

/** A long list shows how it begins, and folds the rest. */
export function folded<Item>(items: Item[], draw: (some: Item[]) => unknown) {
  if (items.length <= FIRST_LINES + 1) return draw(items);
  return [
    draw(items.slice(0, FIRST_LINES)),
    more(`${items.length - FIRST_LINES} more`, draw(items.slice(FIRST_LINES))),
  ];
}

/** Whoever is left in debt comes first, so that a fold does not hide them. */
export function purses({ balances }: Preview, funds: FundView[]) {
  const accounts = [...balances]
    .sort((one, other) => Number(other.owes > 0) - Number(one.owes > 0))
    .map((balance) => ({
      key: balance.player,
      title: accountLabel(balance.player, funds),
      notes: debtNotes(balance),
      figure: balance.display.purse,
    }));
  return folded(accounts, rows);
}

export const outcome = (preview: Preview, funds: FundView[]): HTMLElement =>
  h(
    "div.outcome",
    preview.warnings.map((text) => h("p.doubt", text)),
    h("h3.eyebrow", "What will happen"),
    folded(preview.narration, lines),
    preview.public && [h("h3.eyebrow", "Everyone else will see"), folded(preview.public, lines)],
    preview.balances.length > 0 && [h("h3.eyebrow", "Purses afterwards"), purses(preview, funds)],
  );

/**
 * It follows `fields` with a preview that keeps up with them, once all that is required is there, `notes` aside. `load`
 * gives null if there is nothing to show. A preview of other figures is never left standing. If it `mustBeSeen`, the
 * form cannot be sent while the preview is on its way.
 */
export function withPreview(
  fields: unknown[],
  funds: FundView[],
  load: (data: FormData) => Promise<Preview | null>,
  { notes = [] as string[], mustBeSeen = false, draw = outcome } = {},
) {
  const shown: HTMLElement = h("div.stack.preview", { role: "status", tabindex: 0 });
  const whole: HTMLElement = h("div.stack", fields, shown);
  const isNote = (control: unknown) => notes.includes((control as HTMLInputElement).name);
  const isFilledIn = () => [...whole.querySelectorAll("input:invalid, select:invalid")].every(isNote);
  const hold = (held: boolean) =>
    whole
      .closest("form")
      ?.querySelector("button:not([type])")
      ?.toggleAttribute("disabled", held && mustBeSeen);
  let timer = 0;
  const show = async (mine: number) => {
    const form = whole.closest("form");
    // Once the form is being sent, a preview would be of doing it all a second time.
    if (!form?.isConnected || (!mustBeSeen && document.body.hasAttribute("data-busy"))) return;
    const content = await (isFilledIn() ? load(new FormData(form)) : Promise.resolve(null)).then(
      (preview) => preview && draw(preview, funds),
      (problem: Error) => (problem instanceof Problem ? h("p.doubt", problem.message) : Promise.reject(problem)),
    );
    if (mine !== timer) return;
    hold(false);
    shown.replaceChildren(...(content ? [content] : []));
    // The preview lies over the end of the form, and must not hide what is being typed.
    whole.querySelector("input:focus")?.scrollIntoView({ block: "nearest" });
  };
  const refresh = (figuresChanged: boolean) => {
    if (figuresChanged) {
      shown.replaceChildren();
      hold(true);
    }
    clearTimeout(timer);
    timer = setTimeout(() => show(timer), TYPING_PAUSE_MS);
  };
  whole.addEventListener("input", ({ target }) => refresh(!isNote(target)));
  // By then it is in its form.
  queueMicrotask(() => {
    whole.closest("form")?.addEventListener("submit", () => clearTimeout(timer));
    refresh(true);
  });
  return whole;
}
