// An entry can commit to a secret part. Once every one is revealed, the hidden purses can be added up too.

import type { Accounts } from "./accounts.ts";
import { digest } from "./hashes.ts";
import { type Entry, type Event, type Problem, problemAt } from "./stored.ts";

export class Secrets {
  count = 0;
  proved = 0;

  private readonly faults: Problem[] = [];
  private books: Accounts | null = null;
  private latest: { entry: Entry; events: Event[]; revealed?: true } | null = null;

  /** These count only once nothing is missing from the books. */
  get problems() {
    return this.proved === this.count ? this.faults : [];
  }

  /** Call this before the entry is posted to the public `accounts`. */
  open(entry: Entry, accounts: Accounts) {
    if (entry.secret) {
      this.count++;
      this.books ??= accounts.unveiled();
    }
    this.latest = { entry, events: entry.events };
  }

  /** Says whether this is the secret part that the latest entry committed to. */
  reveal(seq: number, text: string) {
    const { latest } = this;
    if (!latest || latest.revealed || latest.entry.seq !== seq || digest(text) !== latest.entry.secret) return false;
    this.latest = { ...latest, events: JSON.parse(text).events, revealed: true };
    this.proved++;
    return true;
  }

  close() {
    const { latest, books } = this;
    this.latest = null;
    if (!latest || !books || this.proved < this.count) return;
    books.post(latest.events);
    for (const fault of books.faults(latest.events)) this.faults.push(problemAt(latest.entry.seq, fault, "money"));
  }
}
