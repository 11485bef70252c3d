// Some lists are long and seldom change. They are read again only after news that concerns them, and not at every roll.

import type { LogEntry } from "@api";

type Event = LogEntry["events"][number];

/** Any list can name an account, and who keeps a fund decides what a key may do. */
const CONCERNS_ALL: Event["type"][] = ["player_added", "player_changed", "player_withdrawn", "fund_changed"];
const TOPICS = {
  offers: ["offer_changed", "offer_taken", "proposed", "proposal_closed", "clock_moved"],
  proposals: ["proposed", "proposal_closed", "group_changed"],
  groups: ["group_changed"],
  calendar: ["schedule_changed", "clock_moved", "group_changed"],
} satisfies Record<string, Event["type"][]>;

export type Topic = keyof typeof TOPICS;

const lastNews = new Map<string, string>();

/** `hash` is that of the log's last entry. Without `events`, the page has missed some, and anything may have changed. */
export function noteNews(hash: string, events?: Event[]) {
  for (const [topic, types] of Object.entries<Event["type"][]>(TOPICS)) {
    const concerned = events?.some(({ type }) => types.includes(type) || CONCERNS_ALL.includes(type)) ?? true;
    if (concerned) lastNews.set(topic, hash);
  }
}

export const lastNewsOf = (topic: Topic) => lastNews.get(topic);
