// Each choice in an import is put to the ledger, so that the preview is always what will be written.

import type { ImportPreview, PlayerView, PreviewedCharacter } from "@api";
import { attempt } from "../core/act.js";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { coin, readPurse, signedCoin } from "../core/coin.js";
import { h } from "../core/dom.js";
import type { Input } from "../core/routes.ts";
import { cast, nameOf } from "../core/store.js";
import { openForm } from "../ui/dialog.js";
import { checkField, textField } from "../ui/fields.js";
import { notify } from "../ui/notice.js";
import { count, figures, more, quiet } from "../ui/parts.js";
import { choice } from "./grid.ts";
import { SHEET, sheetValue } from "./sheet.js";
import "./import_preview.css";

interface Choices {
  namesakes: Record<string, "same" | "apart">;
  updates: Record<string, string | null>;
  funds: Record<string, boolean>;
  rates: Record<string, number>;
  hidden: Record<string, boolean>;
  book: string[];
}
type ImportedCharacter = Input<"import_players">["characters"][number];
type Choose = (change: Partial<Choices>) => void;

const MAX_ROSTER_LAYOUTS = 10;
const NEW = "+";
const NEW_FUND = "+fund";
export const doubt = (text: string): HTMLElement => h("p.doubt", h("b", "Check: "), text);

export async function openPreview(files: ImportPreview[], waysBack: unknown) {
  const read = files.flatMap((file) => file.read);
  const remember = files.flatMap((file) => file.remember ?? []).slice(-MAX_ROSTER_LAYOUTS);
  const preview = async (wanted: Choices) => (await call("preview_import", { read, choices: wanted })).characters;
  let choices: Choices = { namesakes: {}, updates: {}, funds: {}, rates: {}, hidden: {}, book: [] };
  let characters = await preview(choices);
  const list: HTMLElement = h("div.import-preview");
  const title = () => `${counted(characters)} found`;

  const draw = () => {
    const focused = document.activeElement?.getAttribute("name");
    const unticked = [...list.querySelectorAll<HTMLInputElement>("input:not(:checked)")].map((box) => box.name);
    // A doubt about a whole roster is said once.
    const shared = (text: string) => characters.length > 1 && characters.every((each) => each.warnings.includes(text));
    const rows = characters.map((each) => ({ ...each, warnings: each.warnings.filter((text) => !shared(text)) }));
    list.replaceChildren(
      ...(characters[0]?.warnings.filter(shared).map(doubt) ?? []),
      ...rateFields(characters, choices, choose),
      ...rows.map((character) => previewed(character, rows, unticked, choose)),
    );
    list.closest("dialog")?.querySelector("h2")?.replaceChildren(title());
    if (focused) list.querySelector<HTMLElement>(`[name="${CSS.escape(focused)}"]`)?.focus();
  };
  const choose: Choose = async (change) => {
    const wanted = {
      namesakes: { ...choices.namesakes, ...change.namesakes },
      updates: { ...choices.updates, ...change.updates },
      funds: { ...choices.funds, ...change.funds },
      rates: { ...choices.rates, ...change.rates },
      hidden: { ...choices.hidden, ...change.hidden },
      book: change.book ?? choices.book,
    };
    const again = async () => {
      characters = await preview(wanted);
      choices = wanted;
    };
    await attempt(again, (text: string) => notify(text, "fault"));
    draw(); // If the ledger did not answer, this puts the control back.
  };

  draw();
  openForm(title(), {
    fields: [quiet("Nothing is written until you import."), waysBack, list],
    submit: "Import",
    run: async (data: FormData) => {
      const ticked = characters.filter(({ row }) => data.has(`import-${row}`));
      const question = ticked.find((character) => character.question)?.question;
      if (question) throw new Problem(question);
      if (!ticked.length) throw new Problem("Tick at least one character.");
      const imported = ticked.map(({ character }) => character as ImportedCharacter);
      await call("import_players", { characters: imported, remember });
      notify(`Imported ${counted(ticked)}.`);
    },
  });
}

function counted(all: PreviewedCharacter[]) {
  const funds = all.filter(({ fund }) => fund).length;
  const kinds = [all.length > funds && count(all.length - funds, "character"), funds && count(funds, "fund")];
  return kinds.filter(Boolean).join(" and ");
}

function outcomeOf({ display, updates, status, question, fund, npc, difference }: PreviewedCharacter) {
  if (!updates) return `${question ? "Undecided" : fund ? "A new fund" : npc ? "A new NPC" : "New"}, with ${display}`;
  if (fund) return difference?.booked ? `This fund will hold ${display}` : "The campaign has this fund, and it stays";
  const standing = status && status !== "active" ? `is ${status} and ` : "";
  const purse = difference?.booked ? `will have ${display}` : "keeps their purse";
  return `Updates the sheet of ${nameOf(updates)}, who ${standing}${purse}`;
}

function previewed(character: PreviewedCharacter, all: PreviewedCharacter[], unticked: string[], choose: Choose) {
  const { row, name, files, asks, question, warnings, fund } = character;
  return h(
    "div.previewed",
    checkField(`import-${row}`, name, !unticked.includes(`import-${row}`), outcomeOf(character)),
    files.length > 1 && quiet(`From ${files.join(" and ")}`),
    question && asks !== "rates" && h("p.doubt", h("b", question)),
    namesakesField(character, choose),
    asks !== "namesakes" && updatesField(character, all, choose),
    differenceField(character, all, choose),
    hiddenField(character, choose),
    warnings.map(doubt),
    !fund && numbers(character, all.length === 1),
  );
}

function hiddenField({ row, name, updates, npc, fund, hidden }: PreviewedCharacter, choose: Choose) {
  if (updates || !(npc || fund)) return null;
  const field: HTMLElement = checkField(`hidden-${row}`, "Keep the coin hidden from the players", hidden);
  field.querySelector("input")?.setAttribute("aria-description", name);
  field.addEventListener("change", () => choose({ hidden: { [row]: !hidden } }));
  return field;
}

/** One rate holds for everybody's coins of that currency. */
function rateFields(all: PreviewedCharacter[], { rates }: Choices, choose: Choose): HTMLElement[] {
  const currencies = new Set(all.flatMap(({ other_coins }) => Object.keys(other_coins ?? {})));
  return [...currencies].map((currency) => {
    const rate = rates[currency];
    const asking = all.find(({ asks, other_coins }) => asks === "rates" && currency in (other_coins ?? {}));
    const field: HTMLElement = textField(`rate-${currency}`, `1 ${currency === "gold" ? "gp" : "cr"} is worth`, {
      value: rate === undefined ? "" : coin(rate),
      hint: "Type 0 to leave those coins out.",
    });
    field.addEventListener("change", async ({ target }) => {
      const text = (target as HTMLInputElement).value.trim();
      let typed: number | undefined;
      const read = async () => {
        typed = await readPurse(text);
      };
      if (text) await attempt(read, (fault: string) => notify(fault, "fault"));
      if (typed !== undefined) choose({ rates: { [currency]: typed } });
    });
    return h("div", asking && h("p.doubt", h("b", asking.question)), field);
  });
}

function differenceField({ row, difference }: PreviewedCharacter, all: PreviewedCharacter[], choose: Choose) {
  if (!difference) return null;
  const label = `Book the difference: ${signedCoin(difference.amount)}`;
  const field: HTMLElement = checkField(`book-${row}`, label, difference.booked, difference.text);
  const others = all.filter((other) => other.row !== row && other.difference?.booked).map((other) => other.row);
  field.addEventListener("change", () => choose({ book: difference.booked ? others : [...others, row] }));
  return field;
}

function namesakesField({ row, name, namesakes, asks }: PreviewedCharacter, choose: Choose) {
  if (!namesakes) return null;
  const options = [
    ["same", "One character"],
    ["apart", "Different characters"],
  ];
  const chosen = asks === "namesakes" ? "" : namesakes;
  return choice(`namesakes-${row}`, "They are", options, chosen, (answer) =>
    choose({ namesakes: { [name]: answer as "same" | "apart" } }),
  );
}

function updatesField(character: PreviewedCharacter, all: PreviewedCharacter[], choose: Choose) {
  const { row, name, updates, candidates, asks, fund } = character;
  const taken = new Set(all.map((other) => other.row !== row && other.updates));
  const players = (cast() as PlayerView[])
    .filter(({ id }) => !taken.has(id))
    .sort((one, other) => Number(candidates.includes(other.id)) - Number(candidates.includes(one.id)));
  const funds = candidates.filter((id) => !cast().some((player: PlayerView) => player.id === id));
  const options = [
    [NEW, "Add as a new character"],
    [NEW_FUND, "Add as a new fund"],
    ...funds.map((id) => [id, `Update the fund ${id}`]),
    ...players.map(({ id, status }) => [id, `Update ${nameOf(id)}${status === "active" ? "" : ` (${status})`}`]),
  ];
  const chosen = asks === "updates" ? "" : (updates ?? (fund ? NEW_FUND : NEW));
  return choice(`updates-${row}`, "What to do", options, chosen, (answer) => {
    const isNew = answer === NEW || answer === NEW_FUND;
    // A difference was agreed to for one purse, so it does not pass to another.
    const book = all.filter((other) => other.row !== row && other.difference?.booked).map((other) => other.row);
    choose({ updates: { [row]: isNew ? null : answer }, funds: isNew ? { [name]: answer === NEW_FUND } : {}, book });
  });
}

function numbers({ name, sheet, sources, display, updates }: PreviewedCharacter, open: boolean) {
  const source = (field: string) => h("small", sources[field] ?? "Not in the file");
  const rows = Object.entries(sheet).map(([field, value]) => [[SHEET[field], source(field)], sheetValue(field, value)]);
  const purse = updates ? [] : [[["Purse", source("purse")], display]];
  const details = more(
    "Each number, and where it came from",
    figures(`Numbers of ${name}`, ["Number", "Value"], [...purse, ...rows]),
  );
  details.open = open;
  return details;
}
