// Nobody can check a game's dice until the GM unseals it. A player asks in one tap, and everyone sees the answer.

import type { DiceRequest, GameView, SealedGame } from "@api";
import { record } from "../../books/previews.ts";
import { call, callAll, latest } from "../../core/call.ts";
import { h } from "../../core/dom.js";
import { actsFor, isGm, isMine, redraw, store } from "../../core/store.js";
import { openAction } from "../../forms/action.ts";
import { checksField } from "../../ui/fields.js";
import { items, minor, panel, quiet, row } from "../../ui/parts.js";

export const UNSEALING =
  "Unsealing lets everyone check the dice, and cannot be undone. It also shows any cheat that nobody spotted, " +
  "and the Sleight of Hand of a hidden character who cheated.";
const STEP = 5;
const MOST = 1000;

let shown = STEP;

const told = (requests: DiceRequest[]) => requests.map(({ text }) => `${text}.`);

const openUnsealing = (game: string) =>
  openAction("unseal", {
    title: `Unseal game ${game}?`,
    intro: h("p", UNSEALING),
    fixed: { game },
    fields: {},
    danger: true,
    preview: false,
  });

function nextStep(game: string, requests: DiceRequest[]) {
  if (isGm()) return minor("Show the dice…", () => openUnsealing(game), { "data-key": `show ${game}` });
  const mayAsk = store.overview.caller.players.some(actsFor);
  const isWaiting = requests.some(({ asker, status }) => status === "open" && isMine(asker));
  const ask = () => record("propose", { action: "unseal", body: { game } });
  return mayAsk && !isWaiting && minor("Ask to see the dice", ask, { "data-key": `ask ${game}` });
}

/** This goes with the result of a game that has ended. */
export function sealedNote({ id, seed, rolls, dice_requests: requests }: GameView) {
  if (!rolls) return null;
  if (seed) return quiet("This game is unsealed, so you can ", h("a", { href: "#books/audit" }, "check its dice"), ".");
  return h(
    "div.stack",
    { "data-key": "sealed" },
    quiet("Nobody can check these dice until the GM unseals them."),
    told(requests).map((text) => h("p", text)),
    (!isGm() || requests.length > 0) && row(nextStep(id, requests)),
  );
}

export const sealedRows = (games: SealedGame[]) =>
  items(
    games.map(({ id, ended, text, requests }) => [
      [h("a", { href: `#table/${id}` }, text), told(requests).map((words) => h("small", words))],
      ended && nextStep(id, requests),
    ]),
  );

export function sealedGamesPanel() {
  const page = latest("list_sealed_games", { limit: shown }).value;
  const older = () => {
    shown = Math.min(MOST, shown * 4);
    redraw();
  };
  if (!page?.games.length) return null;
  return panel(
    "Dice that are still sealed",
    null,
    sealedRows(page.games),
    page.next && shown < MOST && row(minor("Show older games", older)),
  );
}

/** Closing a night offers its sealed games. None starts out ticked, since unsealing gives away unseen cheats. */
export async function offerToUnseal(after: number) {
  const sealed = (await callAll("list_sealed_games", { after }, "games")).games.reverse();
  const options = sealed
    .filter(({ ended }) => ended)
    .map(({ id, text, requests }) => [id, requests.length ? `${text} (a player asked)` : text]);
  const unsealed = new Set<string>(); // If closing fails, a second try must not stop at these.
  let ticked: string[] = [];
  return {
    fields: options.length > 0 && [
      checksField("unseal", "Still sealed. Tick any to unseal", options),
      quiet(UNSEALING),
    ],
    read(data: FormData) {
      ticked = data.getAll("unseal").map(String);
      return {};
    },
    async carryOut() {
      for (const game of ticked.filter((id) => !unsealed.has(id))) {
        await call("unseal", { game });
        unsealed.add(game);
      }
    },
  };
}
