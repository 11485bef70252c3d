// A write without an answer may have landed. The page asks the ledger until it knows.

import type { RequestOutcome } from "@api";
import { request } from "./api.js";
import { routeTo } from "./routes.ts";
import { markOf, recall, remember, session } from "./session.js";

const OVERDUE_MS = 1500;
export const FORGOTTEN_MS = 10 * 60_000;
const KEPT_MS = 24 * 60 * 60_000;

type Unanswered = {
  /** This is the request as text, or null if the key is a form's, which no other write may borrow. */
  asked: string | null;
  onLanded: (narration: string[]) => void;
  since: number;
  lookedAt?: string;
};

/** This much of a write outlasts the page. It has only a `mark` of the request, which may hold a secret. */
type Kept = { key: string; path: string; mark: number; since: number; told?: boolean };

const unanswered = new Map<string, Unanswered>();

const shelf = () => `unanswered.${session.campaign}.${markOf(session.key)}`;
export const keptWrites = () => ((recall(shelf()) ?? []) as Kept[]).filter(({ since }) => Date.now() - since < KEPT_MS);
const keptBut = (key: string) => keptWrites().filter((write) => write.key !== key);
export const keep = (write: Kept) => remember(shelf(), [...keptBut(write.key), write]);

export const isAwaited = (key: string) => unanswered.has(key);

export const outcomeOf = async (key: string): Promise<RequestOutcome> =>
  JSON.parse((await request(routeTo("find_request", { idempotency_key: key }).address)).text);

/** Gives the words of the write's entry, if the log is seen to hold it before the write is answered. */
export const expectAnswer = (key: string, asked: string | null) =>
  new Promise<string[]>((onLanded) => unanswered.set(key, { asked, onLanded, since: Date.now() }));

export function answered(key: string) {
  unanswered.delete(key);
  remember(shelf(), keptBut(key));
}

/** A button that is tapped again, while the page cannot tell what its last tap did, means the same thing. */
export const keyAwaiting = (asked: string) => [...unanswered].find(([, write]) => write.asked === asked)?.[0];

/** Asks after each overdue write, once for each `head` of the log. */
export function lookForUnanswered(head: string) {
  for (const [key, write] of unanswered) {
    if (write.lookedAt !== head && Date.now() - write.since > OVERDUE_MS) lookFor(key, write, head);
  }
}

async function lookFor(key: string, write: Unanswered, head: string) {
  write.lookedAt = head;
  let outcome: RequestOutcome;
  try {
    outcome = await outcomeOf(key);
  } catch {
    write.lookedAt = undefined;
    return;
  }
  if (unanswered.get(key) !== write) return;
  if (outcome.entry || Date.now() - write.since > FORGOTTEN_MS) answered(key);
  if (outcome.entry) write.onLanded(outcome.narration);
}
