// A schedule is a payment, or interest on a debt, that the calendar sets off every so many days.

import type { ScheduleView } from "@api";
import { accountChoices, accountField, readFunds, THE_PARTY, WORLD } from "../books/accounts.ts";
import {
  categoryField,
  paymentIn,
  readAccounts,
  type Start,
  secretField,
  sidesAndAmount,
} from "../books/payment_fields.ts";
import { latestOn, onceRead } from "../core/call.ts";
import { h } from "../core/dom.js";
import { isGm } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { numberField, radioField } from "../ui/fields.js";
import { items, minor, panel, row } from "../ui/parts.js";

const EVERY = { label: "Every so many days", about: "It first runs that many days from today.", value: 7 };
const PERCENT = "Percent of the debt, each time";

export const schedulesPanel = () =>
  panel(
    "Schedules",
    isGm() && [minor("Add a payment…", openNewPayment), minor("Add interest…", openNewInterest)],
    onceRead(latestOn("calendar", "list_schedules", {}, "schedules"), ({ schedules }) =>
      items(schedules.map(scheduleRow), "Nothing is scheduled. Upkeep, wages and rent can be paid as the days pass."),
    ),
  );

const scheduleRow = (schedule: ScheduleView) => [
  [h("p", schedule.text), h("small", `Next on day ${schedule.next.toLocaleString("en-US")}`)],
  isGm() &&
    minor("Change…", () => openSchedule(schedule), {
      "aria-label": `Change ${schedule.name}`,
      "data-key": schedule.id,
    }),
];

async function paymentQuestions(start: Start) {
  const ifShort = [
    ["debt", "It runs up a debt"],
    ["skip", "That payment is skipped"],
  ];
  return {
    fields: [
      sidesAndAmount(await readAccounts(), start),
      radioField("short", "If a purse is short", ifShort, start.on_credit ? "debt" : "skip"),
      categoryField(start.category),
      secretField(start.secret),
    ],
    read: async (data: FormData) => ({
      payment: { ...(await paymentIn(data)), memo: start.memo, on_credit: data.get("short") === "debt" },
    }),
  };
}

const openNewPayment = async () =>
  openAction("add_schedule", {
    title: "Schedule a payment",
    fields: { name: { about: "Such as Upkeep." }, every: EVERY },
    extra: await paymentQuestions({ from: THE_PARTY, to: WORLD, sharing: "each", on_credit: true }),
  });

async function openNewInterest() {
  const accounts = accountChoices(await readFunds());
  return openAction("add_schedule", {
    title: "Charge interest on a debt",
    fields: { name: { value: "Interest" }, every: EVERY },
    extra: {
      fields: [
        accountField("debtor", "Owed by", accounts),
        accountField("creditor", "Owed to", accounts),
        numberField("percent", PERCENT, 1, undefined, { required: true }),
      ],
      read: (data) => ({
        interest: {
          debtor: String(data.get("debtor")),
          creditor: String(data.get("creditor")),
          percent: Number(data.get("percent")),
        },
      }),
    },
  });
}

async function openSchedule(schedule: ScheduleView) {
  const { id, name, every, payment, interest } = schedule;
  return openAction("change_schedule", {
    title: "Change the schedule",
    intro: row(minor("End the schedule…", () => openEnding(schedule))),
    fixed: { schedule: id },
    fields: {
      name: { value: name, required: true },
      every: { label: EVERY.label, value: every, required: true },
      ...(interest && { percent: { label: PERCENT, value: interest.percent, required: true } }),
    },
    extra: payment ? await paymentQuestions(payment) : undefined,
  });
}

const openEnding = ({ id, text }: ScheduleView) =>
  openAction("change_schedule", {
    title: "End the schedule?",
    intro: h("p", `${text}.`),
    fixed: { schedule: id, closed: true },
    fields: {},
    submit: "End the schedule",
  });
