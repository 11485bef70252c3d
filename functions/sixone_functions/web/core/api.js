// Requests to the ledger. A path that starts with "/" lies under the campaign.

import { session } from "./session.js";

const TIMEOUT_MS = 20_000;
const RETRY_MS = [300, 700, 1500, 3000];

/** A message for the user. `status` is 0 when no answer came. */
export class Problem extends Error {
  constructor(detail, status = 422, code = null) {
    super(detail);
    this.status = status;
    this.code = code;
  }

  get passing() {
    return this.status === 0 || this.status === 429 || this.status >= 500;
  }
}

export async function request(path, { body, headers, timeout = TIMEOUT_MS, abort = new AbortController() } = {}) {
  const url =
    path === "" || path.startsWith("/") ? `v1/campaigns/${encodeURIComponent(session.campaign)}${path}` : path;
  const timer = setTimeout(() => abort.abort(), timeout);
  let response, text;
  try {
    response = await fetch(url, {
      method: body ? "POST" : "GET",
      body: body && JSON.stringify(body),
      headers: {
        Authorization: `Bearer ${session.key}`,
        ...(body && { "Content-Type": "application/json" }),
        ...headers,
      },
      cache: "no-store",
      signal: abort.signal,
    });
    text = new TextDecoder("utf-8", { ignoreBOM: true }).decode(await response.arrayBuffer());
  } catch {
    throw new Problem("The ledger did not answer. Check the connection.", 0);
  } finally {
    clearTimeout(timer);
  }
  if (response.status < 400) return { status: response.status, headers: response.headers, text };
  const explained = response.headers.get("Content-Type")?.includes("problem+json");
  const { detail, plain, code } = explained ? JSON.parse(text) : { detail: `The server answered ${response.status}.` };
  throw new Problem(plain ?? detail, response.status, code);
}

export async function persist(path, options) {
  for (const pause of RETRY_MS) {
    try {
      return await request(path, options);
    } catch (problem) {
      if (!problem.passing || problem.code === "store_failed") throw problem; // only a person can mend the store
      await new Promise((resume) => setTimeout(resume, pause));
    }
  }
  return request(path, options);
}

export const withQuery = (path, query) =>
  Object.keys(query).length ? `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(query)}` : path;

export const get = async (path, query = {}) => JSON.parse((await persist(withQuery(path, query))).text);

/** A POST that appends nothing. */
export const ask = async (path, body) => JSON.parse((await persist(path, { body })).text);

/** The first page of a list, with the rows of every page in its field `rows`. */
export async function getAll(path, rows, first = null) {
  first ??= await get(path, { limit: 1000 });
  for (let page = first; page.next;) {
    page = await get(path, { limit: 1000, cursor: page.next });
    first[rows].push(...page[rows]);
  }
  return first;
}

// crypto.randomUUID is missing over plain http, which is how phones reach a laptop.
export const randomId = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
