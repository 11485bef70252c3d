// What this device remembers: its sign-in, receipts and preferences. Where storage is blocked, it lasts until a reload.

const fallback = new Map();

export function recall(name, storage = "localStorage") {
  try {
    return JSON.parse(window[storage].getItem(`sixone.${name}`)) ?? fallback.get(name) ?? null;
  } catch {
    return fallback.get(name) ?? null;
  }
}

export function remember(name, value, storage = "localStorage") {
  try {
    window[storage].setItem(`sixone.${name}`, JSON.stringify(value));
  } catch {
    fallback.set(name, value);
  }
}

/** A tab keeps its own sign-in, so a GM can try a player's link in another. A new tab gets the latest. */
export const session = { campaign: null, key: null, ...(recall("sign-in", "sessionStorage") ?? recall("sign-in")) };
if (isSignedOut()) Object.assign(session, { campaign: null, key: null });
if (session.key || recall("sign-in", "sessionStorage")) remember("sign-in", session, "sessionStorage");

// Signing out leaves a mark in shared storage, so a tab that was asleep or closed at the time finds it too.
for (const change of ["storage", "pageshow"]) addEventListener(change, () => isSignedOut() && location.reload());

function isSignedOut() {
  return Boolean(session.key) && (recall("signed-out") ?? []).includes(markOf(session.key));
}

/** A mark tells keys apart, and is too short to give one away. */
export function markOf(key) {
  return [...key].reduce((mark, letter) => (Math.imul(mark, 31) + letter.codePointAt(0)) | 0, 0);
}

/** Without a key, it signs out every tab that uses this tab's key. */
export function signIn(campaign, key) {
  const marks = new Set(recall("signed-out"));
  if (key) marks.delete(markOf(key));
  else if (session.key) marks.add(markOf(session.key));
  remember("signed-out", [...marks]);
  Object.assign(session, { campaign, key });
  remember("sign-in", session);
  remember("sign-in", session, "sessionStorage");
}

export const onLoopback = () => /^(127\.[\d.]+|0\.0\.0\.0|\[::1\]|(.*\.)?localhost)$/.test(location.hostname);
