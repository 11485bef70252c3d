// One form opens a fund, or changes its name and its keepers.

import type { FundView } from "@api";
import { readPurse } from "../core/coin.js";
import { h } from "../core/dom.js";
import { optionsFor } from "../core/standing.ts";
import { openForm } from "../ui/dialog.js";
import { amountField, checksField, nameField, textIn } from "../ui/fields.js";
import { quiet } from "../ui/parts.js";
import { characters } from "./accounts.ts";
import { record } from "./previews.ts";

export function openFund(fund?: FundView) {
  const keepers = fund?.keepers ?? [];
  const candidates = characters().flatMap(({ id, status }) => (status !== "dead" || keepers.includes(id) ? [id] : []));
  openForm(fund ? "Edit the fund" : "Open a fund", {
    fields: [
      !fund && quiet("The party's treasury, a shop or a guild. A fund can lend and owe, and never gambles."),
      nameField("name", "Name", { value: fund?.name }),
      !fund && amountField("purse", "Starts with", { required: false }),
      h("div.several", checksField("keepers", "Keepers, who may spend from it", optionsFor(candidates), keepers)),
    ],
    submit: fund ? "Save" : "Open the fund",
    run: async (data: FormData) => {
      const body = { name: textIn(data, "name"), keepers: data.getAll("keepers") };
      return fund
        ? record(`/funds/${fund.id}`, body)
        : record("/funds", { ...body, purse: await readPurse(data.get("purse")) });
    },
  });
}
