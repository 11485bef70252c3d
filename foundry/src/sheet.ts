// An actor's coin. The dnd5e and SW5E systems keep it in `system.currency`, on the actor and on each container.

import type { Pouch } from "./coins.ts";
import { type Mark, MODULE } from "./stored.ts";

type Holder = Actor.Implementation | Item.Implementation;

/** This is the stored coin, without any active effect. Foundry's own types know no game system. */
function pouchOf(holder: Holder): Pouch | undefined {
  return (holder._source as { system?: { currency?: Pouch } }).system?.currency;
}

function containers(actor: Actor.Implementation): Item.Implementation[] {
  return actor.items.filter((item) => pouchOf(item) !== undefined);
}

/** Coin in a backpack counts too, or else putting it there would be spending it. */
export function pouches(actor: Actor.Implementation): Pouch[] {
  return [actor, ...containers(actor)].map((holder) => ({ ...pouchOf(holder) }));
}

export function markOf(actor: Actor.Implementation, account: string): Mark | null {
  const mark = actor.getFlag(MODULE, "mark");
  return mark?.account === account && Number.isSafeInteger(mark.agreed) ? mark : null;
}

/** The mark and the coin change in one update, so a browser that closes half way counts nothing twice. */
export async function save(actor: Actor.Implementation, mark: Mark, after = pouches(actor)): Promise<void> {
  const [own, ...packed] = pouches(actor).map((before, at) =>
    Object.fromEntries(Object.entries(after[at] ?? {}).filter(([key, count]) => count !== before[key])),
  );
  const items = containers(actor)
    .map((item, at) => ({ _id: item.id, system: { currency: packed[at] ?? {} } }))
    .filter((item) => Object.keys(item.system.currency).length);
  await actor.update({ flags: { [MODULE]: { mark } }, system: { currency: own }, ...(items.length && { items }) });
  const saved = markOf(actor, mark.account);
  if (saved?.agreed !== mark.agreed || saved.sending !== mark.sending) {
    throw new Error(`Foundry did not save ${actor.name}'s sheet. Another module may be blocking it.`);
  }
}
