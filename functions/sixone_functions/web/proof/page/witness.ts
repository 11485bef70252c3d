// As the page follows the log, the device hashes each stored line and holds what is on the screen against them.

import type { LogEntry } from "@api";
import { call, callAll } from "../../core/call.ts";
import { heldAnswers, readAgain, redraw, store } from "../../core/store.js";
import { Checker } from "../checker.ts";
import { NO_HASH } from "../hashes.ts";
import { type Problem, parseEntry, problemAt, type Receipt } from "../stored.ts";
import { type Answer, CHECKED_ROUTES, claimDoubts, claimsIn, entryDoubts, noteNames, seatDoubts } from "./claims.ts";
import { Figures } from "./figures.ts";
import { addFindings, forgetFindings, type Kept, keep, keptReceipt, openFindings } from "./memory.ts";
import { noteName } from "./narration.ts";
import { alteredRolls, noteRolls } from "./salts.ts";
import { keepLevel, readStandInsAgain, standIns } from "./stand_ins.ts";

type Followed = { checker: Checker; figures: Figures };

const REREAD_MS = 4000;
const PAGE = 1000;

/** This is the log that the host shows, as far back as the device has read it. */
let followed: Followed | null = null;
let lastRead: LogEntry[] | null = null;
let rereadAt = 0;
let lost: Kept | null = null;
const doubts: Record<"chain" | "screen" | "export", Problem[]> = { chain: [], screen: [], export: [] };

/** A doubt is about what the host shows, and goes when it shows the truth. A finding is about the log itself. */
export const alarms = () => ({ lost, doubts: Object.values(doubts).flat(), findings: lost ? [] : openFindings() });

export const holds = ({ seq, hash }: Receipt) =>
  followed ? followed.checker.hashAt(seq) === hash : store.overview?.hash === hash;

const receiptOf = ({ checker, figures }: Followed) => ({ ...checker.head, figures: figures.known() });

export function acceptLoss() {
  keep(followed && receiptOf(followed));
  forgetFindings();
  lost = null;
  addFindings(followed?.checker.problems ?? []);
}

export const doubtExport = (problems: Problem[]) => Object.assign(doubts, { export: problems });

/** A check of the whole log found that a figure was wrong when this device first took it. */
export function correctFigure(figure: string, by: number) {
  if (!by || !followed || lost) return;
  followed.figures.correct(figure, by);
  keep(receiptOf(followed));
}

/** Runs one poll, and says whether anything has changed. `read` is told when to trust nothing that it read before. */
export async function witnessed(read: (afresh: boolean) => Promise<boolean>) {
  const said = () => JSON.stringify(store.overview && [alarms(), standIns().at(-1)]);
  // These are taken before asking, since another tab may keep a later receipt, or a later answer arrive, meanwhile.
  const [before, kept, head, held] = [said(), keptReceipt(), store.overview?.hash, onScreen()];
  const afresh = doubts.chain.length + doubts.screen.length > 0 && Date.now() > rereadAt;
  const changed = await read(afresh);
  if (afresh) {
    rereadAt = Date.now() + REREAD_MS;
    readAgain();
  }
  if (lastRead !== store.entries) await follow(kept);
  lastRead = store.entries;
  // Answers come at different moments, so they can be compared only once the log has stood still around them all.
  if (head === store.overview.hash) doubts.screen = screenDoubts(held);
  if (followed) conclude(followed, kept);
  return changed || before !== said();
}

const onScreen = (): Answer[] => [
  { entries: store.entries, games: store.overview?.games, players: [...store.players.values()] },
  ...heldAnswers(CHECKED_ROUTES),
];

function conclude({ checker, figures }: Followed, kept: Kept | null) {
  const stored = keptReceipt();
  if (stored?.hash !== kept?.hash) return; // The receipt was renewed meanwhile, and the next poll takes that one.
  lost = kept && kept.seq >= checker.start.seq && !holds(kept) ? kept : null;
  if (lost) return readStandInsAgain();
  const renewed = receiptOf({ checker, figures });
  if (JSON.stringify(renewed) !== JSON.stringify(stored)) keep(renewed);
  addFindings([...checker.problems, ...alteredRolls(checker)]);
  keepLevel(checker.head.seq);
}

async function follow(kept: Kept | null) {
  const head: Receipt = store.overview;
  const seen = followed?.checker.head.seq ?? kept?.seq ?? head.seq;
  const [going, news] = await resumed(kept);
  const { checker, figures } = going;
  const takeFigures = () => {
    if (going === followed || checker.head.hash !== kept?.hash) return;
    for (const [figure, amount] of kept.figures ?? []) figures.set(figure, amount);
  };
  takeFigures();
  const read = news.map((entry) => {
    const events = checker.entry(entry.line)?.events ?? [];
    for (const seal of entry.opened) checker.seal(seal);
    takeFigures();
    return { entry, events };
  });
  checker.close();
  if (checker.intact && checker.head.hash !== head.hash) {
    checker.broken(head.seq, "its stored line is not the one that the host vouches for.");
  }
  doubts.chain = checker.intact ? [] : checker.problems;
  followed = checker.intact ? going : null;
  for (const { entry, events } of followed ? read : []) {
    noteNames(events);
    if (entry.seq > seen) noteRolls(entry, events);
  }
}

/** Gives a checker and the entries that it has yet to read. It is a new one if the log does not go on from the old. */
async function resumed(kept: Kept | null): Promise<[Followed, LogEntry[]]> {
  let after = Math.min(store.entries[0].seq - 1, kept?.seq ?? store.overview.seq);
  if (followed) {
    const { head, start, games } = followed.checker;
    const news = await entriesAfter(head.seq);
    const joins = news[0] ? parseEntry(news[0].line)?.prev : store.overview.hash;
    after = Math.min(after, await beforeUnsealed(news, [...games.keys()]));
    if (joins === head.hash && after >= start.seq) return [followed, news];
  }
  let news = await entriesAfter(after);
  const earlier = await beforeUnsealed(news, []);
  if (earlier < after) [after, news] = [earlier, await entriesAfter(earlier)];
  // A fund that was opened before these entries is named in their sentences, and its name may hold a figure.
  if (after) for (const fund of (await callAll("list_funds", {}, "funds")).funds) noteName(fund);
  const checker = new Checker({ seq: after, hash: (after && parseEntry(news[0]?.line ?? "")?.prev) || NO_HASH });
  return [{ checker, figures: new Figures(checker) }, news];
}

/** A game's dice can be drawn only from its opening on. This gives the entry to read on from, if that is near. */
async function beforeUnsealed(entries: LogEntry[], known: string[]) {
  const events = entries.flatMap((entry) => entry.events);
  const opened = new Set([...known, ...events.flatMap((event) => (event.type === "game_opened" ? event.game : []))]);
  let after = store.overview.seq;
  for (const event of events) {
    if (event.type !== "game_unsealed" || opened.has(event.game)) continue;
    const [opening] = (await call("read_log", { game: event.game, limit: 1 })).entries;
    if (opening && store.overview.seq - opening.seq < PAGE) after = Math.min(after, opening.seq - 1);
  }
  return after;
}

/** The page holds the latest entries, so only those before them are asked for. */
async function entriesAfter(after: number) {
  const latest: LogEntry[] = store.entries.filter((entry: LogEntry) => entry.seq > after);
  const earlier: LogEntry[] = [];
  const missing = () => (latest[0]?.seq ?? 0) - 1 - after - earlier.length;
  if (missing() > PAGE) redraw(); // A device that was long away has the table to look at meanwhile.
  while (missing() > 0) {
    const { entries } = await call("read_log", { after: after + earlier.length, limit: Math.min(missing(), PAGE) });
    if (!entries.length) break;
    earlier.push(...entries);
  }
  return [...earlier, ...latest];
}

function screenDoubts(answers: Answer[]) {
  const found = answers.flatMap((answer) => {
    try {
      return doubtsIn(answer);
    } catch {
      return [problemAt(store.overview.seq, "the host sent an answer that this device cannot check.")];
    }
  });
  return [...new Map(found.map((doubt) => [doubt.detail, doubt])).values()];
}

function doubtsIn(answer: Answer) {
  const { entries = [], players = [], funds = [] } = answer;
  for (const account of [...players, ...funds]) noteName(account);
  const found = entryDoubts(entries, followed?.checker ?? null);
  if (!followed) return found;
  const { checker, figures } = followed;
  const sums = claimsIn(answer, checker).flatMap((claim) =>
    claimDoubts(claim, figures.of(claim.figure, claim.amount), checker.head.seq),
  );
  return [...found, ...seatDoubts(answer, checker), ...sums];
}
