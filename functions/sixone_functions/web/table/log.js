// The ship's log: the ledger's own narration, newest first.

import { senderName } from "../books/entry.ts";
import { h } from "../core/dom.js";
import { fetched, holdsSecrets, store } from "../core/store.js";
import { clock, once, secretsToggle, tag } from "../ui/parts.js";
import { tablesOf } from "./signposts.ts";

const WEIGHTY = new Set([
  "payout",
  "donation",
  "rollover",
  "cheat_caught",
  "round_started",
  "dispute_closed",
  "game_voided",
]);
const LINES_OF_ENTRY = 14;

// A key's id means nothing at the table.
const namesAKey = (event) => event.type.startsWith("key_") && !event.key.invitation;

const undoneIn = (entries) =>
  new Set(
    entries
      .flatMap((entry) => entry.events)
      .filter((event) => event.type === "undone")
      .map((event) => event.seq),
  );

/** The events that have not been undone, each with its entry and its words. */
export function standingEvents(entries) {
  const undone = undoneIn(entries);
  return entries
    .filter((entry) => !undone.has(entry.seq))
    .flatMap((entry) => entry.events.map((event, at) => ({ entry, event, text: entry.narration[at] })));
}

export const within = (game, entries) =>
  entries.map((entry) => {
    const own = (_, at) => (entry.events[at].game ?? game) === game;
    const opened = entry.opened.filter((seal) => seal.game === game);
    return { ...entry, events: entry.events.filter(own), narration: entry.narration.filter(own), opened };
  });

/** The whole of one game's log, or else the latest of the campaign's. */
export function logPanel(game) {
  return h(
    "section.panel.paper.log",
    h("header", h("h2", game ? `Log of game ${game}` : "Ship's log"), holdsSecrets() && secretsToggle()),
    once(game ? fetched(`/log?game=${game}`, "entries") : { value: store }, ({ entries }) => {
      const undone = undoneIn(entries);
      const shown = (game ? within(game, entries) : entries).filter((entry) => !entry.action.endsWith("_key")).reverse();
      const unsealed = new Set(entries.flatMap((entry) => entry.opened).map((seal) => seal.sealed));
      const tables = tablesOf(shown);
      return h(
        "ol",
        { tabindex: 0, "aria-label": "Entries, newest first" },
        shown.map((entry, at) => logEntry(entry, undone.has(entry.seq), tables[at], unsealed)),
      );
    }),
  );
}

function logEntry(entry, undone, table, unsealed) {
  const cheats = (seals) => seals.filter((seal) => seal.contents.verdict);
  const opened = entry.opened.length > 1 ? cheats(entry.opened) : entry.opened;
  const rollName = ({ roll, game }) => (game === entry.subject ? `Roll ${roll}` : `Roll ${roll} of ${game}`);
  // A GM is told all that happened, but the whole table may be looking at this screen.
  const told = entry.public ?? entry.narration;
  const secrets = entry.public ? (store.secretsShown ? entry.narration : []) : (entry.confided ?? []);
  const left = told.length - LINES_OF_ENTRY;
  return h(
    "li",
    { "data-key": entry.hash, class: undone && "undone" },
    h("small", h("b", entry.seq), h("time", { datetime: entry.time }, clock(entry.time))),
    h(
      "div",
      table && h("bdi.at-table", table),
      undone && tag("Undone"),
      entry.reversed_by && tag(`Reversed by ${entry.reversed_by}`),
      told.slice(0, LINES_OF_ENTRY).map((text) => {
        const event = entry.events[entry.narration.indexOf(text)];
        return !(event && namesAKey(event)) && h("p", { class: WEIGHTY.has(event?.type) && "weighty" }, text);
      }),
      left > 0 && h("p", `and ${left} more`),
      secrets
        .filter((text) => !told.includes(text))
        .slice(0, LINES_OF_ENTRY)
        .map((text) => h("p.secret", tag(entry.public ? "Secret" : "More"), ` ${text}`)),
      opened.map((seal) => h("p.secret", tag(rollName(seal)), ` ${seal.text}. ${seal.sent}.`)),
      store.secretsShown &&
        cheats(entry.seals).map((seal) =>
          h("p.secret", tag(unsealed.has(seal.sealed) ? "Unsealed" : "Sealed"), ` ${seal.text}. ${seal.sent}.`),
        ),
      entry.by && h("small", opened.length ? "Unsealed by " : "Sent by ", h("bdi", senderName(entry))),
    ),
  );
}
