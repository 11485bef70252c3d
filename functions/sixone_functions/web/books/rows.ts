// Every list in Books has one kind of row: what it is on the left, and its figure on the right.

import type { Balance } from "@api";
import { signedCoin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { button } from "../ui/parts.js";
import "./rows.css";

export type Row = {
  key: string | number;
  title: unknown;
  notes?: unknown[];
  figure?: unknown;
  beneath?: unknown;
  footnotes?: unknown[];
  struck?: boolean;
  /** This is an address to go to, or an action. */
  opens?: string | (() => unknown);
};

/** The largest coin of a sum stands out, and the rest follows in smaller type. */
export function sum(text: string) {
  const [largest, ...rest] = text.split(/ (?=\d)/);
  return [largest, rest.length > 0 && [" ", h("span.lesser", rest.join(" "))]];
}

export const change = (amount: number) =>
  h("span", { class: amount > 0 ? "gain" : amount < 0 && "loss" }, sum(signedCoin(amount)));

export const debtNotes = ({ owes, owed, display }: Pick<Balance, "owes" | "owed" | "display">) => [
  owes > 0 && `Owes ${display.owes}`,
  owed > 0 && `Is owed ${display.owed}`,
];

const dotted = (parts: unknown[]) => parts.filter(Boolean).flatMap((part, at) => (at ? [" · ", part] : [part]));

export const cells = ({ title, notes = [], figure, beneath, footnotes = [], struck }: Omit<Row, "key">) => [
  h(
    "span.pair",
    h("span.title", title),
    " ",
    h(struck ? "s.figure" : "span.figure", typeof figure === "string" ? sum(figure) : figure),
  ),
  " ",
  h("small.pair", h("span.notes", dotted(notes)), " ", h("span.beneath", beneath)),
  footnotes.some(Boolean) && [" ", h("small", dotted(footnotes))],
];

function rowOf(row: Row) {
  const { opens, key } = row;
  const whole =
    typeof opens === "function"
      ? button(cells(row), opens, { class: "line" })
      : h(opens ? "a.line" : "div.line", { href: opens }, cells(row));
  return h("li", { "data-key": key }, whole);
}

export const rows = (list: Row[]) => list.length > 0 && h("ul.rows", list.map(rowOf));

export const longDay = (time: string) =>
  new Date(time).toLocaleDateString([], { weekday: "short", day: "numeric", month: "short", year: "numeric" });

/** A row from a money sheet has its own day, which is the same in every time zone. */
export const momentOf = ({ time, day }: { time: string; day?: string | null }) => (day ? `${day}T12:00` : time);

/** It gathers neighbours that have the same key. */
export function runsOf<Item>(items: Item[], keyOf: (item: Item) => unknown) {
  const runs: [Item, ...Item[]][] = [];
  for (const item of items) {
    const run = runs.at(-1);
    if (run && keyOf(run[0]) === keyOf(item)) run.push(item);
    else runs.push([item]);
  }
  return runs;
}

export const rowsByDay = (list: (Row & { time: string })[]) =>
  runsOf(list, (row) => longDay(row.time)).map((run) =>
    h("div.day", { "data-key": longDay(run[0].time) }, h("h3.eyebrow", longDay(run[0].time)), rows(run)),
  );
