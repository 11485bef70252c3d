// Taking a turn. One tap has the ledger roll, and two taps enter real dice.

import { randomId } from "../core/api.js";
import { call as send } from "../core/call.ts";
import { h } from "../core/dom.js";
import { recall, remember } from "../core/session.js";
import { isMine, nameOf, redraw } from "../core/store.js";
import { sendSalted } from "../proof/page/salts.ts";
import { diceFor, dieOf } from "../ui/dice.js";
import { notify } from "../ui/notice.js";
import { button, minor, primary, row, who } from "../ui/parts.js";
import { openCheat } from "./cheat.js";
import { asSeen } from "./moves.ts";
import { endThrow, enterFace, isDue, isWhole, throwIn, whyDropped } from "./throws.ts";

const NAMES_IN_CALL = 4;

let chosen = null; // of several who may roll, the one that was picked

// This device's share of the randomness: new for each roll, but the same for a retry, which must not differ.
let salted = { position: null, salt: null };

export function roll(game, body) {
  const position = `${game.id} ${game.rolls}`;
  if (salted.position !== position) salted = { position, salt: randomId() };
  const asked = { salt: salted.salt, ...body };
  return sendSalted(game, asked, () => send("roll", { ...asked, ...asSeen(game) }));
}

export function rolling(game) {
  const { actions } = game;
  const thrown = throwIn(game);
  if (thrown && !isDue(game, thrown) && !isWhole(game, thrown)) return overtaken(game, thrown);
  const player = [thrown?.player, chosen, ...actions.roll].find((one) => actions.roll.includes(one));
  if (!player) return game.waiting_for.length > 0 && call(game);
  const real = actions.enter_dice && Boolean(recall("real-dice"));
  const switchDice = () => {
    remember("real-dice", !real);
    endThrow(game);
    redraw();
  };
  const cheat = () => {
    endThrow(game);
    redraw();
    openCheat(game, player, real);
  };
  const mayCheat = actions.cheat.includes(player) && game.board.tricks.length > 0;
  const label = actions.roll.length === 1 && isMine(player) ? "Roll" : ["Roll for ", who(player)];
  return h(
    "div.turn-taking",
    actions.roll.length > 1 ? chooser(game, player) : call(game),
    real ? picker(game, player) : primary(h("span", label), () => roll(game, { player }), { class: "primary roll" }),
    row(
      actions.auto_roll && autoRolls(game),
      actions.enter_dice && minor("Real dice", switchDice, { "aria-pressed": real }),
      mayCheat && minor("Cheat…", cheat),
    ),
  );
}

function call({ waiting_for: waiting }) {
  if (waiting.length === 1 && isMine(waiting[0])) return h("p.call", "Your turn");
  if (waiting.length > NAMES_IN_CALL) return h("p.call", `${waiting.length} players to roll`);
  return h(
    "p.call",
    waiting.map((player, at) => [at > 0 && ", ", who(player)]),
    " to roll",
  );
}

// The dice stay where they were, so that a tap already on its way finishes this throw, and starts nobody else's.
function overtaken(game, thrown) {
  const goOn = () => {
    endThrow(game);
    redraw();
  };
  return h(
    "div.turn-taking",
    h("p.call", who(thrown.player), " is no longer to roll"),
    picker(game, thrown.player),
    h("p.banner", { role: "alert" }, whyDropped(game, thrown)),
    row(primary("Go on", goOn)),
  );
}

function chooser(game, current) {
  const choose = (player) => {
    if (player !== current) endThrow(game);
    chosen = player;
    redraw();
  };
  return h(
    "div.row.chooser",
    { role: "group", "aria-label": "Who rolls next" },
    game.actions.roll.map((player) =>
      minor(who(player), () => choose(player), { "aria-pressed": player === current, "data-key": player }),
    ),
  );
}

function autoRolls(game) {
  const rollFor = (group) => () => {
    endThrow(game);
    return send("auto_roll", { who: group, ...asSeen(game) });
  };
  const npcWaits = game.seats.some((seat) => seat.npc && game.waiting_for.includes(seat.player));
  return [npcWaits && minor("Roll for NPCs", rollFor("npcs")), minor("Roll for all", rollFor("everyone"))];
}

function picker(game, player) {
  const { throws: dice } = game.seats.find((seat) => seat.player === player);
  const pick = async (die, face) => {
    const thrown = enterFace(game, player, die, face);
    redraw();
    if (!isWhole(game, thrown)) return;
    try {
      if (isDue(game, thrown)) await roll(game, { player, dice: diceFor(dice, thrown.faces) });
      else notify(whyDropped(game, thrown), "fault");
    } finally {
      // Whatever became of this throw, none of its faces may be part of the next.
      endThrow(game);
      redraw();
    }
  };
  return h(
    "div.picker",
    { role: "group", "aria-label": `What ${nameOf(player)} threw` },
    dice.map((shape, die) => [
      h("span.eyebrow", shape.name),
      h(
        "div",
        Array.from({ length: shape.sides }, (_, at) =>
          button(dieOf(shape, at + 1), () => pick(die, at + 1), {
            "aria-pressed": throwIn(game)?.player === player && throwIn(game).faces[die] === at + 1,
          }),
        ),
      ),
    ]),
  );
}
