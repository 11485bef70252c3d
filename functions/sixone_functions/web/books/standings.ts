// This page shows the leaderboard, and net worth over time.

import { latest, onceRead } from "../core/call.ts";
import { h } from "../core/dom.js";
import { figures, panel, whoLink } from "../ui/parts.js";
import { chart } from "./chart.js";
import { change } from "./rows.ts";

export const standingsPage = () => [
  panel("Net worth over time", null, onceRead(latest("get_net_worth", {}, "series"), chart)),
  panel(
    "Leaderboard",
    null,
    onceRead(latest("get_leaderboard", {}, "leaderboard"), ({ leaderboard }) =>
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
