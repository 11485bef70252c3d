// Who is at the table, in seat order.

import { h } from "../core/dom.js";
import { isDead, purseAtTable, standingOf } from "../core/standing.ts";
import { isMine } from "../core/store.js";
import { throwOf } from "../ui/dice.js";
import { tag, who } from "../ui/parts.js";
import { hasEnded } from "./board.js";

const STANDING = { out: ["Out", "bad"], caught: ["Caught", "bad"], sitting_out: ["Sitting out"], left: ["Left"], folded: ["Folded"] };

export const seats = (game) =>
  game.seats.length > 0 &&
  h(
    "ol.seats",
    { "aria-label": "Seats" },
    game.seats.map((seat) => {
      const waited = game.waiting_for.includes(seat.player);
      const about = [
        isMine(seat.player) && "You",
        ...standingOf(seat.player).filter((mark) => mark !== "hidden"),
        purseAtTable(seat.player),
        seat.note,
      ];
      return h(
        "li",
        { class: waited ? "turn" : seat.status, "data-key": seat.player },
        who(seat.player),
        h("small", about.filter(Boolean).join(" · ")),
        showsDice(game, seat, waited) && h("span.thrown", throwOf(seat.dice, seat.throws), h("b", seat.total)),
        standing(game, seat, waited),
      );
    }),
  );

/** A seat keeps its latest roll, which is stale once another is due. */
const showsDice = (game, seat, waited) =>
  seat.dice && !waited && game.phase !== "void" && (seat.rolled || seat.status !== "in" || hasEnded(game));

function standing(game, seat, waited) {
  if (game.phase === "void") return null;
  if (game.winners.includes(seat.player)) return tag("Winner", "gold");
  if (waited) return tag("To roll", "gold");
  if (seat.status === "left" && isDead(seat.player)) return tag("Dead", "bad");
  if (STANDING[seat.status]) return tag(...STANDING[seat.status]);
  return !hasEnded(game) && tag(seat.rolled ? "Rolled" : "In", "good");
}
