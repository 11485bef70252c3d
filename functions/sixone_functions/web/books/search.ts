// The search box keeps its terms, and the transactions that it has found so far.

import type { Transaction } from "@api";
import { call } from "../core/call.ts";
import { READERS_ZONE } from "../core/days.ts";
import { h } from "../core/dom.js";
import type { Input } from "../core/routes.ts";
import { redraw, store } from "../core/store.js";
import { field } from "../ui/fields.js";
import { TYPING_PAUSE_MS } from "./previews.ts";
import { runsOf } from "./rows.ts";
import "./search.css";

const ENTRIES_AT_ONCE = 15;
const LINES_PER_REQUEST = 200;
const MAX_WORDS = 200;
const RETRY_MS = 3000;

type Terms = Partial<Record<"q" | "since" | "until", string>>;
export type Found = { lines: Transaction[]; hasOlder: boolean };
type Search = { account?: string; terms: Terms; wanted: number; asked?: string; value?: Found; problem?: Error };

let search: Search = { terms: {}, wanted: ENTRIES_AT_ONCE };

/** Each account's page starts with an empty box. */
function searchOf(account?: string) {
  if (search.account !== account) search = { account, terms: {}, wanted: ENTRIES_AT_ONCE };
  return search;
}

export const isSearching = (account?: string) => Object.keys(searchOf(account).terms).length > 0;

export function showOlder() {
  search.wanted += 2 * ENTRIES_AT_ONCE;
  redraw();
}

/** The last answer stays on the screen until the next has come, so the list does not blink at each letter. */
export function found(account?: string) {
  const mine = searchOf(account);
  const query = { ...mine.terms, ...READERS_ZONE, account, limit: LINES_PER_REQUEST };
  const asked = JSON.stringify([query, mine.wanted, store.overview.hash]);
  if (mine.asked === asked) return mine;
  mine.asked = asked;
  const settle = (answer: Partial<Search>) => {
    if (mine.asked !== asked) return;
    Object.assign(mine, answer);
    redraw();
  };
  wholeEntries(query, mine.wanted).then(
    (value) => settle({ value, problem: undefined }),
    (problem) => {
      settle({ value: undefined, problem });
      if (problem.passing) setTimeout(() => settle({ asked: undefined }), RETRY_MS);
    },
  );
  return mine;
}

/** A page can end inside an entry, whose total would then be wrong. So it reads on into one entry more. */
async function wholeEntries(query: Input<"list_transactions">, wanted: number): Promise<Found> {
  const lines: Transaction[] = [];
  for (let cursor: string | undefined; ; ) {
    const page = await call("list_transactions", { ...query, cursor });
    lines.push(...page.transactions);
    cursor = page.next ?? undefined;
    const entries = runsOf(lines, (line) => line.seq);
    const hasOlder = entries.length > wanted;
    if (hasOlder || !cursor) return { lines: entries.slice(0, wanted).flat(), hasOlder };
  }
}

export function searchBox(account?: string) {
  const { q, since, until } = searchOf(account).terms;
  const day = (name: string, label: string, value?: string) =>
    field(label, h("input", { type: "date", name, value, max: "9999-12-31" }));
  const form: HTMLFormElement = h(
    "form.search",
    { role: "search", autocomplete: "off", "data-key": `search ${account}` },
    h("input", {
      type: "search",
      name: "q",
      value: q,
      maxlength: MAX_WORDS,
      placeholder: "Name or memo",
      "aria-label": "Search",
    }),
    h(
      "details",
      { open: Boolean(since || until) },
      h("summary", "Dates"),
      h("div.dates", day("since", "First day", since), day("until", "Last day", until)),
    ),
  );
  let timer = 0;
  const apply = () => {
    const typed = [...new FormData(form)].map(([name, value]) => [name, String(value).trim()]);
    if (!form.isConnected) return;
    Object.assign(search, { terms: Object.fromEntries(typed.filter(([, value]) => value)), wanted: ENTRIES_AT_ONCE });
    redraw();
  };
  form.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(apply, TYPING_PAUSE_MS);
  });
  form.addEventListener("submit", (event) => event.preventDefault());
  return form;
}
