// The verdict gives the three answers, and folds away how they were reached.

import { type Answer, answers, counted, LABELS, QUESTIONS } from "./answers.ts";
import type { Report } from "./report.ts";
import "./verdict.css";

const MAX_LISTED = 20;
const SENDERS = { gm: "the GM", player: "a player", bot: "a bot", reader: "a shared screen" };

function element(name: string, className: string, ...children: (Node | string)[]) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function list(sentences: (string | false)[]) {
  const all = sentences.filter((text) => text !== false);
  const shown = all.length > MAX_LISTED ? [...all.slice(0, MAX_LISTED), `And ${all.length - MAX_LISTED} more.`] : all;
  return all.length ? [element("ul", "", ...shown.map((text) => element("li", "", text)))] : [];
}

const section = (heading: string, sentences: (string | false)[]) =>
  list(sentences).flatMap((drawn) => [element("h3", "", heading), drawn]);

export function verdict(report: Report, nameOf = (player: string) => player) {
  const drawn = ({ about, status, text }: Answer) =>
    element(
      "section",
      `answer about-${about}`,
      element("h3", "", QUESTIONS[about]),
      element("p", "", element("b", status, LABELS[status]), ` ${text}`),
      ...list(report.problems.map((problem) => problem.about === about && problem.detail)),
    );
  return element(
    "div",
    "verdict",
    ...answers(report).map(drawn),
    element(
      "details",
      "",
      element("summary", "", "Details"),
      ...section("Cheats in open seals", report.intact ? cheats(report, nameOf) : []),
      ...section("How this was checked", report.intact ? method(report) : ["Past a break, only the chain is checked."]),
      element("p", "", "The receipt of the last entry is ", element("code", "", report.head)),
    ),
  );
}

const method = ({ seals, seeds, receipts, secrets_proved: proved, unknown_rolls: unknown }: Report) => [
  "Each entry must hold the hash of the one before.",
  receipts > 0 && `The log bears out ${counted(receipts, "receipt")}.`,
  "Coin may only move from one account to another.",
  proved > 0 && `${counted(proved, "revealed secret")} had to match the hash in the log.`,
  seals > 0 && `${counted(seals, "open seal")} had to match the hash in the log, and the dice that were shown.`,
  seeds > 0 && `The dice of ${counted(seeds, "unsealed game")} were worked out again, from the seed and the salts.`,
  unknown > 0 && `This checker does not know the kind of die in ${counted(unknown, "roll")}.`,
  "It does not know the games' rules, such as who should have won. The command sixone verify checks those too.",
];

const cheats = (report: Report, nameOf: (player: string) => string) =>
  [...report.cheats].reverse().map(({ game, roll, player, role, key, own }) => {
    const [name, sender] = [nameOf(player), `${role ? SENDERS[role] : "somebody"} (key ${key})`];
    const whose = own ? `${name}'s, sent by ${sender}` : `sent in ${name}'s name by ${sender}`;
    return `Roll ${roll} of game ${game}: ${whose}.`;
  });
