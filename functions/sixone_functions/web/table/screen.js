// The table: one game, its seats and the log.

import { h } from "../core/dom.js";
import { openLoan } from "../books/pay.ts";
import { actsFor, cast, fetched, isGm, store } from "../core/store.js";
import { openInvitations } from "../cast/invite.js";
import { livingAccusers, openAccusation } from "../disputes/forms.js";
import { home, isBetweenGames, wayHome } from "../economy/home.ts";
import { firstCast } from "../setup/first_cast.js";
import { notify } from "../ui/notice.js";
import { art, lines, minor, more, once, primary, quiet, row } from "../ui/parts.js";
import { board, hasEnded } from "./board.js";
import { openUndo, openUnseal, openVoid } from "./corrections.js";
import { fairDiceNote } from "./fair_dice.ts";
import { logPanel } from "./log.js";
import { openNewGame } from "./new_game.js";
import { oddsPanel } from "./odds.js";
import { seats } from "./seats.js";
import { openLeave } from "./seating.js";
import { otherTables } from "./signposts.ts";
import { watch } from "./watching.ts";

export function tableScreen(named) {
  if (isGm() && !cast().length) return firstCast();
  const id = named || store.watching?.id;
  const atHome = !named && isBetweenGames(id);
  const game = id && !atHome && gameNamed(id);
  if (game?.problem?.status === 404 && !game.loading) return leaveMissing(id);
  const live = store.overview.games.find((unfinished) => unfinished.id === id);
  if (live && id !== store.watching?.id) watch(live);
  const noGame = () => [atHome ? home(emptyTable(), id) : emptyTable(), fairDiceNote()];
  return h(
    "div.table",
    h("div.stack", otherTables(id), game ? once(game, (value) => gameParts(value.game)) : noGame()),
    h(
      "div.stack",
      isGm() && h("div.row.at-hand", minor("Invite players", openInvitations), undoButtons(game?.value?.game)),
      logPanel(named),
    ),
  );
}

/** Undoing a game's opening takes it out of the books, while an address or a device may still name it. */
function leaveMissing(id) {
  if (id === store.watching?.id) watch(store.overview.games.at(-1) ?? null);
  history.replaceState(history.state, "", "#table");
  queueMicrotask(() => notify(`There is no game ${id}. Its opening may have been undone.`));
  return tableScreen();
}

/** Undo at a table is for its own game. The campaign's latest entry is offered apart, if it lies elsewhere. */
function undoButtons(game) {
  const { undoable } = store.overview;
  if (!game) return undoable && minor("Undo…", () => openUndo());
  const latest = store.entries.find((entry) => entry.seq === undoable);
  const elsewhere = undoable && !latest?.events.some((event) => event.game === game.id);
  return [minor("Undo…", () => openUndo(game)), elsewhere && minor("Undo elsewhere…", () => openUndo())];
}

let lastSeen = null; // stays on the screen while the game's final position is read

function gameNamed(id) {
  const live = store.overview.games.find((game) => game.id === id);
  if (live) return (lastSeen = { value: { game: live } });
  const read = fetched(`/games/${id}`);
  if (read.value?.seq >= store.overview.seq) lastSeen = { value: read.value };
  return !read.problem && lastSeen?.value.game.id === id ? lastSeen : read;
}

const gameParts = (game) => [
  board(game),
  wayHome(),
  seats(game),
  hiddenPurses(game),
  game.waiting_pool && quiet(`${game.waiting_pool.text}.`),
  tools(game),
  fairDiceNote(game),
  oddsPanel(game),
];

/** The table may be watching. So with Secrets off, this looks the same whatever the purses hold, until it is opened. */
function hiddenPurses(game) {
  const { warnings } = game;
  if (store.secretsShown && warnings.length > 0)
    return h("div.doubt", more("For the GM: a hidden purse could run short", lines(warnings)));
  const isAtStake = !hasEnded(game) && game.seats.some(({ player }) => store.players.get(player)?.hidden);
  if (!isGm() || !isAtStake) return null;
  return more("For the GM: can the hidden purses pay?", lines(warnings.length > 0 ? warnings : ["No warning so far."]));
}

function tools(game) {
  const { actions } = game;
  const begun = game.rolls > 0 || game.phase !== "buying_in";
  const canAccuse = livingAccusers().length > 0 && begun && game.phase !== "void";
  const takesCoin = game.phase === "buying_in" || actions.bet.length > 0;
  const canLend = takesCoin && cast().some((player) => player.purse > 0 && actsFor(player.id));
  return h(
    "div.row.tools",
    canLend && minor("Lend…", openLoan),
    actions.leave.length > 0 && minor("Leave the game…", () => openLeave(game)),
    canAccuse && minor("Accuse…", () => openAccusation(game)),
    isGm() && !game.seed && game.rolls > 0 && minor("Unseal…", () => openUnseal(game)),
    actions.void && minor("Void…", () => openVoid(game)),
    isGm() && !hasEnded(game) && minor("Another table…", () => openNewGame()),
  );
}

const emptyTable = () =>
  h(
    "section.board.calm",
    art("leviathan"),
    h("h2", "The sea is calm"),
    isGm()
      ? row(primary("Open a game", () => openNewGame()))
      : quiet("The next game will appear here when the GM opens it."),
  );
