// The postings add up to the coin and the debts of each account.

import { type Event, isPosting } from "./stored.ts";

/** A figure is an account's coin, under its id, or what it is owed less what it owes, under this name. */
export const netOwedTo = (account: string) => `owed ${account}`;
export const accountOf = (figure: string) => figure.replace(/^owed /, "");

export class Accounts {
  readonly figures = new Map<string, number>();
  /** These are the characters and funds that began in the entries read, so their figures are whole. */
  readonly opened = new Set<string>();
  /** This says whether an account is hidden, for those of which the entries read have said. */
  readonly hidden = new Map<string, boolean>();

  /** In `veiled` books, a hidden account's coin is only what was seen to move, so it can go below zero. */
  constructor(private readonly veiled = true) {}

  /** Gives the same books, to go on with all that happened in secret. */
  unveiled() {
    const whole = new Accounts(false);
    for (const [figure, amount] of this.figures) whole.figures.set(figure, amount);
    for (const account of this.opened) whole.opened.add(account);
    return whole;
  }

  figure(name: string) {
    return this.figures.get(name) ?? 0;
  }

  post(events: Event[]) {
    for (const event of events) {
      const added = event.type === "player_added" ? event.player : event.type === "fund_opened" ? event.fund : null;
      const account = event.type === "player_changed" || event.type === "fund_changed" ? event.after : added;
      if (added) this.opened.add(added.id);
      if (account) this.hidden.set(account.id, Boolean(account.hidden));
      if (!isPosting(event)) continue;
      this.move(event.source, event.target, event.amount);
      this.move(netOwedTo(event.source), netOwedTo(event.target), event.debt ?? 0);
    }
  }

  /** Call this once the events are posted, and only if every earlier entry was. */
  *faults(events: Event[]) {
    const postings = events.filter(isPosting);
    if (postings.some(({ amount, debt = 0 }) => ![amount, debt].every(Number.isSafeInteger) || amount < 0)) {
      yield "coin is not conserved: it moves a sum that is not a whole number of coins.";
    }
    for (const account of new Set(postings.flatMap(({ source, target }) => [source, target]))) {
      const coin = account === "world" || this.isOutOfSight(account) ? 0 : this.figure(account);
      if (coin < 0) yield `it leaves ${account} below zero.`;
      if (coin && !this.opened.has(account) && !/^(pool|church):/.test(account)) {
        yield `it puts coin in ${account}, which is no account.`;
      }
    }
  }

  /** A fund that nobody knows of goes by an alias in its debts. */
  private isOutOfSight(account: string) {
    return this.veiled && (this.hidden.get(account) ?? /^unseen_\d+$/.test(account));
  }

  private move(source: string, target: string, amount: number) {
    if (!amount) return;
    this.figures.set(source, this.figure(source) - amount);
    this.figures.set(target, this.figure(target) + amount);
  }
}
