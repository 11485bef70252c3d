// A price list comes in from a spreadsheet. Each choice is put to the ledger, so the grid shows what will be written.

import { accountChoices, accountField, readFunds, WORLD } from "../books/accounts.ts";
import { answered, type Change, drawInPlace, questionList, sheetGrid } from "../cast/grid.ts";
import { contentOf } from "../cast/import_files.ts";
import { Problem } from "../core/api.js";
import { call } from "../core/call.ts";
import { h } from "../core/dom.js";
import { catchUp } from "../core/follow.js";
import type { Input } from "../core/routes.ts";
import { isDead } from "../core/standing.ts";
import { openForm } from "../ui/dialog.js";
import { field } from "../ui/fields.js";
import { notify } from "../ui/notice.js";
import { count, quiet } from "../ui/parts.js";

const ABOUT = "CSV, xlsx or Markdown, with a name and a price in each row. It may also have the stock and a category.";

export async function openPriceImport() {
  const sellers = accountChoices(await readFunds(), (id) => !isDead(id));
  openForm("Import a price list", {
    fields: [
      accountField("account", "Who sells or pays", sellers, WORLD),
      field("The file", h("input", { type: "file", name: "file", required: true }), ABOUT),
    ],
    submit: "Read it",
    danger: false,
    run: async (data: FormData) => {
      const chosen = data.get("file") as File;
      const file = { name: chosen.name, content: await contentOf(chosen) };
      await openGrid({ file, account: String(data.get("account")), window: {} });
    },
  });
}

async function openGrid(first: Input<"preview_prices">) {
  let [upload, preview] = [first, await call("preview_prices", first)];
  let changing: Promise<unknown> = Promise.resolve();
  const holder: HTMLElement = h("div.import-preview");
  const reread = async (changed: typeof first) => {
    try {
      [upload, preview] = [changed, await call("preview_prices", changed)];
    } catch (problem) {
      notify((problem as Error).message, "fault");
    }
    draw(); // A change that was refused is drawn back as it was.
  };
  const change: Change = (sets) => {
    changing = changing.then(() => reread(answered(upload, sets))); // Each change builds on the one before.
    return changing;
  };
  const draw = () =>
    drawInPlace(
      holder,
      questionList(preview.questions, change),
      !preview.questions.length && [h("p", preview.text), preview.warnings.map((text) => h("p.doubt", text))],
      preview.grid && sheetGrid(preview.grid, change, { line: upload.window?.line }),
      quiet("Offers that are not in the file stay as they are."),
    );
  draw();
  openForm(`How ${first.file.name} is read`, {
    fields: [holder],
    submit: "Import the prices",
    danger: false,
    run: async () => {
      await changing;
      if (preview.questions.length) throw new Problem("Answer the questions above first.");
      try {
        // A part that comes twice changes nothing, so it needs no idempotency key.
        for (const offers of preview.parts)
          await call("import_offers", { account: upload.account, offers }, { unkeyed: true }).catch(
            (problem: { code?: string }) => problem.code === "already_exists" || Promise.reject(problem),
          );
      } catch (problem) {
        await reread(upload);
        throw new Problem(`${(problem as Error).message} Some offers may be in. Import again to add the rest.`);
      } finally {
        await catchUp();
      }
      notify(`Imported ${count(preview.new + preview.changed, "offer")}.`);
    },
  });
}
