// A write that had no answer when its page was reloaded or closed may be in the books, or still on its way there.

import { notify } from "../ui/notice.js";
import { Problem } from "./api.js";
import { markOf, session } from "./session.js";
import { answered, FORGOTTEN_MS, isAwaited, keep, keptWrites, outcomeOf } from "./unanswered.ts";

const BEFORE = "What you sent before the page was reloaded";

const leftOver = () => keptWrites().filter(({ key }) => !isAwaited(key));
const inShort = (narration: string[]) => narration.slice(0, 2).join(". ");
/** A payment can be made again from the Pay form or from a past entry. */
const kindOf = (path: string) => (path.endsWith("/repeat") ? "/payments" : path);

let untold: Map<string, string> | undefined; // Each key has the head of the log at which it was last asked after.

/** Says what became of each write that this page found waiting. It asks once for each `head` of the log. */
export function tellOfLeftOver(head: string) {
  untold ??= new Map(leftOver().flatMap(({ key, told }) => (told ? [] : [[key, ""]])));
  for (const [key, lookedAt] of untold) if (lookedAt !== head) tellOf(key, head, untold);
}

async function tellOf(key: string, head: string, untold: Map<string, string>) {
  const before = untold.get(key) ?? "";
  untold.set(key, head);
  const outcome = await outcomeOf(key).catch(() => null);
  if (!outcome) return untold.set(key, before);
  const write = leftOver().find((each) => each.key === key);
  if (!write || outcome.entry) untold.delete(key);
  if (!write) return;
  if (outcome.entry) {
    keep({ ...write, told: true });
    return notify(`${BEFORE} went through: ${inShort(outcome.narration)}`, "landed");
  }
  if (!before)
    notify(`${BEFORE} is not in the books. It is safe to enter it again: it will count only once.`, "landed");
  if (Date.now() - write.since > FORGOTTEN_MS) answered(key);
}

/**
 * If a left-over write of this kind went through, it throws a question, which sending again answers. If one may still
 * be on its way, it gives that write's key, so that the ledger takes only one of the two.
 */
export async function keyLeftOver(path: string, asked: string) {
  const writes = leftOver().filter((write) => kindOf(write.path) === kindOf(path));
  // A write that makes a campaign has no books to be looked up in.
  for (const { key } of session.campaign ? writes : []) {
    const { entry, narration } = await outcomeOf(key);
    if (!entry) continue;
    answered(key);
    const question = "Do you mean to do this as well? If so, send it again.";
    throw new Problem(`${BEFORE} went through, as entry ${entry}: ${inShort(narration)}. ${question}`);
  }
  return (writes.find(({ mark }) => mark === markOf(asked)) ?? writes[0])?.key;
}
