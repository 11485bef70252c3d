// Some lists are long and seldom change. They are read again only after news that concerns them, and not at every roll.

import type { LogEntry } from "@api";

type Event = LogEntry["events"][number];

const ofType =
  (...types: Event["type"][]) =>
  (event: Event) =>
    types.includes(event.type);

/** Any list can name an account, and who keeps a fund decides what a key may do. */
const concernsAll = ofType("player_added", "player_changed", "player_withdrawn", "fund_changed");
const TOPICS = {
  offers: ofType("offer_changed", "offer_taken", "proposed", "proposal_closed", "clock_moved"),
  proposals: ofType("proposed", "proposal_closed", "group_changed"),
  groups: ofType("group_changed"),
  calendar: ofType("schedule_changed", "clock_moved", "group_changed"),
  debts: (event: Event) => ("debt" in event && Boolean(event.debt)) || ofType("due_changed", "clock_moved")(event),
};

export type Topic = keyof typeof TOPICS;

const lastNews = new Map<string, string>();

/** `hash` is that of the log's last entry. Without `events`, the page has missed some, and anything may have changed. */
export function noteNews(hash: string, events?: Event[]) {
  for (const [topic, concerns] of Object.entries(TOPICS))
    if (!events || events.some((event) => concerns(event) || concernsAll(event))) lastNews.set(topic, hash);
}

export const lastNewsOf = (topic: Topic) => lastNews.get(topic);
