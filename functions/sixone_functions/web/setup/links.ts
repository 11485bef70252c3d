// A link holds a key or an invitation's code in its fragment, which a browser never sends.

import { session } from "../core/session.js";

export type Link = { campaign: string | null; key?: string; code?: string };

export function linkIn(text: string): Link | null {
  const fields = new URLSearchParams(text.split("#")[1]);
  // Chat programs slip invisible characters into a link.
  const [key, code] = ["key", "code"].map((name) =>
    fields
      .get(name)
      ?.replace(/[^ -~]/g, "")
      .trim(),
  );
  const campaign = fields.get("campaign");
  if (code) return { campaign, code };
  return key ? { campaign, key } : null;
}

export function linkTo(secret: { key: string } | { code: string }, campaign: string | null = session.campaign) {
  const fields = new URLSearchParams({ ...(campaign && { campaign }), ...secret });
  return `${location.origin}${location.pathname}#${fields}`;
}

export const clearAddress = () => history.replaceState(null, "", location.pathname);
