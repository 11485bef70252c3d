// A GM could use a player's invitation, or make another. So a player's device lists every key for its characters.

import type { ActingKey, ActingKeys } from "@api";
import { h } from "../core/dom.js";
import { recall, remember, session } from "../core/session.js";
import { isMine, nameOf, redraw, store } from "../core/store.js";
import { button, clock, day, items, more, quiet, row, tag } from "../ui/parts.js";
import { currentSignIn } from "./keyring.ts";

const MAX_TOLD = 3;

const known = (): ActingKeys | null => (store.overview.caller.role === "player" ? store.actingKeys : null);
const isOwn = (key: ActingKey) => key.id === store.overview.caller.key;
const names = (players: string[]) => players.filter(isMine).map(nameOf).join(" and ");
const myNames = () => names(store.overview.caller.players);
const when = (key: ActingKey) => `${day(key.issued)} at ${clock(key.issued)}`;

// A restored backup can give the same id to another key.
const markOf = (key: ActingKey) => `${key.id} ${key.issued}`;
const shelf = () => `known-keys.${session.campaign}.${store.overview.caller.key}`;

function described(key: ActingKey) {
  if (key.status === "offered") return "An invitation that nobody has used yet";
  if (key.role === "gm") return "A GM's key";
  if (key.role === "bot") return "A bot's key";
  if (!key.invitation) return "A key that the GM has seen";
  if (wasPassedOn(key)) return "A key that another device got first";
  return key.device ? `An invited device that calls itself “${key.device}”` : "An invited device";
}

/** A GM could redeem an invitation, and pass its key on in a link. Only this browser knows that it redeemed nothing. */
const wasPassedOn = (key: ActingKey) =>
  isOwn(key) && Boolean(key.invitation) && currentSignIn()?.invitation === undefined;

/** A key counts even if it was revoked again, since it may have rolled meanwhile. */
function isWorthTelling(key: ActingKey) {
  if (isOwn(key)) return wasPassedOn(key);
  const cameLater = Number(key.id.slice(1)) > Number(store.overview.caller.key.slice(1));
  return key.status !== "offered" && (cameLater || (key.status === "works" && key.role === "player"));
}

function told(key: ActingKey) {
  if (isOwn(key)) return "This device's key came in a link. Another device got it first, and may have kept it.";
  return `${described(key)} was added on ${when(key)}${key.status === "revoked" ? ", and later revoked" : ""}.`;
}

export function newKeysNotice(openList: () => void) {
  const seen: string[] = recall(shelf()) ?? [];
  const unseen = (known()?.keys ?? []).filter((key) => isWorthTelling(key) && !seen.includes(markOf(key)));
  const dismiss = () => {
    remember(shelf(), [...seen, ...unseen.map(markOf)]);
    redraw();
  };
  return (
    unseen.length > 0 &&
    h(
      "section.signing-notice",
      { role: "status", "data-key": "new-keys" },
      h("h2", `Check who can act for ${myNames()}`),
      unseen.slice(-MAX_TOLD).map((key) => h("p", told(key))),
      unseen.length > MAX_TOLD && h("p", `The list has ${unseen.length - MAX_TOLD} more.`),
      h("p", "If you did not expect this, ask the GM about it at the table."),
      row(button("See the list", openList), button("I know about this", dismiss)),
    )
  );
}

export function actingKeysList() {
  const acting = known();
  if (!acting) return null;
  const line = (key: ActingKey) => [
    [
      h("p.row", h("bdi", described(key)), isOwn(key) && tag("This device", "gold")),
      h(
        "small",
        `Made ${when(key)}`,
        key.players.length > 0 && ` for ${names(key.players)}`,
        ". ",
        h("bdi", key.label),
      ),
    ],
  ];
  const revoked = acting.keys.filter(({ status }) => status === "revoked");
  return [
    h("h3", `Who can act for ${myNames()}`),
    items([
      ...acting.keys.filter(({ status }) => status !== "revoked").map(line),
      ...acting.discord.map((player) => [h("p", `The Discord member who is linked to ${nameOf(player)}`)]),
      [h("p", "The GM who runs this ledger")],
    ]),
    quiet("A roll's seal says which of them sent it."),
    revoked.length > 0 && more(`Revoked keys (${revoked.length})`, items(revoked.map(line))),
  ];
}
