// Keeps the store level with the log. A poll is one request, which brings all the news or is answered 304.
// A laptop holds such a poll until there is news, or for a second, so the page need not pause between them.

import { witnessed } from "../proof/page/witness.ts";
import { keepWatching } from "../table/watching.ts";
import { getAll, request } from "./api.js";
import { tellOfLeftOver } from "./left_over.ts";
import { nameKey } from "./standing.ts";
import { redraw, retryFailedReads, store } from "./store.js";
import { noteNews } from "./topics.ts";
import { lookForUnanswered } from "./unanswered.ts";

const RECENT = 40;
const POLL_TIMEOUT_MS = 8000;
const HELD_GAP_MS = 50;
const MINUTE = 60_000;

let tag = null;
let timer = null;
let polls = Promise.resolve();
let hold = null; // the latest poll that the host may hold
let hostHolds = false;
let stirred = Date.now();
let onNews = () => {};

/** Every poll costs money on AWS, so a page that nobody is using asks less often. */
export function pollDelay(hidden, quietFor) {
  if (hidden) return quietFor < 30 * MINUTE ? MINUTE : 10 * MINUTE;
  if (quietFor < 5 * MINUTE) return 900;
  return quietFor < 30 * MINUTE ? 5000 : 30_000;
}

const laptopDelay = () => (store.trouble ? pollDelay(false, 0) : HELD_GAP_MS);

export function follow(newsListener) {
  onNews = newsListener;
  const wake = () => {
    stirred = Date.now();
    if (!document.hidden) catchUp();
  };
  const touch = () => (Date.now() - stirred > MINUTE ? wake() : (stirred = Date.now()));
  document.addEventListener("visibilitychange", wake);
  addEventListener("online", wake);
  addEventListener("pointerdown", touch);
  addEventListener("keydown", touch);
  catchUp();
}

/** Resolves once the store reflects everything that was written before the call. */
export function catchUp() {
  if (hold) {
    hold.cutShort = true;
    hold.abort.abort();
  }
  return enqueue(null);
}

function awaitNews() {
  hold = document.hidden ? null : { abort: new AbortController(), cutShort: false };
  enqueue(hold);
}

const enqueue = (held) => (polls = polls.then(() => poll(held)).catch(reportError));

async function poll(held) {
  clearTimeout(timer);
  const before = store.trouble;
  let changed = false;
  try {
    changed = await witnessed((afresh) => readChanges(afresh, held));
    store.trouble = null;
    lookForUnanswered(store.overview.hash);
    tellOfLeftOver(store.overview.hash);
  } catch (problem) {
    if (held?.cutShort && problem.status === 0) return; // The poll that cut it short comes next.
    if (problem.status === undefined) reportError(problem);
    store.trouble = problem;
  }
  const shutOut = [401, 404].includes(store.trouble?.status);
  // A key that was refused works again once a backup is restored. A laptop's polls cost nothing.
  const seldom = document.hidden || shutOut;
  const pause = hostHolds && !seldom ? laptopDelay() : pollDelay(seldom, Date.now() - stirred);
  timer = setTimeout(awaitNews, pause);
  const retrying = !store.trouble && retryFailedReads();
  if (changed || retrying || before !== store.trouble) redraw();
}

async function readChanges(afresh, held) {
  if (afresh) tag = null;
  const headers = { ...(tag && { "If-None-Match": tag }), ...(held && { Prefer: "wait=1" }) };
  const answer = await request("/news", { headers, timeout: POLL_TIMEOUT_MS, abort: held?.abort });
  if (held) hostHolds = answer.headers.has("Preference-Applied");
  if (answer.status === 304) return false;
  const { overview, ...parts } = JSON.parse(answer.text);
  const [entries, players, disputes, actingKeys] = await Promise.all([
    getAll("/log", "entries", parts.log).then((log) => log.entries),
    parts.players && getAll("/players", "players", parts.players),
    parts.disputes && getAll("/disputes", "disputes", parts.disputes),
    parts.acting_keys && getAll("/acting-keys", "keys", parts.acting_keys),
  ]);
  // Entries that the page has already come again when their words have changed.
  const firstNew = tag === null ? -1 : entries.findIndex((entry) => entry.prev === store.entries.at(-1).hash);
  const news = entries.slice(Math.max(firstNew, 0));
  const events = news.flatMap((entry) => entry.events);
  const gamesBefore = store.overview?.games;
  store.overview = overview;
  store.entries = [...(firstNew === 0 ? store.entries : []), ...entries].slice(-RECENT);
  if (players) store.players = byId(players.players);
  for (const { id, purse } of parts.purses) store.players.set(id, { ...store.players.get(id), purse });
  if (disputes) store.disputes = disputes.disputes;
  if (actingKeys) store.actingKeys = actingKeys;
  noteNews(overview.hash, firstNew >= 0 && !news.some((entry) => entry.sealed) ? events : undefined);
  keepWatching(gamesBefore, events);
  tag = answer.headers.get("ETag");
  if (!afresh) stirred = Date.now();
  if (firstNew >= 0) onNews(news);
  return true;
}

function byId(players) {
  const counts = new Map();
  for (const { name } of players) counts.set(nameKey(name), (counts.get(nameKey(name)) ?? 0) + 1);
  return new Map(players.map((player) => [player.id, { ...player, namesake: counts.get(nameKey(player.name)) > 1 }]));
}
