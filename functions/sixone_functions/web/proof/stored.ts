// This is the stored format, as far as the checker reads it.

import type { LogEntry, SealView } from "@api";

export type Event = LogEntry["events"][number];
export type EventOf<Type> = Extract<Event, { type?: Type }>;
export type Thrown = EventOf<"roll" | "cheat_caught">;
export type Posting = Extract<Event, { target: string }>;
export type Dice = EventOf<"roll">["dice"];
export type Seal = SealView["contents"];
export type OpenSeal = Pick<SealView, "seq" | "index" | "game" | "roll" | "player" | "sealed">;
export type Entry = Pick<LogEntry, "seq" | "time" | "prev" | "action" | "subject" | "command" | "events"> & {
  format: number;
  campaign: string;
  by?: LogEntry["by"];
  /** This is the hash of its secret part, if the line has only the public side of what happened. */
  secret?: string;
};

export type Receipt = { seq: number; hash: string };
/** Each problem answers one of the three questions with a no. */
export type About = "log" | "money" | "dice";
export type Problem = { seq: number; detail: string; about: About };

export const isThrown = (event: Event): event is Thrown => event.type === "roll" || event.type === "cheat_caught";
export const isPosting = (event: Event): event is Posting => "target" in event;
export const problemAt = (seq: number, fault: string, about: About = "log"): Problem => ({
  seq,
  detail: `Entry ${seq}: ${fault}`,
  about,
});

/** Gives each face by the purpose under which the ledger draws it. */
export const facesOf = (dice: Dice): [string, number][] =>
  "faces" in dice ? dice.faces.map((face, at) => [`die:${at + 1}`, face]) : Object.entries(dice);

/** Compares JSON. A field that is null counts as one that is left out. */
export function same(one: unknown, other: unknown): boolean {
  if (!one || !other || typeof one !== "object" || typeof other !== "object") return (one ?? null) === (other ?? null);
  return Object.keys({ ...one, ...other }).every((name) => same(Reflect.get(one, name), Reflect.get(other, name)));
}

export function parseEntry(line: string): Entry | null {
  try {
    const entry = JSON.parse(line);
    return Number.isSafeInteger(entry.seq) && Array.isArray(entry.events) ? entry : null;
  } catch {
    return null;
  }
}
