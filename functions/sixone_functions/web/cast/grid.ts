// A file as a grid, with a role above each column and each row's fate beside it, and the questions that it raises.
// Nothing is decided here: each change goes to the ledger, and the next preview is drawn.

import type { Grid, GridColumn, GridRow, Question } from "@api";
import { h } from "../core/dom.js";
import { selectField } from "../ui/fields.js";
import { button, count, minor, more, row } from "../ui/parts.js";
import "./grid.css";

export type Sets = Record<string, unknown>;
/** Merges `sets` into the request, previews it, and draws the answer. */
export type Change = (sets: Sets) => unknown;

const MOST_BUTTONS = 4;
const MOST_QUESTIONS = 5;

export function answered<Request extends object>(request: Request, sets: Sets): Request {
  const before = new Map(Object.entries(request));
  const merged = Object.entries(sets).map(([key, value]) => [
    key,
    value?.constructor === Object ? answered(before.get(key) ?? {}, value as Sets) : value,
  ]);
  return { ...request, ...Object.fromEntries(merged) };
}

/** Draws into `holder`, and keeps the keyboard's place and the grid's scrolling. */
export function drawInPlace(holder: HTMLElement, ...children: unknown[]) {
  const focused = holder.contains(document.activeElement) && document.activeElement?.getAttribute("name");
  const before = holder.querySelector<HTMLElement>(".grid");
  const { scrollLeft: left, scrollTop: top } = before ?? { scrollLeft: 0, scrollTop: 0 };
  const opened = holder.querySelector("details")?.open;
  holder.replaceChildren(...h("div", children).childNodes);
  holder.querySelector("details")?.toggleAttribute("open", Boolean(opened));
  const after = holder.querySelector<HTMLElement>(".grid");
  const wanted = after?.querySelector<HTMLElement>(".wanted");
  if (after && after.dataset.shows === before?.dataset.shows) after.scrollTo({ left, top });
  else if (after && wanted) after.scrollTop = wanted.offsetTop - after.clientHeight / 2;
  if (focused) holder.querySelector<HTMLElement>(`[name="${CSS.escape(focused)}"]`)?.focus({ preventScroll: true });
}

export function questionList(questions: Question[], change: Change) {
  const later = questions.length - MOST_QUESTIONS;
  return [
    questions.slice(0, MOST_QUESTIONS).map((question, at) => asked(question, at, change)),
    later > 0 && h("p.quiet", `And ${count(later, "more question")}.`),
  ];
}

function asked({ text, answers = [], sheet, line }: Question, at: number, change: Change) {
  const labels = answers.map(({ label }, index) => [String(index), label]);
  const pick = (index: string) => change(answers[Number(index)]?.sets ?? {});
  const show = async () => {
    await change({ window: { sheet, line } });
    document.querySelector(".grid")?.scrollIntoView({ block: "center" });
  };
  return h(
    "div.doubt.question",
    { role: "group", "aria-label": text },
    h("p", text),
    answers.length > MOST_BUTTONS && choice(`answer-${at}`, "Your answer", labels, "", pick),
    row(
      answers.length <= MOST_BUTTONS && answers.map(({ label, sets }) => button(label, () => change(sets))),
      Boolean(line) && minor("Show", show),
    ),
  );
}

/** While `chosen` is not among the options, none is shown as given. */
export function choice(name: string, label: string, options: string[][], chosen: string, pick: (to: string) => void) {
  const isGiven = options.some(([value]) => value === chosen);
  const field: HTMLElement = selectField(name, label, isGiven ? options : [["", "Choose…"], ...options], chosen);
  field.onchange = ({ target }) => {
    const { value } = target as HTMLSelectElement;
    if (value) pick(value);
  };
  return field;
}

export function tick(name: string, label: string, checked: boolean, set: (checked: boolean) => void) {
  const onchange = ({ target }: Event) => set((target as HTMLInputElement).checked);
  return h("label.choice", h("input", { type: "checkbox", name, checked, onchange }), h("span", h("bdi", label)));
}

/** `settings` are more controls for this kind of import. `line` is scrolled to. */
export function sheetGrid(grid: Grid, change: Change, { settings = [] as unknown[], line = 0 } = {}) {
  const headings = h("tr", h("th", { scope: "col" }, "Line"), grid.columns.map(heading(grid, change)));
  return [
    grid.tabs.length > 1 && tabChoices(grid, change),
    h(
      "div.grid",
      { role: "group", "aria-label": "The sheet", tabindex: 0, "data-shows": `${grid.sheet} ${line}` },
      h("table", h("thead", headings), h("tbody", grid.rows.map(gridRow(grid, change, line)))),
    ),
    grid.pages.length > 1 && pageChoice(grid, change),
    more("More about how it is read", headingsChoice(grid, change), encodingChoice(grid, change), settings),
  ];
}

function tabChoices({ tabs, sheet }: Grid, change: Change) {
  const now = Object.fromEntries(tabs.map(({ name, read }) => [name, read]));
  const ticks = tabs.map(({ name, read }, at) =>
    tick(`tab-${at}`, name, read, (wanted) => change({ layout: { sheets: { ...now, [name]: wanted } } })),
  );
  const names = tabs.map(({ name }) => [name, name]);
  return [
    h("fieldset.choices.many", h("legend", "Tabs to read"), ticks),
    choice("shown", "Tab to look at", names, sheet, (name) => change({ window: { sheet: name, line: 0 } })),
  ];
}

const heading =
  ({ roles }: Grid, change: Change) =>
  ({ letter, key, role }: GridColumn) => {
    const pick = (to: string) => change({ layout: { columns: { [key]: to } } });
    const control = key
      ? choice(`role-${letter}`, `Column ${letter}`, Object.entries(roles), role ?? "", pick)
      : letter;
    return h("th", { scope: "col", class: key && !role && "open" }, control);
  };

const gridRow =
  ({ columns }: Grid, change: Change, wanted: number) =>
  ({ line, key, cells, fate, text }: GridRow) => {
    const set = (read: boolean) => change({ layout: { lines: { [key]: read ? "keep" : "skip" } } });
    const control = key && fate !== "heading" ? tick(`line-${line}`, `${line}`, fate !== "left_out", set) : `${line}`;
    return h(
      "tr",
      { class: `fate-${fate}${line === wanted ? " wanted" : ""}` },
      h("th", { scope: "row" }, control, h("small", text)),
      columns.map(({ role }, at) => h("td", { class: role === "ignore" && "ignored" }, h("bdi", cells[at] ?? ""))),
    );
  };

function pageChoice({ pages, rows, sheet }: Grid, change: Change) {
  const options = pages.map((line) => [String(line), `From line ${line.toLocaleString("en-US")}`]);
  const show = (line: string) => change({ window: { sheet, line: Number(line) } });
  return choice("page", "Rows to look at", options, String(rows[0]?.line), show);
}

function headingsChoice({ rows, headings }: Grid, change: Change) {
  const lines = new Set([0, headings, ...rows.slice(0, 30).map(({ line }) => line)]);
  const options = [...lines].sort((a, b) => a - b).map((line) => [String(line), line ? `On line ${line}` : "None"]);
  return choice("headings", "Headings", options, String(headings), (to) =>
    change({ layout: { headings: Number(to) } }),
  );
}

function encodingChoice({ encoding, encodings }: Grid, change: Change) {
  if (!encoding) return null;
  const options = Object.entries({ [encoding]: encoding, ...encodings });
  return choice("encoding", "Encoding of the letters", options, encoding, (to) => change({ layout: { encoding: to } }));
}
