// Writing to the ledger, exactly once for each thing that the user meant to do.

import { notify, withdraw } from "../ui/notice.js";
import { Problem, persist, randomId, request } from "./api.js";
import { catchUp } from "./follow.js";
import { keyLeftOver } from "./left_over.ts";
import { focusGuard } from "./pressing.ts";
import { markOf, session } from "./session.js";
import { answered, expectAnswer, keep, keyAwaiting } from "./unanswered.ts";

const DOUBLE_TAP_MS = 450;
const DOUBLE_TAP_PX = 24;
const REPLAY_MS = 2000;
const IN_DOUBT = "It is safe to try again here: it will count only once.";

/** A write is in the log, but its answer never came, so the action that sent it cannot go on. */
class Landed extends Error {
  constructor(narration) {
    super("The write landed without an answer.");
    this.narration = narration;
  }
}

let filledIn = null; // the form whose action is under way, if any

/**
 * An idempotency key belongs to one intention. A form keeps its key for a path until that write succeeds, whatever is
 * retyped, and shares it with no other form. A button's key lasts only while the page cannot tell what its tap did.
 */
export async function write(path, body = {}) {
  const form = filledIn;
  const asked = JSON.stringify([path, body]);
  const key = (form ? form.keys.get(path) : keyAwaiting(asked)) ?? (await keyLeftOver(path, asked)) ?? randomId();
  keep({ key, path, mark: markOf(asked), since: Date.now() });
  form?.keys.set(path, key);
  const sighting = expectAnswer(key, form ? null : asked);
  const announce = (narration) => {
    form?.keys.delete(path);
    form?.done();
    notify(`That went through: ${narration.slice(0, 2).join(". ")}`, "landed");
  };
  const outcome = await deliver(path, { body, headers: { "Idempotency-Key": key } }, sighting);
  if (outcome.passing) {
    sighting.then(announce);
    throw new Problem(`${outcome.message} ${IN_DOUBT}`);
  }
  answered(key);
  withdraw(IN_DOUBT);
  if (session.campaign) await catchUp();
  if (outcome instanceof Landed) announce(outcome.narration);
  if (outcome instanceof Error && outcome.code !== "idempotency_mismatch") throw outcome;
  form?.keys.delete(path);
  if (outcome.code) throw new Problem("Your first try went through, as it was filled in then. This one did not.");
  return JSON.parse(outcome.text);
}

/** Gives the answer or the error. Once the log shows the write, a hung request is not worth waiting for. */
async function deliver(path, options, sighting) {
  let narration = null;
  const seen = sighting.then((words) => void (narration = words));
  const first = await Promise.race([persist(path, options).catch((problem) => problem), seen]);
  if (!narration || (first && !first.passing)) return first;
  return request(path, { ...options, timeout: REPLAY_MS }).catch(() => new Landed(narration));
}

/**
 * Runs `action`, unless another is still under way. `report` gets the words of a Problem. A form passes `form`, with
 * its own Map of `keys`, and a `done` that is called if a write turns out to have landed without an answer.
 */
export async function attempt(action, report, form = null) {
  if (document.body.hasAttribute("data-busy")) return report("That tap did not count: the last is still under way.");
  document.body.setAttribute("data-busy", "");
  filledIn = form;
  const dropStaleFocus = focusGuard();
  try {
    await action();
  } catch (error) {
    if (error instanceof Landed) return;
    dropStaleFocus();
    report(error instanceof Problem ? error.message : "The page failed. Reload it, and check the log.");
    if (!(error instanceof Problem)) throw error;
  } finally {
    filledIn = null;
    document.body.removeAttribute("data-busy");
  }
}

/** A laptop answers between the two taps, by which time another button, or the next roll, is under the finger. */
export function ignoreDoubleTaps() {
  let last = { time: -Infinity };
  const guard = (event) => {
    const tap = { time: event.timeStamp, x: event.clientX, y: event.clientY };
    const twice = tap.time - last.time < DOUBLE_TAP_MS && Math.hypot(tap.x - last.x, tap.y - last.y) < DOUBLE_TAP_PX;
    last = tap;
    if (twice && event.target.closest("button")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", guard, true);
  addEventListener("keydown", (event) => {
    if (event.key !== "Enter" && event.key !== " ") last = { time: -Infinity };
    else if (event.repeat && event.target.closest("button")) event.preventDefault();
  });
}
