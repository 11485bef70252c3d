// The page names a route by its `operationId`. What it takes and what it answers are typed from the OpenAPI file.

import type { operations } from "@api";
import ROUTES from "../generated/routes.json";
import { withQuery } from "./api.js";

export type Operation = keyof operations;

type Json<Content> = { content: { "application/json": Content } };
type OrNothing<Part> = [NonNullable<Part>] extends [never] ? unknown : NonNullable<Part>;
type Path<Op extends Operation> = Omit<OrNothing<operations[Op]["parameters"]["path"]>, "campaign">;
type Ids<Op extends Operation> = { [Name in keyof Path<Op>]: Name extends "seq" ? number : string };
type Query<Op extends Operation> = OrNothing<operations[Op]["parameters"]["query"]>;
type Body<Op extends Operation> =
  OrNothing<operations[Op]["requestBody"]> extends Json<infer Sent>
    ? Sent extends Record<string, never>
      ? unknown
      : Sent
    : unknown;

/** The ids of the path come in one object with the query or the body, as they do in a preview. */
export type Input<Op extends Operation> = Ids<Op> & Query<Op> & Body<Op>;

export type Answer<Op extends Operation> = operations[Op]["responses"] extends
  | { 200: Json<infer Given> }
  | { 201: Json<infer Given> }
  ? Given
  : never;

/** `address` holds the ids and any query. */
export function routeTo<Op extends Operation>(operation: Op, input: Input<Op>) {
  const { method, path, appends } = ROUTES[operation];
  const given = new Map(Object.entries(input).filter(([, value]) => value !== undefined));
  const filled = path.replace(/{(\w+)}/g, (_, name) => encodeURIComponent(String(given.get(name))));
  const rest = Object.fromEntries([...given].filter(([name]) => !path.includes(`{${name}}`)));
  const address: string = method === "get" ? withQuery(filled, rest) : filled;
  return { address, body: method === "get" ? undefined : rest, appends };
}

export const operationAt = (path: string) =>
  Object.entries(ROUTES).find(([, route]) => route.appends && route.path === path)?.[0] as Operation | undefined;
