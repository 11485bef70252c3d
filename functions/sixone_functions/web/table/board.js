// The middle of the table: where the game stands, the last roll, and what to do next.

import { h } from "../core/dom.js";
import { store } from "../core/store.js";
import { throwOf } from "../ui/dice.js";
import { tag, who } from "../ui/parts.js";
import { betting } from "./betting.ts";
import { capital } from "./kinds.ts";
import { ownMoves } from "./own_moves.ts";
import { result } from "./result.js";
import { rolling } from "./rolling.js";
import { buyingIn } from "./seating.js";
import { dropUnwantedThrow } from "./throws.ts";
import { tide } from "./tide.js";

export const hasEnded = (game) => ["finished", "abandoned", "void"].includes(game.phase);

export function board(game) {
  dropUnwantedThrow(game);
  const { title, heading, notes, hint, has_pool: hasPool } = game.board;
  const buyIn = [capital(game.board.stake), game.display.buy_in];
  const stake = hasPool ? [capital(game.board.pool_name), game.display.pool] : buyIn;
  const about = [...(notes.length ? notes : [title]), game.deal > 1 && `Deal ${game.deal}`, hasPool && buyIn.join(" ")];
  const sea = game.failing_totals.length > 0 && tide(game);
  return h(
    "section.board",
    { "data-key": game.id },
    h(
      "header",
      h(
        "div",
        h(
          "p.eyebrow",
          about.filter(Boolean).map((part) => h("span", part)),
        ),
        h("h2", game.winners.length === 1 ? [who(game.winners[0]), " wins"] : heading),
      ),
      !hasEnded(game) && h("p.pool", h("span.eyebrow", stake[0]), h("b", stake[1])),
    ),
    sea,
    h("div.deck", lastRoll(game), hasEnded(game) ? result(game) : play(game, !sea && hint)),
  );
}

const play = (game, hint) =>
  h("div.stack", hint && h("p", hint), game.phase === "buying_in" ? buyingIn(game) : rolling(game), betting(game), ownMoves(game));

function lastRoll(game) {
  const isThrow = (event) => event.game === game.id && ["roll", "cheat_caught"].includes(event.type);
  const undone = store.entries.flatMap((entry) => entry.events).filter((event) => event.type === "undone");
  const entry = store.entries.findLast(
    ({ seq, events }) => events.some(isThrow) && !undone.some((undo) => undo.seq === seq),
  );
  const roll = entry?.events.findLast(isThrow);
  const seat = game.seats.find(({ player }) => player === roll?.player);
  if (!seat || (hasEnded(game) && !game.winners.length) || game.phase === "void") return null;
  const key = { "data-key": `roll ${roll.number}` };
  if (roll.type === "cheat_caught") {
    const { dispute } = entry.events.find((event) => event.type === "dispute_opened");
    return h(
      "div.last-roll",
      key,
      h(
        "p.catch",
        h("b", "Caught!"),
        who(roll.accuser),
        " saw ",
        who(roll.player),
        " cheat. ",
        h("a", { href: `#disputes/${dispute}` }, "See the dispute"),
      ),
    );
  }
  const remark = entry.remarks[entry.events.indexOf(roll)];
  return h(
    "div.last-roll",
    key,
    throwOf(roll.dice, seat.throws),
    h(
      "p",
      h(
        "span",
        who(roll.player),
        " rolled ",
        seat.hand?.bonus > 0 && `${roll.total - seat.hand.bonus} + ${seat.hand.bonus} = `,
        h("b", roll.total),
      ),
      remark && tag(remark.text, remark.tone),
    ),
  );
}
