// Each choice in an import is put to the ledger, so that the preview is always what will be written.

import type { ImportPreview, PlayerView, PreviewedCharacter } from "@api";
import { attempt, write } from "../core/act.js";
import { ask, Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { cast, nameOf } from "../core/store.js";
import { openForm } from "../ui/dialog.js";
import { checkField, selectField } from "../ui/fields.js";
import { notify } from "../ui/notice.js";
import { count, figures, more, quiet } from "../ui/parts.js";
import { SHEET, sheetValue } from "./sheet.js";
import "./import_preview.css";

interface Choices {
  namesakes: Record<string, string>;
  updates: Record<string, string | null>;
}
type Choose = (change: Partial<Choices>) => void;

const NEW = "+";
export const doubt = (text: string): HTMLElement => h("p.doubt", h("b", "Check: "), text);

export async function openPreview(read: ImportPreview["read"]) {
  const preview = async (wanted: Choices) =>
    ((await ask("/imports/preview", { read, choices: wanted })) as ImportPreview).characters;
  let choices: Choices = { namesakes: {}, updates: {} };
  let characters = await preview(choices);
  const list: HTMLElement = h("div.import-preview");
  const title = () => `${count(characters.length, "character")} found`;

  const draw = () => {
    const focused = document.activeElement?.getAttribute("name");
    const unticked = [...list.querySelectorAll<HTMLInputElement>("input:not(:checked)")].map((box) => box.name);
    // A doubt about a whole roster is said once.
    const shared = (text: string) => characters.length > 1 && characters.every((each) => each.warnings.includes(text));
    const rows = characters.map((each) => ({ ...each, warnings: each.warnings.filter((text) => !shared(text)) }));
    list.replaceChildren(
      ...(characters[0]?.warnings.filter(shared).map(doubt) ?? []),
      ...rows.map((character) => previewed(character, rows, unticked, choose)),
    );
    list.closest("dialog")?.querySelector("h2")?.replaceChildren(title());
    if (focused) list.querySelector<HTMLElement>(`[name="${CSS.escape(focused)}"]`)?.focus();
  };
  const choose: Choose = async (change) => {
    const wanted = {
      namesakes: { ...choices.namesakes, ...change.namesakes },
      updates: { ...choices.updates, ...change.updates },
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
    fields: [quiet("Nothing is written until you import."), list],
    submit: "Import",
    run: async (data: FormData) => {
      const ticked = characters.filter(({ row }) => data.has(`import-${row}`));
      const question = ticked.find((character) => character.question)?.question;
      if (question) throw new Problem(question);
      if (!ticked.length) throw new Problem("Tick at least one character.");
      await write("/imports", { characters: ticked.map(({ character }) => character) });
      notify(`Imported ${count(ticked.length, "character")}.`);
    },
  });
}

function previewed(character: PreviewedCharacter, all: PreviewedCharacter[], unticked: string[], choose: Choose) {
  const { row, name, display, updates, status, files, question, warnings } = character;
  const standing = status && status !== "active" ? `is ${status} and ` : "";
  const outcome = updates
    ? `Updates the sheet of ${nameOf(updates)}, who ${standing}keeps their purse`
    : `${question ? "Undecided" : "New"}, with ${display}`;
  return h(
    "div.previewed",
    checkField(`import-${row}`, name, !unticked.includes(`import-${row}`), outcome),
    files.length > 1 && quiet(`From ${files.join(" and ")}`),
    question && h("p.doubt", h("b", question)),
    namesakesField(character, choose),
    character.asks !== "namesakes" && updatesField(character, all, choose),
    warnings.map(doubt),
    numbers(character, all.length === 1),
  );
}

/** Where the ledger is waiting for an answer, none is shown as given. */
function choiceField(name: string, label: string, options: string[][], chosen: string, pick: (value: string) => void) {
  const field: HTMLElement = selectField(name, label, chosen ? options : [["", "Choose…"], ...options], chosen);
  field.addEventListener("change", ({ target }) => pick((target as HTMLSelectElement).value));
  return field;
}

function namesakesField({ row, name, namesakes, asks }: PreviewedCharacter, choose: Choose) {
  if (!namesakes) return null;
  const options = [
    ["same", "One character"],
    ["apart", "Different characters"],
  ];
  const chosen = asks === "namesakes" ? "" : namesakes;
  return choiceField(`namesakes-${row}`, "Those of this name are", options, chosen, (answer) =>
    choose({ namesakes: { [name]: answer } }),
  );
}

function updatesField(
  { row, updates, candidates, asks }: PreviewedCharacter,
  all: PreviewedCharacter[],
  choose: Choose,
) {
  const taken = new Set(all.map((other) => other.row !== row && other.updates));
  const players = (cast() as PlayerView[])
    .filter(({ id }) => !taken.has(id))
    .sort((one, other) => Number(candidates.includes(other.id)) - Number(candidates.includes(one.id)));
  if (!players.length) return null;
  const options = [
    [NEW, "Add as new"],
    ...players.map(({ id, status }) => [id, `Update ${nameOf(id)}${status === "active" ? "" : ` (${status})`}`]),
  ];
  return choiceField(`updates-${row}`, "What to do", options, asks ? "" : (updates ?? NEW), (answer) =>
    choose({ updates: { [row]: answer === NEW ? null : answer } }),
  );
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
