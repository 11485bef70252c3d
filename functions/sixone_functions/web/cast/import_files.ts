// Each dropped file is read by a request of its own, and then all are previewed together.

import { Problem } from "../core/api.js";
import { h } from "../core/dom.js";
import { openDialog } from "../ui/dialog.js";
import { notify } from "../ui/notice.js";
import { minor, row } from "../ui/parts.js";
import { openPreview } from "./import_preview.ts";
import { openMoneySheet } from "./money_sheet.ts";
import { type FileReading, openRoster, readFile, type SentFile } from "./roster.ts";

const MAX_FILE_BYTES = 4_000_000;
const MAX_CHARACTERS = 200;

const asMoneySheet = ({ file, told }: FileReading): Promise<void> =>
  openMoneySheet(file, async () => goOn([await readFile(file, { ...told, kind: "roster" })]));

export async function importFiles(files: File[]) {
  if (files.length > MAX_CHARACTERS) throw new Problem(`One import takes at most ${MAX_CHARACTERS} characters.`);
  const readings: FileReading[] = [];
  for (const [at, file] of files.entries()) {
    if (files.length > 1) notify(`Reading file ${at + 1} of ${files.length}…`);
    let sent: SentFile | undefined;
    try {
      sent = { name: file.name, content: await contentOf(file) };
      readings.push(await readFile(sent));
    } catch (problem) {
      const { message } = problem as Error;
      if (files.length === 1 && sent && message.includes("too many for a roster")) return openMoneySheet(sent);
      return openDialog("Nothing was imported", h("p", message));
    }
  }
  const [only, another] = readings;
  return only?.preview.may_be_a_money_sheet && !another ? asMoneySheet(only) : goOn(readings);
}

/** The first file that has a question comes next. Once none has, the characters are shown. */
async function goOn(readings: FileReading[]): Promise<void> {
  const show = (reading: FileReading) =>
    openRoster(
      reading,
      (settled) => goOn(readings.map((each) => (each === reading ? settled : each))),
      readings.length === 1 ? () => asMoneySheet(reading) : undefined,
    );
  const unsettled = readings.find(({ preview }) => preview.questions.length);
  if (unsettled) return show(unsettled);
  const rosters = readings.filter(({ preview }) => preview.grid);
  const buttons = rosters.map((reading) => minor(`See how ${reading.file.name} is read`, () => show(reading)));
  await openPreview(
    readings.map(({ preview }) => preview),
    rosters.length > 0 && row(buttons),
  );
}

export function contentOf(file: File): Promise<string> {
  if (file.size > MAX_FILE_BYTES) {
    throw new Problem(`${file.name}: a file may have at most ${MAX_FILE_BYTES / 1e6} MB.`);
  }
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split("base64,")[1] ?? "");
    reader.onerror = () =>
      reject(new Problem(`${file.name}: it cannot be read. If it is a folder, drop the files inside it.`));
    reader.readAsDataURL(file);
  });
}
