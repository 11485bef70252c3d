// Every answer about a money sheet can be changed here, whether it was given now or is remembered.

import type { SheetPreview } from "@api";
import type { Input } from "../core/routes.ts";
import { type Change, choice, tick } from "./grid.ts";

const WAYS = [
  ["in", "Coin in"],
  ["out", "Coin out"],
];
const ORDERS = [
  ["dmy", "The day first"],
  ["mdy", "The month first"],
];
const PURSES = [
  ["add", "Add to the purse"],
  ["included", "Are in the purse already"],
  ["replace", "Replace the purse"],
];
const EDITS = [
  ["correct", "Correct the old rows"],
  ["add", "Are added beside the old rows"],
];
const LOST = [
  ["remove", "Are taken back"],
  ["keep", "Stay in the books"],
];
const TOTALS = [
  ["amounts", "The amounts"],
  ["totals", "The running total"],
];

export function sheetSettings(told: Input<"preview_history">, { settings, accounts }: SheetPreview, change: Change) {
  const owners = Object.entries(settings.owners);
  const layout = (field: string) => (value: unknown) => change({ layout: { [field]: value } });
  const totals = told.follow_totals ? "totals" : told.ignore_totals && "amounts";
  const goBy = (to: string) => change({ follow_totals: to === "totals", ignore_totals: to === "amounts" });
  return [
    tick("fill-down", "A blank name or date means “as above”", settings.fill_down, layout("fill_down")),
    tick("balances", "A character's own column shows their purse", settings.balances, layout("balances")),
    choice("dates", "A date such as 3/1/2025 has", ORDERS, settings.dates ?? "", layout("dates")),
    choice("account", "Rows without a name belong to", owners, settings.account ?? "", (account) =>
      change({ account }),
    ),
    Object.entries(settings.names).map(([name, meant], at) =>
      choice(`name-${at}`, `“${name}” is`, [...owners, ["world", "Outside the books"]], meant, (to) =>
        change({ names: { [name]: to } }),
      ),
    ),
    Object.entries(settings.words).map(([word, way], at) =>
      choice(`word-${at}`, `“${word}” means`, WAYS, way, (to) => layout("words")({ [word]: to })),
    ),
    accounts.map(({ account }) =>
      choice(
        `purse-${account}`,
        `The rows of ${settings.owners[account]}`,
        PURSES,
        told.purses?.[account] ?? "",
        (to) => change({ purses: { [account]: to } }),
      ),
    ),
    totals && choice("totals", "Where the running total disagrees, go by", TOTALS, totals, goBy),
    told.changed && choice("changed", "Edited rows", EDITS, told.changed, (changed) => change({ changed })),
    told.missing && choice("missing", "Rows that the sheet lost", LOST, told.missing, (missing) => change({ missing })),
  ];
}
