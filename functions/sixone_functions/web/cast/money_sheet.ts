// A money sheet brings in a campaign's past. Each choice is put to the ledger, so the preview is what will be written.

import type { SheetPreview } from "@api";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import { catchUp } from "../core/follow.js";
import type { Input } from "../core/routes.ts";
import { openDialog, openForm } from "../ui/dialog.js";
import { notify } from "../ui/notice.js";
import { count, lines, minor, quiet } from "../ui/parts.js";
import { answered, type Change, drawInPlace, questionList, sheetGrid } from "./grid.ts";
import { doubt } from "./import_preview.ts";
import { sheetSettings } from "./money_sheet_settings.ts";

type Upload = Input<"preview_history">;

const previewOf = (upload: Upload) => call("preview_history", upload);

const changesIn = ({ accounts, new: added }: SheetPreview) =>
  JSON.stringify([added, accounts.map(({ account, change }) => [account, change])]);

export async function openMoneySheet(file: Upload["file"], asRoster?: () => unknown) {
  try {
    const upload = { file, window: {}, parts: false };
    open(upload, await previewOf(upload), asRoster);
  } catch (problem) {
    if (!(problem instanceof Problem)) throw problem;
    openDialog(
      "Nothing was imported",
      h("p", (problem as Error).message),
      asRoster && minor("This is a roster", asRoster),
    );
  }
}

function open(upload: Upload, preview: SheetPreview, asRoster?: () => unknown) {
  let changing: Promise<unknown> = Promise.resolve();
  let tried = false;
  const holder: HTMLElement = h("div.import-preview");
  const change: Change = (sets) => {
    const again = async () => {
      const wanted = answered(upload, sets);
      holder.setAttribute("aria-busy", "true");
      try {
        [upload, preview] = [wanted, await previewOf(wanted)];
      } catch (problem) {
        notify((problem as Error).message, "fault");
      }
      holder.removeAttribute("aria-busy");
      draw(); // A change that was refused is drawn back as it was.
    };
    changing = changing.then(again); // Each change builds on the one before.
    return changing;
  };
  const draw = () => {
    const { obstacles, doubts, grid } = preview;
    const settings = sheetSettings(upload, preview, change);
    drawInPlace(
      holder,
      questionList(obstacles.length ? obstacles : doubts, change),
      outcome(preview),
      grid && sheetGrid(grid, change, { settings, line: upload.window?.line }),
      asRoster && minor("This is a roster", asRoster),
    );
  };
  draw();
  openForm("A campaign's past", {
    fields: [holder],
    submit: "Import",
    run: async () => {
      const seen = preview;
      await changing;
      if (preview !== seen) throw new Problem("The reading has just changed. Check it, and import again.");
      if (preview.obstacles.length) throw new Problem("Answer the questions above first.");
      if (!preview.new) throw new Problem("The books have every row, so there is nothing to import.");
      const request = { ...upload, window: null, parts: true };
      const missing = await previewOf(request);
      // After a try that broke off, the rows that it wrote are no longer missing.
      if (!tried && changesIn(missing) !== changesIn(preview)) {
        await change({});
        throw new Problem("The books have just changed. Check the purses, and import again.");
      }
      tried = true;
      await writeParts(request, missing, preview.new).finally(catchUp);
      notify(`Imported ${count(preview.new, "row")}.`);
    },
  });
}

function outcome({ obstacles, accounts, newcomers, notes, warnings, new: added }: SheetPreview) {
  const title = obstacles.length ? "The purses so far" : added ? "The purses afterwards" : "The books have every row";
  return h(
    "div",
    { role: "status" },
    (accounts.length > 0 || !obstacles.length) && h("h3", title),
    lines(accounts.map(({ text }) => text)),
    quiet([...notes, ...newcomers.map(({ name, kind }) => `${name} is added as a ${kind}.`)].join(" ")),
    warnings.map(doubt),
  );
}

/** A part names the one that it follows, so one that comes twice is refused, and needs no idempotency key. */
async function writeParts(upload: Upload, preview: SheetPreview, agreed: number): Promise<void> {
  const [obstacle] = preview.obstacles;
  if (obstacle) throw new Problem(`The books changed meanwhile. Choose the file again. ${obstacle.text}`);
  if (preview.new > agreed) throw new Problem("Somebody undid imported rows meanwhile. Choose the file again.");
  for (const { name, kind } of preview.newcomers) {
    await (kind === "fund" ? call("open_fund", { name }) : call("add_player", { name }));
  }
  let { follows, new: left } = preview;
  for (const rows of preview.parts) {
    if (preview.entries > 1) notify(`Importing: ${count(left, "row")} to go…`);
    const remember = rows.length === left ? preview.remember : null;
    const written = await call("import_history", { follows, rows, remember }, { unkeyed: true }).catch(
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
