// Sitting down and getting up: buy-ins, borrowing, quick NPCs and leaving.

import { openNewCharacter } from "../cast/sheet.js";
import { call } from "../core/call.ts";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { describedName, purseAtTable } from "../core/standing.ts";
import { activeCast, isGm, nameOf, purseOf, store } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { openForm } from "../ui/dialog.js";
import { pickField, playerOptions, selectField, textIn, when } from "../ui/fields.js";
import { button, items, lines, minor, primary, quiet, row, who } from "../ui/parts.js";
import { asSeen } from "./moves.ts";

const LISTED = 8;
const ABILITIES = [
  ["", "Their best"],
  ["int", "Intelligence"],
  ["wis", "Wisdom"],
  ["cha", "Charisma"],
];

const buyIn = (game, body) => call("buy_in", { ...body, ...asSeen(game) });
const asItStands = (game) => store.overview.games.find(({ id }) => id === game.id) ?? game;
const paidIn = (game) => game.seats.filter((seat) => seat.status === "in").map((seat) => seat.player);
// With fewer than two in, a start ends the game, so it holds only for the seats that the GM saw.
const start = (game) => call("start_game", { paid: paidIn(game), ...asSeen(game) });
const takes = (game, option) => game.board.seat_options.includes(option);
const isKnown = (player) => store.players.get(player)?.purse !== null;
export const shortfall = (game, player) => (game.board.has_pool && isKnown(player) ? Math.max(0, game.buy_in - purseOf(player)) : 0);

export function buyingIn(game) {
  const { buy_in: candidates } = game.actions;
  const quickNpc = () =>
    openNewCharacter({
      npc: true,
      purse: 10 * game.buy_in,
      then: (player) => (shortfall(game, player) ? openBuyIn(asItStands(game), player) : buyIn(game, { player })),
    });
  return h(
    "div.stack",
    items(
      candidates.slice(0, LISTED).map((player) => offer(game, player)),
      isGm() ? "Everyone is in." : "Waiting for the GM to start.",
    ),
    isGm() &&
      row(
        game.actions.start && startButton(game),
        candidates.length > LISTED && minor("Somebody else…", () => openBuyIn(game)),
        game.deal === 1 && minor("Quick NPC…", quickNpc),
      ),
    isGm() && !game.actions.start && quiet("The game can start once two are in."),
  );
}

function startButton(game) {
  const paid = paidIn(game).length;
  if (paid < 2) return minor(paid ? "End it: the one who paid wins…" : "Abandon the game…", () => openEnding(game));
  if (game.deal === 1) return primary("Start the game", () => start(game));
  return primary(`Start deal ${game.deal}`, () => (game.actions.buy_in.length ? openShutOut(game) : start(game)));
}

const unpaid = (game) =>
  game.actions.buy_in.length > 0 && [
    h("p", "Whoever has not paid again sits out the rest of the game:"),
    lines(game.actions.buy_in.map((player) => `${describedName(player)}, who holds ${purseAtTable(player)}`)),
  ];

const openShutOut = (game) =>
  openForm(`Start deal ${game.deal} without everyone?`, {
    fields: unpaid(game),
    submit: "Start without them",
    danger: true,
    run: () => start(game),
  });

function openEnding(game) {
  const [winner] = paidIn(game);
  const { pool } = game.display;
  openForm(winner ? "End the game?" : "Abandon the game?", {
    fields: [
      winner
        ? h("p", "Only ", who(winner), ` has paid again, and wins the pool of ${pool} without another deal.`)
        : h("p", `Nobody has paid again. The pool of ${pool} stays on this table for the next game of ${game.board.title}.`),
      unpaid(game),
    ],
    submit: winner ? "End it" : "Abandon",
    danger: true,
    run: () => start(game),
  });
}

function offer(game, player) {
  const short = shortfall(game, player);
  const about = [who(player), h("small", short ? `${coin(short)} short` : purseAtTable(player))];
  const named = (verb) => ({ "aria-label": `${verb}: ${nameOf(player)}` });
  if (short)
    return [
      about,
      isGm() && takes(game, "lender")
        ? button("Borrow…", () => openBuyIn(game, player), named("Borrow"))
        : h("small", "Ask for a loan"),
    ];
  const verb = game.board.join;
  return [
    about,
    takes(game, "ability") && minor("Ability…", () => openBuyIn(game, player), named("Ability")),
    (isGm() ? button : primary)(verb, () => buyIn(game, { player }), named(verb)),
  ];
}

function openBuyIn(game, player) {
  const spare = ({ id, purse }) => purse - (game.actions.buy_in.includes(id) ? game.buy_in : 0);
  const lenders = activeCast()
    .filter((lender) => lender.purse > 0)
    .sort((one, other) => spare(other) - spare(one));
  const options = [["", "Nobody"], ...lenders.map(({ id }) => [id, `${describedName(id)}, who holds ${purseAtTable(id)}`])];
  const short = player ? shortfall(game, player) : 0;
  const lender = short ? lenders.find(({ id }) => id !== player)?.id : "";
  openForm("Take a seat", {
    fields: [
      short > 0 && when("player", player, h("p", who(player), ` is ${coin(short)} short, and needs a lender.`)),
      pickField("player", "Who", playerOptions(game.actions.buy_in), player),
      takes(game, "ability") && selectField("ability", "Ability", ABILITIES),
      takes(game, "lender") && selectField("lender", "Who lends the shortfall", options, lender),
    ],
    submit: game.board.join,
    run: (data) =>
      buyIn(game, { player: data.get("player"), lender: textIn(data, "lender"), ability: textIn(data, "ability") }),
  });
}

const only = (players) => (players.length === 1 ? players[0] : undefined);

export const openLeave = (game) =>
  openAction("leave_game", {
    title: "Leave the game",
    intro: quiet("Any stakes are forfeit, and nobody can return to a game."),
    fixed: asSeen(game),
    fields: { player: { label: "Who", among: game.actions.leave, value: only(game.actions.leave) } },
    danger: true,
  });
