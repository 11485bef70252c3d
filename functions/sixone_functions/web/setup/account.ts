// Who this tab is signed in as, and who else this browser could be.

import { h } from "../core/dom.js";
import { session } from "../core/session.js";
import { nameOf, redraw, store } from "../core/store.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { button, quiet, row } from "../ui/parts.js";
import { actingKeysList, newKeysNotice } from "./acting_keys.ts";
import { openDevices } from "./devices.ts";
import { enter, signOut } from "./entering.ts";
import { currentSignIn, isDeviceKey, noteOnSignIn, signIns } from "./keyring.ts";
import "./notices.css";

export const ROLES: Record<string, string> = { gm: "GM", player: "Player", reader: "Reader", bot: "Bot" };

function holder() {
  const { role, players } = store.overview.caller;
  return role === "player" ? players.map(nameOf).join(", ") : ROLES[role];
}

export function accountButton() {
  const name = `${holder()} in ${store.overview.campaign.name}`;
  if (currentSignIn()?.name !== name) noteOnSignIn({ name });
  return button([h("span.unseen", "Signed in as "), h("bdi", holder())], openAccount, { class: "minor holder" });
}

export const signInNotices = () => [lostReceiptNotice(), newKeysNotice(openAccount)];

function openAccount() {
  const ownDevice = isDeviceKey(session.key);
  openDialog(
    ["Signed in as ", h("bdi", holder())],
    actingKeysList(),
    ownDevice &&
      row(
        button("Switch campaign", () => enter(null, session.key)),
        button("Your devices", openDevices),
      ),
    otherSignIns(session.key),
    ownDevice || store.overview.invited
      ? row(button("Sign out…", confirmSigningOut))
      : [
          quiet("Signing out removes the key from every tab of this browser. You will need your link to come back."),
          row(button("Sign out", signOut)),
        ],
  );
}

const confirmSigningOut = () =>
  openForm("Sign out?", {
    fields: h("p", "This device's key stops working. You will need a new invitation to come back."),
    submit: "Sign out",
    danger: true,
    run: signOut,
  });

export function otherSignIns(leftOut: string | null) {
  const others = new Map(signIns().map((each) => [each.key, each]));
  others.delete(leftOut ?? "");
  const doors = [...others.values()].map(({ campaign, key, name }) =>
    isDeviceKey(key)
      ? button("GM of every campaign", () => enter(null, key))
      : button(h("bdi", name ?? campaign), () => enter(campaign, key)),
  );
  return doors.length > 0 && h("div.stack", h("h3", "Also signed in on this browser"), doors);
}

function lostReceiptNotice() {
  const dismiss = () => {
    noteOnSignIn({ lostReceipt: false });
    redraw();
  };
  return (
    currentSignIn()?.lostReceipt &&
    h(
      "section.signing-notice",
      { role: "status", "data-key": "lost-receipt" },
      h("h2", "This device lost its receipt"),
      h(
        "p",
        "The browser cleared this page's storage, as Safari does after a week. You are still signed in, but this " +
          "device can no longer notice a change to earlier entries. Another player's phone may.",
      ),
      row(button("Got it", dismiss)),
    )
  );
}
