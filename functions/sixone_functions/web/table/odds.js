// Exact odds for the game on the table. They are read only while they are open.

import { coin, signedCoin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { fetched, isMine, redraw, store } from "../core/store.js";
import { figures, listed, once, percent, quiet } from "../ui/parts.js";
import { hasEnded } from "./board.js";

let open = false;

export function oddsPanel(game) {
  const ontoggle = (event) => {
    if (!event.target.isConnected) return; // each redraw builds a spare copy, which also toggles if it is open
    open = event.target.open;
    redraw();
  };
  return (
    !hasEnded(game) &&
    (game.phase === "buying_in" || game.waiting_for.length > 0) &&
    h(
      "details.panel",
      { ontoggle, open },
      h("summary", "The odds"),
      open && h("div.stack", once(fetched(`/games/${game.id}/odds`), (answer) => odds(game, answer))),
    )
  );
}

/** Any game's odds come as a table. Those that also come in detail are drawn more richly. */
function odds(game, { leviathan, sw5e, table }) {
  if (leviathan) return leviathanOdds(game, leviathan);
  if (sw5e) return sw5eOdds(game);
  if (!table) return quiet("The ledger has no odds for this game.");
  return [table.title && h("p", table.title), figures("The odds", table.headings, table.rows)];
}

const seated = (game, ...statuses) =>
  game.seats.filter((seat) => statuses.includes(seat.status)).map((seat) => seat.player);

function leviathanOdds(game, position) {
  const buying = game.phase === "buying_in";
  const players = buying ? Math.max(2, seated(game, "in").length) : 2; // the rounds are the same for any number
  return [
    !buying &&
      figures(
        "Chances from here",
        ["From here", "Wins this deal"],
        [
          ...position.seats.map((seat) => [listed(seat.player), percent(seat.win)]),
          ["Nobody: the pool rolls over", percent(position.rollover)],
        ],
      ),
    once(fetched(`/odds/leviathan?players=${players}`), (deal) => [
      buying &&
        h(
          "p",
          `With ${players} players, each wins ${percent(deal.win)} of deals, and ${percent(deal.rollover)} roll over.`,
        ),
      figures(
        "Chance to survive each round",
        ["Round", "Survive", "Nudging one", "Nudging both"],
        deal.rounds.map((round) => [
          `${round.number}. ${round.name}`,
          ...[round.survive, round.survive_nudging_one, round.survive_nudging_both].map(percent),
        ]),
      ),
    ]),
    quiet("Exact, for fair dice. A nudge counts only if it works and nobody sees it."),
  ];
}

function sw5eOdds(game) {
  // A table that is not yet set is worked out from the sheets, and a hidden one is not this device's to read.
  const allKnown = game.seats.every((seat) => store.players.get(seat.player)?.sheet);
  const joining = allKnown ? game.actions.buy_in.filter(isMine).slice(0, 1) : [];
  const players = [...seated(game, "in", "caught"), ...joining];
  if (players.length < 2) return quiet("The odds appear once there are two players.");
  const path = joining.length ? `/odds/sw5e?players=${players}&rate=${game.buy_in}` : `/games/${game.id}/odds`;
  return once(fetched(path), (answer) => [
    figures(
      "Each seat's odds",
      ["Seat", "On average", "Worst loss"],
      (answer.sw5e ?? answer).seats.map((seat) => [
        [listed(seat.player), h("small", `Ahead ${percent(seat.gain)}`)],
        signedCoin(Math.round(seat.expected)),
        coin(seat.worst_loss),
      ]),
    ),
    quiet(
      joining.length ? "If you join, and everyone uses their best ability. " : "Before any roll. ",
      "Exact, for fair dice and no cheating.",
    ),
  ]);
}
