// A `jsonl` or `backup` export is read a piece at a time, however Windows or an editor saved it.

import { type Checker, MAX_PROBLEMS } from "./checker.ts";
import type { Entry } from "./stored.ts";

const MAX_LINE = 1_000_000;
const FIRST_LINES = 10;
const BREATH_MS = 100;
const ENTRY = '{"format":';

const OTHER_FILES: [RegExp, string][] = [
  [/^"?seq"?[,;]/, "It is a CSV export."],
  [/^;/, "It is an hledger journal."],
  [/^SQLite format/, "It is a database."],
  [/^(PK|.\ufffd)/, "It is compressed, so unpack it first."],
  [/^[{[]/, "If a program has reformatted the JSON, the hashes no longer fit it."],
];

/** This says why a file cannot be judged at all. */
export class NoExport extends Error {}

type Listeners = { onEntry?: (entry: Entry) => void; onProgress: () => void };

export async function* textOf(file: Blob, onRead: (bytes: number) => void) {
  const mark = new Uint8Array(await file.slice(0, 2).arrayBuffer()).join();
  const decoder = new TextDecoder({ "255,254": "utf-16le", "254,255": "utf-16be" }[mark] ?? "utf-8");
  for (let start = 0; start < file.size; start += MAX_LINE) {
    const end = Math.min(start + MAX_LINE, file.size);
    yield decoder.decode(await file.slice(start, end).arrayBuffer(), { stream: end < file.size });
    onRead(end);
  }
}

/** Gives the export to the checker, and pauses now and then so that the screen can be drawn. */
export async function readExport(checker: Checker, text: AsyncIterable<string>, { onEntry, onProgress }: Listeners) {
  const preamble: string[] = [];
  let [number, started, breathed] = [0, false, performance.now()];
  for await (const line of linesOf(text)) {
    number++;
    if (!line.trim()) continue;
    started ||= line.trimStart().startsWith(ENTRY);
    if (!started && preamble.push(line) === FIRST_LINES) break;
    const entry = take(checker, line, number);
    if (entry) onEntry?.(entry);
    if (checker.problems.length === MAX_PROBLEMS) break;
    if (performance.now() - breathed > BREATH_MS) {
      onProgress();
      await new Promise((resume) => setTimeout(resume));
      breathed = performance.now();
    }
  }
  checker.close();
  if (started) return;
  const [first] = preamble;
  const cause = first ? OTHER_FILES.find(([start]) => start.test(first))?.[1] : "It is empty.";
  throw new NoExport(`This is not a public log. ${cause ?? "It does not start with an entry."}`);
}

async function* linesOf(pieces: AsyncIterable<string>) {
  let rest = "";
  for await (const piece of pieces) {
    // A carriage return at the end of a piece waits, since its line feed may start the next.
    const lines = (rest + piece).split(/\r\n|\n|\r(?!$)/);
    rest = lines.pop() ?? "";
    yield* lines;
    if (rest.length > MAX_LINE) break;
  }
  yield rest.replace(/\r$/, "");
}

function take(checker: Checker, line: string, number: number) {
  const wrong = (why: string) => checker.broken(checker.head.seq + 1, `line ${number} is wrong: ${why}`);
  if (line.length > MAX_LINE) return wrong("it is longer than any line of an export.");
  if (line !== line.trim()) wrong("it has spaces before or after it, which an editor may have added.");
  const text = line.trim();
  if (text.startsWith(ENTRY)) return checker.entry(text);
  const typed = parseTyped(text);
  if (typed?.type === "seal" && typed.opened_by === checker.head.seq) return checker.seal(typed);
  if (typed?.type === "secret") return checker.secret(typed);
  // What a backup adds to the public log is left to `sixone verify`.
  if (typed?.type !== "private" && typed?.type !== "end") wrong("it is neither an entry nor one of its seals.");
}

function parseTyped(text: string) {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
