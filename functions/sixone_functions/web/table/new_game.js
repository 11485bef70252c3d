// Opening a game. The form starts from the last game, so that another round takes two taps.

import { houseRuleFields, houseRulesIn } from "../cast/house_rules.js";
import { write } from "../core/act.js";
import { readAmount, suggestedSum } from "../core/coin.js";
import { describedName, purseAtTable } from "../core/standing.ts";
import { activeCast, redraw, store } from "../core/store.js";
import { groupTicks, readGroups } from "../economy/groups.ts";
import { openForm } from "../ui/dialog.js";
import {
  amountField,
  checkField,
  checksField,
  playerOptions,
  radioField,
  textField,
  textIn,
  when,
} from "../ui/fields.js";
import { more, quiet } from "../ui/parts.js";
import { infoOf, kinds, kindsUsing } from "./kinds.ts";
import { askForLenders } from "./lenders.ts";
import { nextRules, unlikeTheCampaign } from "./next_game.ts";
import { shortfall } from "./seating.js";
import { playersOf, unfinished, watch } from "./watching.ts";

const USUAL_TABLE = 8;

export async function openNewGame(last) {
  const [rules, groups] = await Promise.all([nextRules(last), readGroups()]);
  const players = activeCast();
  const elsewhere = new Map(unfinished().flatMap((game) => playersOf(game).map((player) => [player, game.table])));
  const free = players.filter(({ id, npc }) => !npc && !elsewhere.has(id)).map(({ id }) => id);
  const lastSeated = last?.seats.filter((seat) => seat.status !== "left").map((seat) => seat.player);
  const seated = lastSeated?.filter((player) => !elsewhere.has(player)) ?? free.slice(0, USUAL_TABLE);
  // Seats are taken in the order of this list.
  const place = ({ id }) => (lastSeated?.includes(id) ? lastSeated.indexOf(id) : players.length);
  const inSeatOrder = [...players].sort((one, other) => place(one) - place(other));
  const about = ({ id }) => (elsewhere.has(id) ? `playing at ${elsewhere.get(id)}` : purseAtTable(id));
  const { campaign } = store.overview;
  const choices = kinds().map(({ kind, title, about }) => [kind, title, about]);
  const usual = infoOf(last?.kind) ?? kinds().find((info) => info.currency === campaign.currency);
  openForm("Open a game", {
    fields: [
      radioField("kind", "Game", choices, usual?.kind),
      whereUsed(textField("name", "What you call it", { value: last?.name, placeholder: "Such as Poker" })),
      amountField("buy_in", "Buy-in", { value: last?.display.buy_in ?? suggestedSum(5, 10) }),
      groupTicks("players", groups),
      checksField(
        "players",
        "Seat now",
        inSeatOrder.map((player) => [player.id, describedName(player.id), about(player)]),
        seated,
      ),
      checkField(
        "start",
        "Start at once",
        true,
        "Untick it to add an NPC, see the odds, or let players buy in themselves.",
      ),
      last &&
        quiet(
          `The seats and onlookers start as they were in game ${last.id}, as do house rules that were set for it.`,
          " Fair dice and unsealing follow the campaign.",
        ),
      more(
        "Table, church and house rules",
        textField("table", "Table", { value: freeTable(last?.table ?? "main") }),
        [
          textField("church", "Church", { value: last?.church, placeholder: "Church of Carcassara" }),
          checksField("onlookers", "Onlookers, who may spot a cheat", playerOptions(players), last?.onlookers),
          ...houseRuleFields(rules),
        ].map(whereUsed),
      ),
    ],
    submit: "Open the game",
    run: (data) => open(data, rules, last),
  });
}

const whereUsed = (field) => when("kind", kindsUsing(field.querySelector("[name]")?.name), field);

function freeTable(wanted) {
  const busy = (table) => unfinished().some((game) => game.table === table);
  let table = wanted;
  for (let number = 2; busy(table); number++) table = `table ${number}`;
  return table;
}

// What this kind of game has no use for is passed on as it was, for the game after it.
async function open(data, rules, last) {
  const kind = data.get("kind");
  const used = (option) => kindsUsing(option).includes(kind);
  const entered = Object.entries(houseRulesIn(data)).filter(([rule]) => used(rule));
  const game = {
    kind,
    name: used("name") ? textIn(data, "name") : undefined,
    buy_in: await readAmount(data.get("buy_in")),
    table: textIn(data, "table"),
    church: used("church") ? textIn(data, "church") : last?.church,
    onlookers: used("onlookers") ? data.getAll("onlookers") : last?.onlookers,
    house_rules: unlikeTheCampaign({ ...rules, ...Object.fromEntries(entered) }),
  };
  const ticked = data.getAll("players");
  const seat = (players) => send({ ...game, players, start: data.has("start") && players.length > 1 });
  const isShort = (player) => shortfall({ ...game, board: infoOf(kind) }, player);
  return ticked.some(isShort) ? askForLenders(ticked, game.buy_in, seat) : seat(ticked);
}

async function send(game) {
  const opened = await write("/games", game);
  watch(opened.game);
  location.hash = "#table";
  redraw();
}
