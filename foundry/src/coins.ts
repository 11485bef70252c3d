// Counting a sheet's coins, and changing their worth while disturbing their mix as little as possible.

import type { CampaignView } from "@api";

/** How many of each coin, by the sheet's own names for them. A sheet has its own pouch, and one for each container. */
export type Pouch = Record<string, number>;
type Coin = { key: string; worth: number; shown: boolean };

const ON_SHEETS: Record<string, string[]> = { cr: ["gc", "credits"] };

export class Currency {
  /** The largest comes first. Coins that the campaign does not have are left alone. */
  private readonly coins: Coin[];

  constructor(
    private readonly campaign: CampaignView,
    sheet: Pouch,
  ) {
    this.coins = campaign.coins.flatMap(({ symbol, worth }) =>
      [symbol, ...(ON_SHEETS[symbol] ?? [])]
        .filter((key) => key in sheet)
        .map((key) => ({ key, worth, shown: campaign.shown_coins.includes(symbol) })),
    );
  }

  /** Says why these pouches cannot be kept in step, if they cannot. */
  faultIn(pouches: Pouch[]): string | null {
    if (this.coins.at(-1)?.worth !== 1) return `The sheet has no place for ${this.campaign.coins.at(-1)?.symbol}.`;
    const counts = pouches.flatMap((pouch) => this.coins.map(({ key }) => pouch[key] ?? 0));
    const isSound = counts.every((count) => Number.isSafeInteger(count) && count >= 0);
    return isSound ? null : "Each coin on the sheet needs a whole number, of 0 or more.";
  }

  total(pouches: Pouch[]): number {
    const worths = pouches.flatMap((pouch) => this.coins.map(({ key, worth }) => (pouch[key] ?? 0) * worth));
    return worths.reduce((sum, worth) => sum + worth, 0);
  }

  display(amount: number): string {
    const shown = this.campaign.coins.filter(({ symbol }) => this.campaign.shown_coins.includes(symbol));
    const parts = [];
    let rest = amount;
    for (const { symbol, worth } of shown) {
      if (rest >= worth) parts.push(`${Math.floor(rest / worth)} ${symbol}`);
      rest %= worth;
    }
    return parts.join(" ") || `0 ${this.campaign.usual_coin ?? shown.at(-1)?.symbol}`;
  }

  /** A gain goes into the first pouch. A loss first takes the coins that are new since `before`. */
  changed(pouches: Pouch[], change: number, before?: Pouch[]): Pouch[] {
    const after = pouches.map((pouch) => ({ ...pouch }));
    let owed = Math.max(-change, 0);
    if (before) for (const [at, pouch] of after.entries()) owed = this.take(pouch, owed, before[at]);
    for (const pouch of after) owed = this.pay(pouch, owed);
    if (after[0]) this.add(after[0], Math.max(change, 0));
    return after;
  }

  private add(pouch: Pouch, amount: number): void {
    let rest = amount;
    for (const { key, worth } of this.coins.filter((coin) => coin.shown)) {
      if (rest >= worth) pouch[key] = (pouch[key] ?? 0) + Math.floor(rest / worth);
      rest %= worth;
    }
  }

  /** Takes whole coins, the everyday ones first, but none of `kept`. Returns what is still owed. */
  private take(pouch: Pouch, amount: number, kept: Pouch = {}): number {
    let owed = amount;
    for (const { key, worth } of this.coins.toSorted((one, other) => Number(other.shown) - Number(one.shown))) {
      const count = Math.min((pouch[key] ?? 0) - (kept[key] ?? 0), Math.floor(owed / worth));
      if (count > 0) {
        pouch[key] = (pouch[key] ?? 0) - count;
        owed -= count * worth;
      }
    }
    return owed;
  }

  /** As at a counter: with the right coins if there are any, or else with a larger one for change. */
  private pay(pouch: Pouch, amount: number): number {
    const owed = this.take(pouch, amount);
    const larger = owed > 0 && this.coins.findLast(({ key }) => pouch[key]);
    if (!larger) return owed;
    pouch[larger.key] = (pouch[larger.key] ?? 0) - 1;
    this.add(pouch, larger.worth - owed);
    return 0;
  }
}
