// A change on a sheet goes to the ledger exactly once, wherever the browser closes or an answer is lost.

import type { Pouch } from "./coins.ts";
import { Refused, write } from "./ledger.ts";
import { whisper } from "./notices.ts";
import { markOf, save } from "./sheet.ts";
import { connection, type Mark, setUnsent, type Unsent, unsent } from "./stored.ts";

/** Before it is sent, it is noted and then counted on the sheet. `after` gives the coins that the sheet is left with. */
export async function prepare(
  actor: Actor.Implementation,
  mark: Mark,
  change: Omit<Unsent, "actor" | "account">,
  after?: () => Pouch[],
): Promise<void> {
  await setUnsent({ ...change, actor: actor.id ?? "", account: mark.account });
  // Another tab of the same GM may have counted it meanwhile, and a gain must not come off the sheet twice.
  if (markOf(actor, mark.account)?.sending === change.id) return;
  await save(actor, { ...mark, agreed: mark.agreed + change.counted, sending: change.id }, after?.());
}

/** Sends what is noted, if anything is. Without a clear answer it stays noted, and the same is sent again. */
export async function finishSending(): Promise<Refused | null> {
  const change = unsent();
  if (!change) return null;
  const actor = game.actors.get(change.actor);
  const mark = actor && markOf(actor, change.account);
  let refusal = null;
  if (actor && mark?.sending === change.id && change.account.startsWith(`${connection().campaign}/`)) {
    try {
      await write(change.path, change.body, change.id);
    } catch (error) {
      if (!(error instanceof Refused)) throw error;
      refusal = error;
      await save(actor, { ...mark, agreed: mark.agreed - change.counted, sending: null });
      if (change.path === "/proposals") await whisper(actor, `The GM could not be asked for it. ${error.message}`);
    }
  }
  await setUnsent(null);
  return refusal;
}
