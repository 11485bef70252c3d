// The history of play: games, pools, rollovers and donations.

import { h } from "../core/dom.js";
import { fetched, isGm, redraw } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { clock, day, items, lines, minor, once, panel, quiet, row, tag } from "../ui/parts.js";

const STEP = 20;
const MOST = 1000;
let shown = STEP;

export function gamesPage() {
  const older = () => {
    shown = Math.min(MOST, shown * 3);
    redraw();
  };
  const pools = fetched("/pools", "pools").value?.pools ?? [];
  return [
    pools.length > 0 &&
      panel(
        "Pools",
        null,
        items(
          pools.map((pool) => [pool.text, isGm() && !pool.game && minor("Give to a church…", () => openGift(pool))]),
        ),
      ),
    panel(
      "Games",
      null,
      once(fetched(`/games?limit=${shown}`), ({ games, next }) => [
        items(games.map(gameRow), "No game has been played yet."),
        next && shown < MOST && row(minor("Show older games", older)),
      ]),
    ),
    panel(
      "Rollovers",
      null,
      once(fetched("/rollovers", "rollovers"), ({ rollovers }) =>
        latest(
          rollovers,
          ({ game, display, seq }) => `${display} rolled over in game ${game}, at entry ${seq}`,
          "No pool has rolled over.",
        ),
      ),
    ),
    panel(
      "Donations",
      null,
      once(fetched("/donations", "donations"), ({ churches, donations }) => [
        churches.map(({ church, display }) => h("p", h("bdi", church), " has received ", h("b", display), ".")),
        latest(donations, ({ text }) => text, "No church has received anything."),
      ]),
    ),
  ];
}

const openGift = (pool) =>
  openAction("give_pool", {
    title: "Give the pool to a church",
    intro: h("p", `${pool.text}.`),
    fixed: { table: pool.table },
    submit: "Give",
  });

const gameRow = (game) => [
  [
    h("a", { href: `#table/${game.id}` }, `${game.title}, ${day(game.time)}, ${clock(game.time)}`),
    h("small", game.text),
  ],
  game.unsealed && tag("Unsealed"),
];

const latest = (rows, words, whenEmpty) =>
  rows.length
    ? [
        lines(rows.slice(-shown).reverse().map(words)),
        rows.length > shown && quiet(`The latest ${shown} of ${rows.length}.`),
      ]
    : quiet(whenEmpty);
