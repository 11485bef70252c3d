// When a sheet and its purse have both changed, only the GM knows what happened.

import type { Currency } from "./coins.ts";
import { paragraphs } from "./notices.ts";

/** `agreed` is null for a sheet that has just been linked. */
export type Standing = { sheet: number; purse: number; agreed: number | null };
type Choice = "both" | "ledger" | "sheet";
type Question = { asked: Standing; open: boolean; choice?: Choice };

const questions = new Map<string, Question>();

/**
 * Returns the GM's answer, once, with the figures that it was about. The dialog holds up no other sheet.
 * If the GM closes it, they are asked again when either figure changes.
 */
export function answerFor(
  account: string,
  name: string,
  now: Standing,
  currency: Currency,
): { asked: Standing; choice: Choice } | null {
  const question = questions.get(account);
  if (question?.choice) {
    questions.delete(account);
    if (question.asked.agreed === now.agreed) return { asked: question.asked, choice: question.choice };
  } else if (!question || (!question.open && JSON.stringify(question.asked) !== JSON.stringify(now))) {
    const fresh: Question = { asked: now, open: true };
    questions.set(account, fresh);
    void ask(name, now, currency).then((choice) => Object.assign(fresh, { open: false, choice }));
  }
  return null;
}

/** The two came into step some other way, so a late answer must change nothing. */
export function dropQuestion(account: string): void {
  questions.delete(account);
}

async function ask(name: string, { sheet, purse, agreed }: Standing, currency: Currency): Promise<Choice | undefined> {
  const both = agreed === null ? -1 : sheet + purse - agreed;
  const buttons = [
    ...(both >= 0 ? [{ action: "both" as const, label: `Count both changes: ${currency.display(both)}` }] : []),
    { action: "ledger" as const, label: `The ledger is right: ${currency.display(purse)}` },
    ...(sheet !== purse ? [{ action: "sheet" as const, label: `The sheet is right: ${currency.display(sheet)}` }] : []),
  ];
  const choice = await foundry.applications.api.DialogV2.wait({
    window: { title: "Six and One" },
    content: paragraphs(
      agreed === null
        ? `${name} has just been linked to the ledger.`
        : `${name} had ${currency.display(agreed)}. Since then, both the sheet and the ledger have changed.`,
      `The sheet has ${currency.display(sheet)}, and the ledger has ${currency.display(purse)}.`,
    ),
    buttons,
    rejectClose: false,
  });
  return buttons.find(({ action }) => action === choice)?.action;
}
