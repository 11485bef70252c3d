// Reading from the ledger, and writing to it.

import type { Overview, Players, PlayerView } from "@api";
import { connection } from "./stored.ts";

const PATIENCE_MS = 35_000;

/** The ledger said no, so nothing was written. After any other failure, a write may have been made. */
export class Refused extends Error {
  constructor(
    readonly code: string,
    detail: string,
  ) {
    super(detail);
  }
}

export type Books = { overview: Overview; seq: number; players: PlayerView[]; tag: string };

/** Gives `known` back if nothing has happened since it was read. */
export async function readBooks(known: Books | null): Promise<Books> {
  const answer = await request("", known ? { "If-None-Match": known.tag } : {});
  if (known && answer.status === 304) return known;
  const overview: Overview = await answer.json();
  let page: Players = await (await request("/players?limit=1000")).json();
  const players = page.players;
  while (page.next) {
    page = await (await request(`/players?limit=1000&cursor=${page.next}`)).json();
    players.push(...page.players);
  }
  return { overview, seq: page.seq, players, tag: answer.headers.get("ETag") ?? "" };
}

export async function write(path: string, body: object, idempotencyKey: string): Promise<void> {
  await request(path, { "Content-Type": "application/json", "Idempotency-Key": idempotencyKey }, JSON.stringify(body));
}

async function request(path: string, headers: Record<string, string> = {}, body?: string): Promise<Response> {
  const { url, campaign, key } = connection();
  const answer = await fetch(`${url}/v1/campaigns/${encodeURIComponent(campaign)}${path}`, {
    method: body ? "POST" : "GET",
    headers: { ...headers, Authorization: `Bearer ${key}` },
    body,
    cache: "no-store",
    signal: AbortSignal.timeout(PATIENCE_MS),
  }).catch(() => {
    // A browser never tells a script why a request failed.
    throw new Error(
      `No answer from ${url}. Check that the ledger is running and allows ${location.origin}, ` +
        "and that this site's settings in the browser allow local network access.",
    );
  });
  if (answer.ok || answer.status === 304) return answer;
  const problem = await answer.json().catch(() => ({}));
  // A key that no longer works says nothing of what it wrote before.
  if (problem.code && answer.status < 500 && ![401, 429].includes(answer.status)) {
    throw new Refused(problem.code, problem.plain ?? problem.detail);
  }
  throw new Error(problem.detail ?? `${url} answered ${answer.status}, and not as a ledger does.`);
}
