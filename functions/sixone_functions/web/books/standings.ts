// This page shows the leaderboard, and net worth over time.

import type { Leaderboard } from "@api";
import { h } from "../core/dom.js";
import { fetched } from "../core/store.js";
import { figures, once, panel, whoLink } from "../ui/parts.js";
import { chart } from "./chart.js";
import { change } from "./rows.ts";

export const standingsPage = () => [
  panel("Net worth over time", null, once(fetched("/net-worth", "series"), chart)),
  panel(
    "Leaderboard",
    null,
    once(fetched("/leaderboard", "leaderboard"), ({ leaderboard }: Leaderboard) =>
      figures(
        "Leaderboard",
        ["By net worth", "Games won", "Winnings"],
        leaderboard.map((standing) => [
          [whoLink(standing.player), h("small", `#${standing.rank} · ${standing.display.net_worth}`)],
          `${standing.games_won} of ${standing.games_played}`,
          change(standing.winnings),
        ]),
      ),
    ),
  ),
];
