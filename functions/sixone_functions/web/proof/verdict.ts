// The verdict says in plain words what was checked, and what was not.

import type { Report } from "./report.ts";
import "./verdict.css";

const MAX_LISTED = 20;
const SENDERS = { gm: "the GM's key", player: "a player's key", bot: "a bot's key", reader: "a reader's key" };

const count = (number: number, one: string, many = `${one}s`) =>
  `${number.toLocaleString("en-US")} ${number === 1 ? one : many}`;

export const senderOf = (role: keyof typeof SENDERS | null | undefined, key: string) =>
  `${role ? SENDERS[role] : "the key"} ${key}`;

function element(name: string, className: string, ...children: (Node | string)[]) {
  const made = Object.assign(document.createElement(name), { className });
  made.append(...children);
  return made;
}

function section(heading: string, sentences: (string | false)[]) {
  const all = sentences.filter((text) => text !== false);
  const shown = all.length > MAX_LISTED ? [...all.slice(0, MAX_LISTED), `And ${all.length - MAX_LISTED} more.`] : all;
  const list = element("ul", "", ...shown.map((text) => element("li", "", text)));
  return all.length ? [element("h3", "", heading), list] : [];
}

export function verdict(report: Report, nameOf = (player: string) => player) {
  const { ok, entries, problems } = report;
  const summary = ok
    ? `This device found nothing wrong in ${count(entries, "entry", "entries")}.`
    : `This device found ${count(problems.length, "problem")}.`;
  const details = problems.map(({ detail }) => detail);
  return element(
    "div",
    "verdict",
    element("p", "", element("b", ok ? "sound" : "unsound", ok ? "Sound" : "Unsound"), ` ${summary}`),
    ...section("Wrong", details),
    ...section("Checked", ok ? checked(report) : []),
    ...section("Not proved", report.intact ? unproved(report) : ["Past the first break, only the chain was checked."]),
    ...section("Cheats in open seals", report.intact ? cheats(report, nameOf) : []),
  );
}

const checked = ({ seals, seeds, redrawn_rolls: redrawn, receipts }: Report) => [
  "Each entry holds the hash of the one before.",
  "Coin only moves from one account to another, and no purse or pool goes below zero.",
  seals > 0 && `${count(seals, "open seal")}, against what was committed and the dice that were shown.`,
  seeds > 0 && `${count(seeds, "published seed")}, from which ${count(redrawn, "ledger roll")} came out the same.`,
  receipts > 0 && `The log bears out ${count(receipts, "receipt")}.`,
];

function unproved(report: Report) {
  const some = (number: number, one: string, many: string, rest: string) =>
    number > 0 && `${count(number, one, many)} ${rest}`;
  const { unchecked_rolls, unshared_rolls, typed_rolls, physical_rolls, unknown_rolls } = report;
  return [
    some(
      unchecked_rolls,
      "ledger roll is",
      "ledger rolls are",
      "still sealed. Nobody can check such dice until the GM unseals their whole game.",
    ),
    some(unshared_rolls, "ledger roll", "ledger rolls", "had no player's salt, so the host could foresee the dice."),
    some(typed_rolls, "ledger roll has", "ledger rolls have", "a cheat with numbers that its sender typed in."),
    some(physical_rolls, "roll was", "rolls were", "made with real dice. The log shows only what was typed in."),
    some(unknown_rolls, "ledger roll", "ledger rolls", "drew a kind of die that this checker does not know."),
    report.ok && !report.receipts && "That this is the log which you saw before. A receipt would show it.",
    "The games' rules: totals, winners, payouts and what a cheat may do. The command sixone verify also replays those.",
  ];
}

const cheats = (report: Report, nameOf: (player: string) => string) =>
  [...report.cheats].reverse().map(({ game, roll, player, role, key, own }) => {
    const [name, sender] = [nameOf(player), senderOf(role, key)];
    const whose = own ? `${name}'s, sent by ${sender}` : `sent in ${name}'s name by ${sender}`;
    return `Roll ${roll} of game ${game}: ${whose}.`;
  });
