// One character: their sheet, their luck and their statement.

import { HIDDEN_FROM_YOU } from "../books/accounts.ts";
import { estateButton } from "../books/estate.ts";
import { hidingButton } from "../books/secrets.ts";
import { statement } from "../books/statement.ts";
import { coin } from "../core/coin.js";
import { h } from "../core/dom.js";
import { fetched, isGm, store } from "../core/store.js";
import { button, listed, more, once, panel, quiet, row } from "../ui/parts.js";
import { yours } from "./screen.js";
import { SHEET, openEdit, sheetValue } from "./sheet.js";

export function characterPage(id) {
  const player = store.players.get(id);
  if (!player) return quiet("There is no such character.");
  const fact = (label, value) => h("div", h("dt", label), h("dd", value));
  return [
    h(
      "section.panel",
      h("header", h("h2", listed(id)), row(yours(player), estateButton(id), hidingButton(id), isGm() && button("Edit…", () => openEdit(player)))),
      !player.sheet ? quiet(HIDDEN_FROM_YOU) : h(
        "dl.facts",
        fact("Purse", coin(player.purse)),
        Object.entries(SHEET).map(([name, label]) => fact(label, sheetValue(name, player.sheet[name]))),
      ),
    ),
    panel(
      "Luck",
      null,
      once(fetched(`/players/${id}/luck`), (luck) => [
        luck.games.map((game) => h("p", h("b", `${game.title}. `), game.luck.text)),
        more("Which rolls count", quiet(luck.basis)),
      ]),
    ),
    player.sheet && panel("Statement", null, statement(id)),
  ];
}
