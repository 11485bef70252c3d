// The host sends entries, seats and purses ready to be drawn. Each is held against the stored lines.

import type { Balance, FundView, GameView, LogEntry, PlayerView, Pool, SealView } from "@api";
import { coin } from "../../core/coin.js";
import { hasGmKey, nameOf, store } from "../../core/store.js";
import { accountOf, netOwedTo } from "../accounts.ts";
import type { Checker } from "../checker.ts";
import { digest, hashOf } from "../hashes.ts";
import { type Event, isThrown, parseEntry, problemAt, same } from "../stored.ts";
import { noteName, tellsOf } from "./narration.ts";

/** Other answers use the same names for other things, so only these are read. */
export const CHECKED_ROUTES = /^\/(log|games\/[^/?]+|balances|funds|pools)(\?|$)/;

/** These are the parts of an answer that the device can check. */
export type Answer = {
  entries?: LogEntry[];
  games?: GameView[];
  game?: GameView;
  players?: PlayerView[];
  balances?: Balance[];
  funds?: FundView[];
  pools?: Pool[];
};

/** `figure` names it among the checker's accounts. `display` is the text that is drawn, if the host words it. */
type Claim = { figure: string; label: string; amount: number; display?: string };

const ENDED = ["finished", "abandoned", "void"];

const judged = new WeakMap<LogEntry, string | null>();

export function noteNames(events: Event[]) {
  for (const event of events) {
    if (event.type === "player_added") noteName(event.player);
    if (event.type === "fund_opened") noteName(event.fund);
    if (event.type === "player_changed" || event.type === "fund_changed") [event.before, event.after].map(noteName);
  }
}

export function entryDoubts(entries: LogEntry[], checker: Checker | null) {
  return entries.flatMap((entry, at) => {
    if (!judged.has(entry)) judged.set(entry, faultOf(entry));
    const next = entries[at + 1];
    const known = checker?.hashAt(entry.seq) ?? (next?.seq === entry.seq + 1 ? next.prev : entry.hash);
    const fault =
      judged.get(entry) ||
      (known !== entry.hash && "the host shows another entry than the chain holds.") ||
      (!entry.opened.every((seal) => isCommitted(seal, checker)) && "it shows a seal that was not committed.");
    return fault ? [problemAt(entry.seq, fault)] : [];
  });
}

function faultOf(entry: LogEntry) {
  const stored = parseEntry(entry.line);
  if (!stored || hashOf(entry.line) !== entry.hash) return "its stored line is not the one that the host vouches for.";
  const { seq, time, prev, action, subject, command, events } = stored;
  const added = (event: Event, at: number) =>
    Object.entries(event).some(([name, value]) => value && !(name in (events[at] ?? {})));
  // A GM is shown all that happened, and the line has only its public side to hold that against.
  const isUnveiled = Boolean(stored.secret) && hasGmKey();
  const agrees = isUnveiled || (includes(entry, { action, subject, command, events }) && !entry.events.some(added));
  if (!agrees || !includes(entry, { seq, time, prev })) {
    return "what the host shows of it is not what its stored line holds.";
  }
  if (stored.by && stored.by.key !== entry.by?.key) return "the host names another sender than its stored line does.";
  const rolls = events.filter(isThrown);
  if (entry.seals.some(({ index, sealed }) => digest(sealed) !== rolls[index]?.seal)) {
    return "it shows a seal that was not committed.";
  }
  if (![...entry.seals, ...entry.opened].every(isFaithful)) return "what the host shows of a seal is not in the seal.";
  if (isUnveiled) return null;
  const untrue = entry.narration.find((text, at) => !events[at] || !tellsOf(events[at], text));
  if (untrue !== undefined) return `the host says “${untrue}”, and its stored line says otherwise.`;
  return entry.narration.length < events.length ? "the host leaves out a part of it." : null;
}

/** The host fills in the defaults of fields that an older line lacks, so it may show more than is stored. */
function includes(shown: unknown, stored: unknown): boolean {
  if (!shown || !stored || typeof shown !== "object" || typeof stored !== "object") return same(shown, stored);
  if (Array.isArray(stored) && stored.length !== Reflect.get(shown, "length")) return false;
  return Object.entries(stored).every(([name, value]) => includes(Reflect.get(shown, name), value));
}

function isFaithful({ sealed, contents, by }: SealView) {
  try {
    return same(contents, JSON.parse(sealed)) && by.key === contents.sender;
  } catch {
    return false;
  }
}

function isCommitted({ game, roll: number, sealed }: SealView, checker: Checker | null) {
  const roll = checker?.rollsOf(game).find(({ event }) => event.number === number);
  return !roll || roll.event.seal === digest(sealed);
}

const gamesIn = ({ games = [], game }: Answer) => (game ? [game] : games);

export function seatDoubts(answer: Answer, checker: Checker) {
  return gamesIn(answer).flatMap(({ id, seats }) =>
    seats.flatMap(({ player, dice, total }) => {
      const thrown = checker.seats.get(id)?.get(player);
      const agrees = thrown ? same(thrown, { dice, total }) : !checker.games.has(id);
      const detail = `The dice shown for ${nameOf(player)} in game ${id} are not the ones in the log.`;
      return !dice || agrees ? [] : [{ seq: checker.head.seq, detail, about: "dice" as const }];
    }),
  );
}

/** The public lines do not add up to a hidden account's figures. The host's word on what is hidden comes second. */
export function claimsIn(answer: Answer, { accounts }: Checker): Claim[] {
  const isHidden = (id: string) =>
    accounts.hidden.get(id) ?? (store.players.get(id) ?? answer.funds?.find((fund) => fund.id === id))?.hidden;
  return allClaimsIn(answer).filter(({ figure }) => !isHidden(accountOf(figure)));
}

function allClaimsIn(answer: Answer): Claim[] {
  const { players = [], balances = [], funds = [], pools = [] } = answer;
  const purse = (id: string, amount: number, display?: string) => ({ ...labelled(id), amount, display });
  const holdings = [...balances.map((balance) => ({ ...balance, id: balance.player })), ...funds];
  const pooled = gamesIn(answer).filter(({ board, phase }) => board.has_pool && !ENDED.includes(phase));
  return [
    ...players.flatMap(({ id, purse: amount, hidden }) => (hidden || amount === null ? [] : [purse(id, amount)])),
    ...holdings.flatMap(({ id, purse: amount, owes, owed, display }) => [
      purse(id, amount, display.purse),
      { ...labelled(netOwedTo(id)), amount: owed - owes },
    ]),
    ...pools.map(({ table }) =>
      onTable(
        table,
        pools.filter((pool) => pool.table === table),
      ),
    ),
    ...pooled.map(({ table, pool, display, waiting_pool: waiting }) =>
      onTable(table, [{ amount: pool, display: display.pool }, ...(waiting ? [waiting] : [])]),
    ),
  ];
}

/** One account holds both a game's stakes and a pool that waits for another kind of game. */
function onTable(table: string, parts: { amount: number; display: string }[]): Claim {
  const amount = parts.reduce((sum, part) => sum + part.amount, 0);
  const misworded = parts.find((part) => part.display !== coin(part.amount));
  return { ...labelled(`pool:${table}`), amount, display: misworded?.display };
}

function labelled(figure: string) {
  const account = accountOf(figure);
  if (account.startsWith("pool:")) return { figure, label: account.replace("pool:", "The pool at ") };
  return { figure, label: `${nameOf(account)}'s ${account === figure ? "purse" : "balance of debts"}` };
}

export const claimOf = (figure: string, amount: number): Claim => ({ ...labelled(figure), amount });

export function claimDoubts({ label, amount, display = coin(amount) }: Claim, right: number, seq: number) {
  const shown = amount === right ? display : coin(amount);
  return shown === coin(right)
    ? []
    : [{ seq, about: "money" as const, detail: `${label} is shown as ${shown}, and the log gives ${coin(right)}.` }];
}
