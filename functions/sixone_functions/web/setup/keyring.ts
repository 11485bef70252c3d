// An invitation cannot be opened twice, so the browser keeps every sign-in until it is signed out.
// Safari clears what scripts store after a week without use, so a cookie that the server sets holds a copy.

import { persist } from "../core/api.js";
import { recall, remember, session, signIn } from "../core/session.js";

export type SignIn = {
  campaign: string | null;
  key: string;
  /** This says who it is, in which campaign. */
  name?: string;
  /** This browser itself redeemed the code that has this mark. The same link then leads back to the sign-in. */
  invitation?: number;
  /** It came back from the cookie, and what else the device knew of the campaign is gone. */
  lostReceipt?: boolean;
};

const SPARE = "v1/browser/spare";
const FROM_THE_PAGE = { "X-Sixone-Page": "1" };
const MAX_SPARES = 25; // So many fit in a cookie.

/** Such a key is a GM in every campaign. The server tells it by the same letters. */
export const isDeviceKey = (key: string) => key.startsWith("six_device_");

/** The latest comes first. */
export const signIns = (): SignIn[] => recall("sign-ins") ?? [];

const isCurrent = ({ campaign, key }: SignIn) => campaign === session.campaign && key === session.key;
export const currentSignIn = () => signIns().find(isCurrent);

export function noteOnSignIn(notes: Partial<SignIn>) {
  remember(
    "sign-ins",
    signIns().map((each) => (isCurrent(each) ? { ...each, ...notes } : each)),
  );
}

/** The key must be known not to be the admin key. */
export function keepSignIn(latest: SignIn) {
  signIn(latest.campaign, latest.key);
  remember("sign-ins", [{ ...currentSignIn(), ...latest }, ...signIns().filter((each) => !isCurrent(each))]);
}

export async function dropKey(key: string) {
  const rest = signIns().filter((each) => each.key !== key);
  await keepSpare(rest); // It goes first, or a failure would leave a key that comes back in a week.
  remember("sign-ins", rest);
}

export async function keepSpare(kept = signIns()) {
  const texts = kept
    .filter(({ campaign }) => /^[\w-]{0,64}$/.test(campaign ?? "")) // A mistyped link can name any campaign.
    .slice(0, MAX_SPARES)
    .map(({ campaign, key, invitation }) => [campaign, key, invitation].join("."));
  await persist(SPARE, { headers: FROM_THE_PAGE, body: { sign_ins: texts.join("~") } });
}

export async function restoreFromSpare() {
  if (signIns().length) return;
  const held: string = JSON.parse((await persist(SPARE, { headers: FROM_THE_PAGE })).text).sign_ins;
  const restored = [...held.matchAll(/([\w-]*)\.(\w+)\.(-?\d*)/g)].map(([, campaign, key = "", invitation]) => ({
    campaign: campaign || null,
    key,
    ...(invitation && { invitation: Number(invitation) }),
    lostReceipt: true,
  }));
  remember("sign-ins", restored);
  if (restored[0] && !session.key) signIn(restored[0].campaign, restored[0].key);
}
