// The front of Books has your own purse, then the party's, Pay and a search box. Each account also has a page.

import type { Balance, Balances, FundView } from "@api";
import { latest, onceRead } from "../core/call.ts";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { describedName, isDead } from "../core/standing.ts";
import { isGm, isMine, store } from "../core/store.js";
import { economyInUse } from "../economy/in_use.ts";
import { button, count, minor, panel, primary, quiet, row } from "../ui/parts.js";
import {
  accountLabel,
  accountLink,
  accountName,
  characters,
  HIDDEN_FROM_YOU,
  inParty,
  knownFunds,
  maySpend,
  WORLD,
} from "./accounts.ts";
import { activity } from "./activity.ts";
import { debtRows } from "./debts.ts";
import { estateButton } from "./estate.ts";
import { openFund, openNewFund } from "./funds.ts";
import { openPayment, type Start } from "./pay.ts";
import { cells, debtNotes, type Row, rows, sum } from "./rows.ts";
import { isSearching, searchBox } from "./search.ts";
import { hidingButton } from "./secrets.ts";
import { statement } from "./statement.ts";
import "./purses.css";

const FEW = 5;

type Holding = Pick<Balance, "purse" | "owes" | "owed" | "display">;

const worthNote = ({ owes, owed, display }: Holding) => owes + owed > 0 && `Net worth ${display.net_worth}`;
const coinIn = (holdings: Holding[]) => coin(holdings.reduce((total, { purse }) => total + purse, 0));

export const card = (label: unknown, figure: string, notes: unknown[], ...actions: unknown[]) =>
  h(
    "section.purse",
    h("h2", label),
    h("p.sum", sum(figure)),
    notes.some(Boolean) &&
      h(
        "p.quiet",
        notes.map((note) => note && h("span", note, " ")),
      ),
    actions.flat().some(Boolean) && row(actions),
  );

const payButton = (start?: Start) =>
  [WORLD, ...characters().map(({ id }) => id)].some((id) => maySpend(id)) && primary("Pay…", () => openPayment(start));

const twoColumns = (left: unknown[], right: unknown) => h("div.ledger", h("div.stack", left), right);

export const pursesPage = () =>
  twoColumns(
    [onceRead(latest("list_balances", {}, "balances"), purses)],
    panel("Activity", null, searchBox(), activity()),
  );

function purses({ balances }: Balances) {
  const members = new Set(characters().flatMap((player) => (inParty(player) ? [player.id] : [])));
  const party = balances.filter(({ player }) => members.has(player));
  const others = balances.filter(({ player }) => !members.has(player));
  const [own, ...alsoOwn] = balances
    .filter(({ player }) => isMine(player))
    .sort((one, other) => Number(isDead(one.player)) - Number(isDead(other.player)));
  const funds = knownFunds();
  return [
    own
      ? card(
          h("a", { href: accountLink(own.player) }, accountLabel(own.player)),
          own.display.purse,
          [...debtNotes(own), worthNote(own)],
          payButton(),
        )
      : card(
          "In the party's purses",
          coinIn(party),
          [count(party.length, "character"), funds.length > 0 && `${coinIn(funds)} more in funds`],
          payButton(),
        ),
    h(
      "section.panel.accounts",
      { "aria-label": "Accounts" },
      rows(alsoOwn.map((balance) => accountRow(balance.player, balance, "Yours"))),
      rows(funds.map((fund) => accountRow(fund.id, fund, fund.may_spend && own ? "A fund that you keep" : "Fund"))),
      group("The party", count(party.length, "character"), party, party.length <= FEW),
      group("Others", "NPCs, the retired and the dead", others, false),
      row(
        h("a", { href: "#books/standings" }, "Leaderboard"),
        h("a", { href: accountLink(WORLD) }, "The world"),
        !economyInUse() && h("a", { href: "#economy" }, "Economy"),
        isGm() && minor("Open a fund…", openNewFund),
      ),
    ),
  ];
}

const accountRow = (id: string, holding: Holding, kind?: string): Row => ({
  key: id,
  title: accountLabel(id),
  notes: [kind, ...debtNotes(holding)],
  figure: holding.display.purse,
  opens: accountLink(id),
});

const unfolded = new Map<string, boolean>();

/** A redraw must not unfold what the reader has folded. */
function group(title: string, about: string, balances: Balance[], open: boolean) {
  const ontoggle = (event: Event) => unfolded.set(title, (event.target as HTMLDetailsElement).open);
  return (
    balances.length > 0 &&
    h(
      "details",
      { open: unfolded.get(title) ?? open, ontoggle, "data-key": title },
      h("summary.line", cells({ title, notes: [about], figure: coinIn(balances) })),
      rows(balances.map((balance) => accountRow(balance.player, balance))),
    )
  );
}

export const accountPage = (id = "") =>
  onceRead(latest("list_funds", {}, "funds"), ({ funds }) => {
    const fund = funds.find((known) => known.id === id);
    if (!fund && id !== WORLD && !store.players.has(id)) return quiet("There is no such account.");
    const debts = (latest("list_debts", {}, "debts").value?.debts ?? []).filter(
      ({ debtor, creditor }) => id === debtor || id === creditor,
    );
    const unseen = store.players.get(id)?.purse === null;
    return twoColumns(
      [accountCard(id, fund), debts.length > 0 && panel("Debts", null, debtRows(debts))],
      panel(
        unseen ? "What you have seen" : "Statement",
        null,
        searchBox(id),
        unseen || isSearching(id) ? activity(id) : statement(id),
      ),
    );
  });

function accountCard(id: string, fund?: FundView) {
  // A GM who looks at a character most often pays them, and whoever keeps an account most often spends from it.
  const spends = maySpend(id) && (isMine(id) || !store.players.has(id));
  const pay = !isDead(id) && payButton(spends ? { from: id } : { to: id });
  if (id === WORLD)
    return card("Outside the books", accountName(id), ["Loot comes from it, and spending goes to it."], pay);
  if (store.players.get(id)?.purse === null) return card(accountLabel(id), "Hidden", [HIDDEN_FROM_YOU], pay);
  const drawn = (holding: Holding, note: unknown, ...actions: unknown[]) =>
    card(
      accountLabel(id),
      holding.display.purse,
      [note, ...debtNotes(holding), worthNote(holding)],
      pay,
      ...actions,
      hidingButton(id),
    );
  if (fund) {
    const keepers = fund.keepers.map(describedName).join(", ") || "the GM alone";
    return drawn(fund, `Kept by ${keepers}`, isGm() && button("Edit…", () => openFund(fund)));
  }
  return onceRead(latest("list_balances", {}, "balances"), ({ balances }) => {
    const balance = balances.find(({ player }) => player === id);
    return balance && drawn(balance, null, estateButton(id), h("a", { href: `#cast/${id}` }, "Sheet"));
  });
}
