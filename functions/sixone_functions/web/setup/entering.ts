// Signing in and out. The admin key is never kept: it is traded for a key of this device's own, which can be revoked.

import type { Overview } from "@api";
import { persist, randomId } from "../core/api.js";
import { call } from "../core/call.ts";
import { type Answer, type Input, type Operation, routeTo } from "../core/routes.ts";
import { markOf, recall, remember, session, signIn } from "../core/session.js";
import { store } from "../core/store.js";
import { currentSignIn, dropKey, isDeviceKey, keepSignIn, keepSpare, restoreFromSpare, signIns } from "./keyring.ts";
import { clearAddress, type Link, linkIn } from "./links.ts";

const BROWSERS = {
  Edg: "Edge",
  Firefox: "Firefox",
  FxiOS: "Firefox",
  Chrome: "Chrome",
  CriOS: "Chrome",
  Safari: "Safari",
};
const SYSTEMS = ["iPhone", "iPad", "Android", "Windows", "Mac", "Linux"];

export const statusOf = (problem: unknown) => (problem as { status?: number }).status;

/** Gives the invitation that the address holds, if there is one to accept. Otherwise `session` is ready for use. */
export async function arrive(): Promise<Link | null> {
  const link = linkIn(location.hash);
  await restoreFromSpare();
  if (link?.code && !(await carryOn(link.campaign, link.code))) return link;
  const untried = link?.key ? link : session.key && !currentSignIn() && { ...session };
  if (untried) {
    await admit(untried.campaign, untried.key).catch((problem) => {
      if (statusOf(problem) !== 401) throw problem;
      Object.assign(session, untried); // It is not kept, and the screen says why.
    });
  }
  if (linkIn(location.hash)) clearAddress();
  if (currentSignIn()) keepSpare().catch(() => {}); // The next visit tries again.
  return null;
}

/** People open the same link again, and the server prints a new one at each start. Neither needs another key. */
async function carryOn(campaign: string | null, code: string) {
  const held = signIns().find((each) => (campaign ? each.invitation === markOf(code) : isDeviceKey(each.key)));
  if (!held || !(campaign || (await opensTheServer(held.key)))) return false;
  keepSignIn({ campaign, key: held.key });
  return true;
}

/** The key is tried first, so a slip replaces no sign-in. */
export async function admit(campaign: string | null, key: string) {
  const isAdminKey = (await opensEveryCampaign(campaign, key)) && !isDeviceKey(key);
  if (!isAdminKey) return keepSignIn({ campaign, key });
  const { code } = await send({ campaign: null, key }, "invite_own_device", {});
  keepSignIn({ campaign, key: await redeem(null, code ?? "") });
  remember("redeeming", null);
}

async function opensEveryCampaign(campaign: string | null, key: string) {
  if (!campaign) return Boolean(await send({ campaign, key }, "list_devices", {}));
  try {
    return (await send({ campaign, key }, "get_campaign", {})).caller.key === "admin";
  } catch (problem) {
    // The key was let in, but the campaign is missing or damaged.
    if (statusOf(problem) === 404 || statusOf(problem) === 500) return opensTheServer(key);
    throw problem;
  }
}

const opensTheServer = (key: string) =>
  send({ campaign: null, key }, "list_devices", {}).then(
    () => true,
    (problem) => (statusOf(problem) === 401 ? false : Promise.reject(problem)),
  );

export async function accept(campaign: string | null, code: string) {
  keepSignIn({ campaign, key: await redeem(campaign, code), invitation: markOf(code) });
  remember("redeeming", null);
}

/** The secret outlasts a reload, so that an answer which was lost can be asked for again. */
async function redeem(campaign: string | null, code: string) {
  const secret: string = recall("redeeming") ?? randomId();
  remember("redeeming", secret);
  const operation = campaign ? "redeem_invitation" : "redeem_own_invitation";
  return (await send({ campaign }, operation, { code, secret, device: deviceName() })).key;
}

export function reload() {
  clearAddress();
  location.reload();
}

/** The key must be one that this browser already keeps. */
export function enter(campaign: string | null, key: string) {
  keepSignIn({ campaign, key });
  reload();
}

/** A key that only this browser has would stay on the lists for good, so it is revoked too. */
export async function signOut() {
  if (!store.trouble || store.trouble.passing) {
    await revokeOwnKey(store.overview).catch((problem) => {
      if (![401, 403].includes(statusOf(problem) ?? 0)) throw problem;
    });
  }
  await dropKey(session.key);
  signIn(null, null);
  reload();
}

async function revokeOwnKey(overview: Overview | null) {
  if (isDeviceKey(session.key)) {
    const own = (await call("list_devices", {})).devices.find(({ current }) => current);
    if (own) await call("revoke_device", { device: own.id }, { unkeyed: true });
  } else if (overview?.invited) {
    await call("revoke_key", { key: overview.caller.key }, { unkeyed: true });
  }
}

/** It sends a request as somebody who is not signed in yet. */
async function send<Op extends Operation>(
  { campaign, key }: Link,
  operation: Op,
  input: Input<Op>,
): Promise<Answer<Op>> {
  const { address, body } = routeTo(operation, input);
  const under = campaign ? `v1/campaigns/${encodeURIComponent(campaign)}` : "";
  return JSON.parse((await persist(under + address, { body, headers: { Authorization: `Bearer ${key ?? ""}` } })).text);
}

function deviceName() {
  const agent = navigator.userAgent;
  const browser = Object.entries(BROWSERS).find(([token]) => agent.includes(token))?.[1] ?? "A browser";
  const system = SYSTEMS.find((name) => agent.includes(name));
  return system ? `${browser} on ${system}` : browser;
}
