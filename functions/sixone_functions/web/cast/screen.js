// The cast, and what a GM sets up once: keys and house rules.

import { campaignPanel } from "../books/campaign.ts";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { cast, hasGmKey, isGm, isMine, nameOf } from "../core/store.js";
import { items, minor, panel, primary, quiet, tabs, tag, whoLink } from "../ui/parts.js";
import { characterPage } from "./character.js";
import { houseRulesPanel } from "./house_rules.js";
import { dropZone } from "./importing.js";
import { invite } from "./invite.js";
import { keysPanel } from "./keys.js";
import { openNewCharacter } from "./sheet.js";

// No id starts with an underscore, so these cannot hide a character's page.
const PAGES = new Map([
  ["", ["Characters", characters]],
  ["_rules", ["Rules", houseRulesPanel]],
  ["_keys", ["Keys", () => (hasGmKey() ? keysPanel() : quiet("Only a GM can see and make keys."))]],
  ["_campaign", ["Campaign", campaignPanel]],
]);

export function castScreen(page = "") {
  const links = [...PAGES]
    .filter(([name]) => name !== "_keys" || hasGmKey())
    .map(([name, [label]]) => [`#cast/${name}`, label]);
  return h(
    "div.narrow",
    tabs("Cast", links, `#cast/${page}`),
    PAGES.has(page) ? PAGES.get(page)[1]() : characterPage(page),
  );
}

export const yours = (player) => isMine(player.id) && tag("You", "gold");

function characters() {
  const rows = cast().map((player) => [
    [h("p.row", whoLink(player.id), yours(player)), player.purse !== null && h("small", coin(player.purse))],
    isGm() &&
      !player.npc &&
      player.status === "active" &&
      minor("Invite", () => invite(player.id), { "aria-label": `Invite ${nameOf(player.id)}` }),
  ]);
  return [
    panel(
      "Characters",
      isGm() && primary("Add a character", () => openNewCharacter()),
      items(rows, "Nobody has joined yet."),
    ),
    isGm() && dropZone(),
  ];
}
