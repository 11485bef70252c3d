// A GM could use a player's invitation, or make another. So a player's device lists every key for its characters.

import type { ActingKey, ActingKeys } from "@api";
import { h } from "../core/dom.js";
import { recall, remember, session } from "../core/session.js";
import { isMine, nameOf, redraw, store } from "../core/store.js";
import { button, clock, day, items, more, quiet, row, tag } from "../ui/parts.js";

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
  return key.device ? `An invited device that calls itself “${key.device}”` : "An invited device";
}

/** A key counts even if it was revoked again, since it may have rolled meanwhile. */
function unseenKeys(): ActingKey[] {
  const seen: string[] = recall(shelf()) ?? [];
  const number = (id: string) => Number(id.slice(1));
  const cameLater = (key: ActingKey) => number(key.id) > number(store.overview.caller.key);
  const wasThere = (key: ActingKey) => key.status === "works" && key.role === "player";
  return (known()?.keys ?? []).filter(
    (key) =>
      key.status !== "offered" && !isOwn(key) && (cameLater(key) || wasThere(key)) && !seen.includes(markOf(key)),
  );
}

export function newKeysNotice(openList: () => void) {
  const unseen = unseenKeys();
  const dismiss = () => {
    remember(shelf(), [...(recall(shelf()) ?? []), ...unseen.map(markOf)]);
    redraw();
  };
  const told = (key: ActingKey) =>
    h("p", `${described(key)} was added on ${when(key)}${key.status === "revoked" ? ", and later revoked" : ""}.`);
  return (
    unseen.length > 0 &&
    h(
      "section.signing-notice",
      { role: "status", "data-key": "new-keys" },
      h("h2", `Another key was made that acts for ${myNames()}`),
      unseen.slice(-MAX_TOLD).map(told),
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
        ` (${key.id}). `,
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
