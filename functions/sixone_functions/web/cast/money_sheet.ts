// A money sheet brings in a campaign's past. Each choice is put to the ledger, so the preview is what will be written.

import type { Obstacle, SheetPreview } from "@api";
import { readFunds } from "../books/accounts.ts";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import { catchUp } from "../core/follow.js";
import { cast, nameOf } from "../core/store.js";
import { openDialog, openForm } from "../ui/dialog.js";
import { selectField } from "../ui/fields.js";
import { notify } from "../ui/notice.js";
import { button, count, lines, quiet, row } from "../ui/parts.js";
import { doubt } from "./import_preview.ts";

interface Upload {
  file: { name: string; content: string };
  account?: string;
  names?: Record<string, string>;
  changed?: "correct" | "add";
  ignore_totals?: boolean;
}

/** The ledger refuses a money sheet as a roster for its headings, or for its length. */
const MAY_BE_ONE = /is a money sheet|no column is headed Name|too many for a roster/;

const previewOf = (upload: Upload) => call("preview_history", upload);

/** Gives false if the file that was refused as characters is no money sheet either. */
export async function openedAsMoneySheet(file: Upload["file"], refusal: Error) {
  if (!MAY_BE_ONE.test(refusal.message)) return false;
  try {
    await open({ file });
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    const { message } = problem as Error;
    if (message.includes("is not a money sheet")) return false;
    openDialog("Nothing was imported", h("p", message));
  }
  return true;
}

async function open(upload: Upload) {
  const preview = await previewOf(upload);
  if (preview.obstacles.length) return openObstacles(upload, preview.obstacles);
  const doubts = preview.warnings.map(doubt);
  const notes = preview.notes.map((text) => h("p", text));
  if (!preview.new) return openDialog("The books have every row", notes, doubts);
  let tried = false;
  openForm("A campaign's past", {
    fields: [
      notes,
      lines(preview.accounts.map(({ text }) => text)),
      doubts,
      quiet("The rows add to what each purse holds. Nothing is written until you import."),
    ],
    submit: "Import",
    run: async () => {
      // After a try that broke off, only the ledger knows which rows are missing.
      const missing = tried ? await previewOf(upload) : preview;
      tried = true;
      await writeParts(upload, missing, preview.new).finally(catchUp);
      notify(`Imported ${count(preview.new, "row")}.`);
    },
  });
}

/** A part names the one that it follows, so one that comes twice is refused, and needs no idempotency key. */
async function writeParts(upload: Upload, preview: SheetPreview, agreed: number): Promise<void> {
  const [obstacle] = preview.obstacles;
  if (obstacle) throw new Problem(obstacle.text);
  if (preview.new > agreed) throw new Problem("Somebody undid imported rows meanwhile. Choose the file again.");
  let { follows, new: left } = preview;
  for (const rows of preview.parts) {
    if (preview.entries > 1) notify(`Importing: ${count(left, "row")} to go…`);
    const written = await call("import_history", { follows, rows }, { unkeyed: true }).catch(
      (problem: Error & { code?: string }) => {
        if (problem.code === "moved_on") return null;
        throw new Problem(`${problem.message} Some rows may be in the books. Import again to add the rest.`);
      },
    );
    if (!written) break;
    follows = written.seq;
    left -= rows.length;
  }
  if (left) await writeParts(upload, await previewOf(upload), left);
}

/** Names are settled first, since the other checks rest on them. */
async function openObstacles(upload: Upload, obstacles: Obstacle[]) {
  const unnamed = obstacles.filter(({ kind }) => kind === "name" || kind === "account");
  if (unnamed.length) return openNames(upload, unnamed);
  const kind = obstacles[0]?.kind;
  const choice = (label: string, change: Partial<Upload>) => button(label, () => open({ ...upload, ...change }));
  const titles: Record<string, string> = { changed: "Were these rows edited?", total: "The running total disagrees" };
  openDialog(
    titles[kind ?? ""] ?? "Nothing was imported",
    lines(obstacles.filter((each) => each.kind === kind).map(({ text }) => text)),
    kind === "changed" &&
      row(choice("Correct the old rows", { changed: "correct" }), choice("Keep both", { changed: "add" })),
    kind === "total" && [
      quiet("Mend the sheet and choose it again, or trust its amounts."),
      row(choice("Go by the amounts", { ignore_totals: true })),
    ],
  );
}

async function openNames(upload: Upload, unnamed: Obstacle[]) {
  const options = [
    ["", "Choose…"],
    ...cast().map(({ id }: { id: string }) => [id, nameOf(id)]),
    ...(await readFunds()).map(({ id, name }) => [id, `${name} (a fund)`]),
  ];
  openForm("Whose rows are these?", {
    fields: [
      unnamed.map(({ text }, at) => selectField(`whose-${at}`, text, options, "")),
      quiet("If somebody is missing here, add them first, and choose the file again."),
    ],
    submit: "Go on",
    run: (data: FormData) => {
      const told = { ...upload, names: { ...upload.names } };
      for (const [at, { name, text }] of unnamed.entries()) {
        const account = String(data.get(`whose-${at}`));
        if (!account) throw new Problem(text);
        if (name) told.names[name] = account;
        else told.account = account;
      }
      return open(told);
    },
  });
}
