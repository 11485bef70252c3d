// A check answers three questions apart, in the same words as `sixone verify` (the domain's fairness/answers.py).

import type { Report } from "./report.ts";
import type { About } from "./stored.ts";

export const QUESTIONS = { log: "Is the log unchanged?", money: "Does the money add up?", dice: "Were the dice fair?" };
export const LABELS = {
  yes: "Yes",
  no: "No",
  partly: "Partly checked",
  unproved: "Checked, but not proved",
  unchecked: "Not checked yet",
  uncheckable: "Nothing to check",
};

export type Answer = { about: About; status: keyof typeof LABELS; text: string };

const figure = (number: number) => number.toLocaleString("en-US");

export const counted = (number: number, one: string, many = `${one}s`) =>
  `${figure(number)} ${number === 1 ? one : many}`;

const answer = (about: About, status: Answer["status"], ...sentences: (string | false)[]): Answer => ({
  about,
  status,
  text: sentences.filter(Boolean).join(" "),
});

export function answers(report: Report): Answer[] {
  const wrong = new Set(report.problems.map(({ about }) => about));
  if (wrong.has("log")) {
    const unjudged = "That cannot be judged until you have the true log.";
    return [
      answer("log", "no", "It is damaged, or it is not the log that was kept before."),
      answer("money", "unchecked", unjudged),
      answer("dice", "unchecked", unjudged),
    ];
  }
  return [
    log(report),
    wrong.has("money") ? answer("money", "no", "An entry breaks the rules.") : money(report),
    wrong.has("dice") ? answer("dice", "no", "The dice were tampered with.") : dice(report),
  ];
}

function log({ entries, receipted }: Report) {
  const fits = `Its ${counted(entries, "entry fits", "entries fit")} together.`;
  return receipted
    ? answer(
        "log",
        "yes",
        fits,
        `Nothing up to entry ${figure(receipted)} has been rewritten since its receipt was kept.`,
      )
    : answer("log", "partly", fits, "Only a receipt that you kept can show that it was not all rewritten.");
}

function money({ on_trust: trusted }: Report) {
  if (!trusted) return answer("money", "yes", "No coin appeared or vanished, and no purse went below zero.");
  return answer(
    "money",
    "partly",
    "All the coin that you can see adds up.",
    `Taken on trust until the GM reveals more: ${counted(trusted, "entry", "entries")} with a secret part,`,
    "and what hidden purses hold.",
  );
}

function dice(report: Report) {
  const { rolls, checked_rolls: checked, unchecked_rolls: sealed, physical_rolls: physical } = report;
  const { unshared_rolls: unshared, typed_rolls: typed, cheat_rolls: cheats } = report;
  if (!rolls) return answer("dice", "uncheckable", "No dice were rolled.");
  const whenAllChecked = unshared || typed ? "unproved" : "yes";
  const whenNoneChecked = physical === rolls ? "uncheckable" : "unchecked";
  return answer(
    "dice",
    checked === rolls ? whenAllChecked : checked ? "partly" : whenNoneChecked,
    checked > 0 && `${figure(checked)} of ${counted(rolls, "roll")} checked, and none was tampered with.`,
    sealed > 0 && `Nobody can check ${counted(sealed, "roll")} until the GM unseals the dice.`,
    physical > 0 && `Real dice were used for ${counted(physical, "roll")}, which no program can check.`,
    unshared > 0 &&
      `No player's phone added chance to ${counted(unshared, "roll")}, so the host could have picked those dice.`,
    typed > 0 && `The numbers for a cheat were typed in on ${counted(typed, "roll")}.`,
    cheats > 0 && `A character tried to cheat on ${counted(cheats, "roll")}.`,
  );
}
