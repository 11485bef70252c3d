// A file's questions are asked beside its grid. Each change goes to the ledger, and the next reading is drawn.

import type { ImportPreview } from "@api";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import type { Input } from "../core/routes.ts";
import { openForm } from "../ui/dialog.js";
import { notify } from "../ui/notice.js";
import { count, minor, quiet } from "../ui/parts.js";
import { answered, type Change, choice, drawInPlace, questionList, sheetGrid } from "./grid.ts";

export interface SentFile {
  name: string;
  content: string;
}
export interface FileReading {
  file: SentFile;
  told: Input<"preview_import">;
  preview: ImportPreview;
}

export async function readFile(file: SentFile, told: FileReading["told"] = {}): Promise<FileReading> {
  return { file, told, preview: await call("preview_import", { ...told, layout: told.layout ?? {}, files: [file] }) };
}

/** `done` gets the reading once no question is open. */
export function openRoster(first: FileReading, done: (reading: FileReading) => unknown, asMoneySheet?: () => unknown) {
  let reading = first;
  let changing: Promise<unknown> = Promise.resolve();
  const holder: HTMLElement = h("div.import-preview");
  const change: Change = (sets) => {
    const again = async () => {
      try {
        reading = await readFile(reading.file, answered(reading.told, sets));
      } catch (problem) {
        notify((problem as Error).message, "fault");
      }
      draw(); // A change that was refused is drawn back as it was.
    };
    changing = changing.then(again); // Each change builds on the one before.
    return changing;
  };
  const draw = () => {
    const { questions, grid, read } = reading.preview;
    holder.closest("form")?.querySelector(".fault")?.replaceChildren();
    drawInPlace(
      holder,
      questionList(questions, change),
      !questions.length && quiet(`${count(read.length, "row")} will be read.`),
      grid && sheetGrid(grid, change, { settings: [acrossChoice(reading, change)], line: reading.told.window?.line }),
      asMoneySheet && grid && minor("This is a money sheet", asMoneySheet),
    );
  };
  draw();
  openForm(`How ${reading.file.name} is read`, {
    fields: [holder],
    submit: "Continue",
    run: async () => {
      await changing;
      if (reading.preview.questions.length) throw new Problem("Answer the questions above first.");
      await done(reading);
    },
  });
}

function acrossChoice({ told }: FileReading, change: Change) {
  const options = [
    ["null", "As the headings suggest"],
    ["false", "A row in the file"],
    ["true", "A column in the file"],
  ];
  // Turning the table gives every line and letter another meaning.
  const pick = (to: string) => change({ across: JSON.parse(to), layout: null, window: null });
  return choice("across", "Each character has", options, String(told.across ?? null), pick);
}
