// Signposts lead to the games that are not on the screen.

import type { GameView, LogEntry } from "@api";
import { latest } from "../core/call.ts";
import { h } from "../core/dom.js";
import { tabs, tag } from "../ui/parts.js";
import { isMyTable, isMyTurn, mayJoin, unfinished } from "./watching.ts";
import "./signposts.css";

export const gameName = ({ id, title, table }: { id: string; title: string; table: string }) =>
  `${title} at ${table} (${id})`;

function mark(game: GameView) {
  if (isMyTurn(game)) return tag("Your turn", "gold");
  if (mayJoin(game)) return tag("You may join", "good");
  return isMyTable(game) && tag("Your table");
}

const address = (game: GameView) => `#table/${game.id}`;
const label = (game: GameView) => [mark(game), " ", h("bdi", gameName({ ...game, title: game.board.title }))];

/** The table's screen lists every unfinished game, once there is one besides the game that it shows. */
export function otherTables(shown: string | undefined) {
  const links = unfinished().map((game) => [address(game), label(game)]);
  return unfinished().some((game) => game.id !== shown) && tabs("Unfinished games", links, `#table/${shown}`);
}

/** Every other screen lists the games that concern this device's players. */
export function myTables() {
  const mine = unfinished().filter(mark);
  return (
    mine.length > 0 &&
    h(
      "nav.my-tables",
      { "aria-label": "Your games", "data-key": "my-tables" },
      mine.map((game) => h("a", { href: address(game), class: isMyTurn(game) && "called" }, label(game))),
    )
  );
}

const tables = new Map<string, string>(); // A game never changes its table, and its id is never used again.

/** A death can end several games in one entry, which then belongs to no one table. */
function gameOf(entry: LogEntry): string | undefined {
  const [game, another] = new Set(entry.events.flatMap((event) => ("game" in event && event.game ? [event.game] : [])));
  return another ? undefined : game;
}

/** Gives the table of each entry that has one, or nothing while they are all at the same table. */
export function tablesOf(entries: LogEntry[]): (string | undefined)[] {
  const events = entries.flatMap((entry) => entry.events);
  for (const game of unfinished()) tables.set(game.id, game.table);
  for (const event of events) if (event.type === "game_opened") tables.set(event.game, event.table);
  const games = entries.map(gameOf);
  const distinct = new Set(games.filter((id) => id !== undefined));
  for (const id of distinct.size > 1 ? distinct : []) {
    if (tables.has(id) || events.some((event) => event.type === "game_withdrawn" && event.game === id)) continue;
    const table = latest("get_game", { game: id }).value?.game.table;
    if (table) tables.set(id, table);
  }
  const named = games.map((id) => id && tables.get(id));
  return new Set(named.filter(Boolean)).size > 1 ? named : [];
}
