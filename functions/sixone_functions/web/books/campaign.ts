// A GM can rename a campaign, archive it and bring it back.

import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { hasGmKey, isGm } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { button, items, minor, panel } from "../ui/parts.js";
import { campaign } from "./accounts.ts";
import { record } from "./previews.ts";
import "./campaign.css";

const ARCHIVED = "An archived campaign is read-only and out of the lobby's way. Everyone can still read its books.";

export const archiveBanner = () =>
  campaign().archived &&
  h(
    "section.archived",
    { "aria-label": "Archived", "data-key": "archived" },
    h("p", "This campaign is archived, so it is read-only."),
    hasGmKey() && button("Bring it back", () => record("change_campaign", { archived: false })),
  );

export function campaignPanel() {
  const { name, coins, archived } = campaign();
  const smallest = { ...campaign(), shown_coins: coins.slice(-1).map(({ symbol }) => symbol) };
  const rates = coins.slice(0, -1).map(({ symbol, worth }) => `1 ${symbol} is ${coin(worth, smallest)}`);
  return panel(
    "Campaign",
    null,
    items([
      [[h("p", h("bdi", name)), h("small", "Its name")], isGm() && minor("Rename…", openRenaming)],
      [[h("p", coins.map(({ symbol }) => symbol).join(", ")), h("small", rates.join(" · ") || "Its only coin")]],
      [[h("p", archived ? "Archived" : "In play"), h("small", ARCHIVED)], isGm() && minor("Archive…", openArchiving)],
    ]),
  );
}

const openRenaming = () =>
  openAction("change_campaign", {
    title: "Rename the campaign",
    fields: {
      name: { value: campaign().name, required: true, about: "Everyone's link goes on working." },
    },
    submit: "Rename",
  });

const openArchiving = () =>
  openAction("change_campaign", {
    title: "Archive the campaign?",
    intro: h("p", `${ARCHIVED} A GM can bring it back at any time.`),
    fixed: { archived: true },
    fields: {},
    submit: "Archive",
  });
