// A recap tells a night in a few lines: what to write on each sheet, and text for the group's chat.

import type { Change, Recap } from "@api";
import { call, latest, onceRead } from "../core/call.ts";
import { READERS_ZONE } from "../core/days.ts";
import { h } from "../core/dom.js";
import { isGm, isMine, redraw } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { QUESTIONS } from "../proof/answers.ts";
import { offerToUnseal, sealedRows } from "../proof/page/sealed_games.ts";
import { openForm } from "../ui/dialog.js";
import { numberField, numberIn } from "../ui/fields.js";
import { count, figures, lines, minor, panel, primary, quiet } from "../ui/parts.js";
import { copyable } from "../ui/sharing.js";
import { accountLabel } from "./accounts.ts";
import { folded } from "./previews.ts";
import { change, longDay, rows, sum } from "./rows.ts";

const SO_FAR = "The night so far";

let after: number | undefined; // Left out, the ledger knows where the night began.

const titleOf = (number: number | string, name: string | null) => `Night ${number}${name ? `: ${name}` : ""}`;

export function recapPage(night?: string) {
  const query = night ? { night: Number(night) } : { after };
  const nights = latest("list_nights", {}, "nights").value?.nights ?? [];
  const links = [
    ...(night ? [{ key: 0, title: SO_FAR, opens: "#books/recap" }] : []),
    ...nights.map(({ number, name, time }) => ({
      key: number,
      title: titleOf(number, name),
      notes: [`Closed ${longDay(time)}`],
      opens: `#books/recap/${number}`,
    })),
  ];
  return [
    onceRead(latest("get_recap", { ...query, ...READERS_ZONE }), (recap) => [
      night ? panel(titleOf(night, recap.name), null, summary(recap)) : panel(SO_FAR, actions(recap), summary(recap)),
      recap.since && [checks(recap), panel("For the group's chat", null, forChat(recap))],
    ]),
    links.length > 0 && panel("Nights", null, folded(links, rows)),
  ];
}

/** The text ends with a receipt, which a player need not look at. */
const forChat = ({ text }: Recap) => copyable("Recap", text, "Copy the recap", 12, isGm() ? "" : "Show the text");

const checks = ({ dice, sealed_games: sealed }: Recap) =>
  panel(
    "What is proved",
    h("a", { href: "#books/audit" }, "Check on this device"),
    h("p", h("b", `${QUESTIONS.log} ${QUESTIONS.money}`), " Not checked yet, since a recap is only the host's word."),
    h("p", h("b", QUESTIONS.dice), ` ${dice.text}`),
    sealed.length > 0 && sealedRows(sealed),
  );

const actions = (recap: Recap) => [
  isGm() && recap.since && primary("Close the night…", () => openClosing(recap)),
  minor("Start from…", () => openStart(recap)),
];

function summary({ since, until, games, undos, changes, funds, highlights }: Recap) {
  if (!since || !until) return quiet("Nothing has happened yet.");
  const days = [...new Set([longDay(since), longDay(until)])].join(" to ");
  const table = (label: string, headings: string[], all: Change[]) =>
    all.length > 0 &&
    figures(
      label,
      [...headings, "Purse after"],
      [...all]
        .sort((one, other) => isMine(other.player) - isMine(one.player))
        .map((line) => [accountLabel(line.player), change(line.change), sum(line.display.purse)]),
    );
  return [
    quiet(`${days}: ${count(games, "game")} played to the end`, undos > 0 && `, and ${count(undos, "undo")}`, "."),
    table("Changes in coin", ["Character", "For the sheet"], changes),
    table("Changes in funds", ["Fund", "Change"], funds),
    highlights.length > 0 && lines(highlights.map(({ text }) => text)),
  ];
}

async function openClosing(recap: Recap) {
  const unsealing = await offerToUnseal(recap.after);
  return openAction("close_night", {
    intro: quiet("Its recap is kept, and the next one runs from here, with all that happens between nights."),
    fields: { name: { label: "A name for it, if you like" } },
    extra: unsealing,
    send: async (body) => {
      await unsealing.carryOut();
      const { events } = await call("close_night", body);
      after = undefined;
      for (const event of events) if (event.type === "night_closed") location.hash = `#books/recap/${event.number}`;
    },
  });
}

const openStart = (recap: Recap) =>
  openForm("Where the night began", {
    fields: [
      numberField("after", "After entry", 0, recap.seq, { value: after }),
      quiet("Left blank, it begins after the last night that was closed."),
    ],
    submit: "Show the recap",
    run: (data: FormData) => {
      after = numberIn(data, "after");
      redraw();
    },
  });
