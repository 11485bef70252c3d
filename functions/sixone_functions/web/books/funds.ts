// A GM opens a fund, or changes its name and its keepers.

import type { FundView } from "@api";
import { openAction } from "../forms/action.ts";
import { quiet } from "../ui/parts.js";
import { characters } from "./accounts.ts";

const keepersField = (keepers: string[]) => ({
  label: "Keepers, who may spend from it",
  value: keepers,
  among: characters().flatMap(({ id, status }) => (status !== "dead" || keepers.includes(id) ? [id] : [])),
});

export const openNewFund = () =>
  openAction("open_fund", {
    title: "Open a fund",
    intro: quiet("The party's treasury, a shop or a guild. A fund can lend and owe, and never gambles."),
    fields: {
      purse: { label: "Starts with" },
      keepers: keepersField([]),
      hidden: { about: "Only you and its keepers know that it exists." },
    },
    preview: false,
  });

export const openFund = ({ id, name, keepers }: FundView) =>
  openAction("change_fund", {
    title: "Edit the fund",
    fixed: { fund: id },
    fields: { name: { value: name, required: true }, keepers: keepersField(keepers) },
  });
