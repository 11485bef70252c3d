// A character's numbers, and the forms that set them.

import { offerEstate } from "../books/estate.ts";
import { write } from "../core/act.js";
import { coin, readPurse } from "../core/coin.js";
import { openForm } from "../ui/dialog.js";
import {
  amountField,
  checkField,
  checksField,
  nameField,
  numberField,
  numberIn,
  selectField,
  sideBySide,
  when,
} from "../ui/fields.js";
import { more, quiet, who } from "../ui/parts.js";

export const SHEET = {
  int_mod: "INT modifier",
  wis_mod: "WIS modifier",
  cha_mod: "CHA modifier",
  proficiency_bonus: "Proficiency bonus",
  sleight_of_hand: "Sleight of Hand",
  perception: "Perception",
  passive_perception: "Passive Perception",
  gaming_set: "Gaming set",
};
const GAMING_SETS = [
  ["none", "None"],
  ["proficient", "Proficient"],
  ["expertise", "Expertise"],
];
const RANGES = { proficiency_bonus: [0, 20], passive_perception: [-100, 100] };
const STATUSES = [
  ["active", "Active"],
  ["retired", "Retired"],
  ["dead", "Dead"],
];

export const sheetValue = (name, value) => (name !== "passive_perception" && value >= 0 ? `+${value}` : value);

const sheetFields = (sheet = {}) =>
  sideBySide(
    Object.entries(SHEET).map(([name, label]) =>
      name === "gaming_set"
        ? selectField(name, label, GAMING_SETS, sheet[name])
        : numberField(name, label, ...(RANGES[name] ?? [-50, 50]), { value: sheet[name] }),
    ),
  );

/** Only what was changed, because the ledger protects each field that a GM sets from later imports. */
const changesIn = (data, sheet = { gaming_set: "none" }) =>
  Object.fromEntries(
    Object.keys(SHEET)
      .map((name) => [name, name === "gaming_set" ? data.get(name) : numberIn(data, name)])
      .filter(([name, value]) => value !== undefined && value !== sheet[name]),
  );

export function openNewCharacter({ npc = false, purse = 0, then } = {}) {
  let added = null; // if `then` fails, trying again must not add a twin
  openForm(npc ? "Quick NPC" : "Add a character", {
    fields: [
      nameField("name", "Name"),
      amountField("purse", "Purse", { required: false, value: purse ? coin(purse) : null }),
      checkField("npc", "Played by the GM", npc),
      when("npc", "on", checkField("hidden", "Hidden", true, "The players see who it is, but not their coin or their skills.")),
      more("Sheet", quiet("Blanks are +0, with proficiency +2. Imports leave alone what you type here."), sheetFields()),
    ],
    submit: then ? "Add and seat" : "Add",
    run: async (data) => {
      const body = {
        name: data.get("name").trim(),
        purse: await readPurse(data.get("purse")),
        npc: data.has("npc"),
        hidden: data.has("npc") ? data.has("hidden") : undefined,
        sheet: changesIn(data),
      };
      added ??= await write("/players", body);
      await then?.(added.player.id);
    },
  });
}

export function openEdit(player) {
  openForm(["Edit ", who(player.id)], {
    fields: [
      nameField("name", "Name", { value: player.name }),
      selectField("status", "Standing", STATUSES, player.status),
      quiet("The retired and the dead leave their games. Their purse and debts stay on the books."),
      checkField("npc", "Played by the GM", player.npc),
      sheetFields(player.sheet),
      player.corrected.length > 0 &&
        more(
          "Corrections that imports leave alone",
          checksField(
            "release",
            "Let the next import set these again",
            player.corrected.map((name) => [name, SHEET[name]]),
          ),
        ),
    ],
    submit: "Save",
    run: async (data) => {
      const changed = (name, value) => (value === player[name] ? undefined : value);
      await write(`/players/${player.id}`, {
        name: changed("name", data.get("name").trim()),
        status: changed("status", data.get("status")),
        npc: changed("npc", data.has("npc")),
        sheet: changesIn(data, player.sheet),
        release: data.getAll("release"),
      });
      if (player.status !== "dead") await offerEstate(player.id);
    },
  });
}
