// The GM moves the calendar on, after a preview of all that falls due.

import type { ClockRead, FundView, Preview } from "@api";
import { purses } from "../books/previews.ts";
import { cells, type Row } from "../books/rows.ts";
import { call, latestOn, onceRead } from "../core/call.ts";
import { coin } from "../core/coin.js";
import { today } from "../core/days.ts";
import { h } from "../core/dom.js";
import { isGm } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { notify } from "../ui/notice.js";
import { count, lines, minor, more, primary, quiet, row } from "../ui/parts.js";
import { schedulesPanel } from "./schedules.ts";
import "./calendar.css";

export const calendarPage = () => [onceRead(latestOn("calendar", "get_clock", {}), clockCard), schedulesPanel()];

const clockCard = (clock: ClockRead) =>
  h(
    "section.purse.today",
    h("h2", "Today in the campaign"),
    h("p.sum", `Day ${clock.day.toLocaleString("en-US")}`),
    clock.date && h("p", h("bdi", clock.date)),
    clock.real_day && quiet(`It was last brought up to the real day ${clock.real_day}.`),
    isGm() &&
      row(
        primary("A week passes…", () => openPassing(clock, 7)),
        minor("A day passes…", () => openPassing(clock, 1)),
        (clock.real_day ?? "") < today() &&
          minor(clock.real_day ? "Catch up with today…" : "Follow real days…", () => openCatchingUp(clock)),
      ),
  );

/** The form holds the day that was on the screen, so two GMs cannot pass the same week twice. */
const openPassing = ({ day, text }: ClockRead, days: number) =>
  openAction("pass_days", {
    title: "Time passes",
    intro: h("p", `${text}.`),
    fixed: { from: day },
    fields: {
      days: { value: days, about: "" },
      date: { label: "The new date in the world", about: "If you like, such as 3 Ches 1492." },
    },
    outcome: whatFallsDue,
    send: async (body) => notify(`${(await call("pass_days", body)).text}.`),
  });

const openCatchingUp = ({ real_day }: ClockRead) =>
  openAction("catch_up", {
    title: real_day ? "Catch up with today" : "Follow real days",
    intro: quiet(
      real_day
        ? `A day passes for each real day since ${real_day}.`
        : "This notes today's date. Each time that you catch up from now on, a day passes for each real one.",
    ),
    fixed: { today: today() },
    submit: real_day ? "Catch up" : "Start from today",
    danger: Boolean(real_day),
    preview: true,
    outcome: whatFallsDue,
    send: async (body) => notify(`${(await call("catch_up", body)).text}.`),
  });

type Heap = Omit<Row, "key"> & { total: number; texts: string[] };

/** A week of thirty players is hundreds of lines. They fold into one for each schedule, after those that go wrong. */
function whatFallsDue(preview: Preview, funds: FundView[]) {
  const heaps = new Map<string, Heap>([
    ["skipped", { title: h("span.loss", "Skipped"), total: 0, texts: [] }],
    ["short", { title: h("span.loss", "Short, and left owing"), total: 0, texts: [] }],
  ]);
  const add = (key: string, title: unknown, amount: number, text: string) => {
    const heap = heaps.get(key) ?? { title, total: 0, texts: [] };
    heap.total += amount;
    heap.texts.push(text);
    heaps.set(key, heap);
  };
  let reached = "";
  for (const [at, event] of preview.events.entries()) {
    const text = preview.narration[at] ?? "";
    if (event.type === "clock_moved") reached = `It will be day ${event.after.day.toLocaleString("en-US")}`;
    else if (event.type === "payment_skipped") add("skipped", null, event.due, text);
    else if (event.type === "transfer" || event.type === "debt_recorded") {
      add(`for ${event.memo}`, h("bdi", event.memo), event.amount + (event.debt ?? 0), text);
      if (event.type === "transfer" && event.debt) add("short", null, event.debt, text);
    } else add("other", "Also", 0, text);
  }
  const filled = [...heaps.values()].filter(({ texts }) => texts.length);
  return h(
    "div.outcome.falls-due",
    h("h3.eyebrow", reached),
    filled.length ? filled.map(heapOf) : h("p", "Nothing falls due."),
    preview.balances.length > 0 && more("Purses afterwards", purses(preview, funds)),
  );
}

const heapOf = ({ title, total, texts }: Heap) =>
  h(
    "details",
    h(
      "summary.line",
      cells({ title, notes: [`${count(texts.length, "line")} to read`], figure: total > 0 && coin(total) }),
    ),
    lines(texts),
  );
