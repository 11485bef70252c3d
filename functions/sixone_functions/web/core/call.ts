// Requests to the ledger, by the name of their route.

import type { Preview, Tried } from "@api";
import { once } from "../ui/parts.js";
import { write } from "./act.js";
import { getAll, persist } from "./api.js";
import { type Answer, type Input, type Operation, routeTo } from "./routes.ts";
import { fetched, kept } from "./store.js";
import { lastNewsOf, type Topic } from "./topics.ts";

/** This is the field of an answer that holds its list. */
type Rows<Op extends Operation> = {
  [Field in keyof Answer<Op>]: Answer<Op>[Field] extends unknown[] ? Field : never;
}[keyof Answer<Op>];

/** Both are missing until the first answer comes. */
export type Latest<Value> = { value?: Value | null; problem?: Error | null };

/** A write counts once, however often it is tried. One that the ledger itself refuses to repeat can go `unkeyed`. */
export async function call<Op extends Operation>(
  operation: Op,
  input: Input<Op>,
  { unkeyed = false } = {},
): Promise<Answer<Op>> {
  const { address, body, appends } = routeTo(operation, input);
  return appends && !unkeyed ? write(address, body) : JSON.parse((await persist(address, { body })).text);
}

/** It reads every page of a list. */
export const callAll = <Op extends Operation>(operation: Op, input: Input<Op>, rows: Rows<Op>): Promise<Answer<Op>> =>
  getAll(routeTo(operation, input).address, rows);

/** A screen draws this, and is drawn again when the log has grown. With `rows`, every page of that list is read. */
export const latest = <Op extends Operation>(operation: Op, input: Input<Op>, rows?: Rows<Op>): Latest<Answer<Op>> =>
  fetched(routeTo(operation, input).address, rows);

/** The same, but it is read again only after news of the `topic`. */
export const latestOn = <Op extends Operation>(
  topic: Topic,
  operation: Op,
  input: Input<Op>,
  rows?: Rows<Op>,
): Latest<Answer<Op>> => fetched(routeTo(operation, input).address, rows, lastNewsOf(topic));

export const latestPreview = <Op extends Tried["action"]>(action: Op, body: Input<Op>): Latest<Preview> =>
  kept(`${action} ${JSON.stringify(body)}`, () => call("preview_action", { action, body: body as Tried["body"] }));

export const onceRead = <Value>(answer: Latest<Value>, draw: (value: Value) => unknown): unknown => once(answer, draw);
