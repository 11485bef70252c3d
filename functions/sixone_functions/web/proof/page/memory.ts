// What this device keeps about a campaign, so that a reload forgets no evidence.

import { recall, remember, session } from "../../core/session.js";
import type { Problem, Receipt } from "../stored.ts";

/** This is the last entry that the device saw, with the figures of the accounts as they stood after it. */
export type Kept = Receipt & { figures?: [string, number][] };
type Finding = Problem & { accepted?: true };

const MAX_FINDINGS = 2000;

const of = (name: string) => `${name}.${session.campaign}`;

export const keptReceipt = (): Kept | null => recall(of("receipt"));

export const keep = (kept: Kept | null) => remember(of("receipt"), kept);

/** Putting the alarm away does not make the log right, so a verdict counts these too. One without a subject is of dice. */
export const findings = (): Finding[] =>
  (recall(of("findings")) ?? []).map((each: object) => ({ about: "dice", ...each }));

export const openFindings = (): Problem[] => findings().filter(({ accepted }) => !accepted);

/** A finding is a fault in the log itself. It stays until somebody has read it, and is not raised twice. */
export function addFindings(found: Problem[]) {
  if (!found.length) return;
  const all = new Map([...found, ...findings()].map((finding) => [finding.detail, finding]));
  remember(of("findings"), [...all.values()].slice(0, MAX_FINDINGS));
}

export const acceptFindings = () =>
  remember(
    of("findings"),
    findings().map((finding) => ({ ...finding, accepted: true })),
  );

export const forgetFindings = () => remember(of("findings"), null);
