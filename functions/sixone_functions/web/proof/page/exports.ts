// Exports, and the checker that a player can keep.

import { Problem, persist } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { type Input, routeTo } from "../../core/routes.ts";
import { hasGmKey } from "../../core/store.js";
import { items, minor, panel } from "../../ui/parts.js";
import { save } from "../../ui/sharing.js";
import { runAudit } from "./host_audit.ts";

type Format = Input<"export">["format"];

const EXPORTS = [
  ["csv", "Spreadsheet", "Every movement of coin, as CSV."],
  ["hledger", "Journal", "Double-entry books, for hledger."],
  ["jsonl", "Public log", "Anyone can check it offline, with the checker or with sixone verify."],
  ["backup", "Backup", "Everything, secrets included. Keep it from the players."],
] as const;
const WITH_SECRETS = ["csv", "hledger"];
const GMS_COPY = "A GM's copy has every hidden account and secret memo.";

export async function* partsOf(format: Format): AsyncGenerator<{ text: string; name?: string }> {
  for (let path: string | null = routeTo("export", { format }).address; path; ) {
    const { text, headers } = await persist(path);
    yield { text, name: /filename="(.*)"/.exec(headers.get("Content-Disposition"))?.[1] };
    const next = /<[^>?]*(\?[^>]*)>; *rel="next"/.exec(headers.get("Link") ?? "");
    path = next && `/export${next[1]}`;
  }
}

async function download(format: Format) {
  const parts = [];
  for await (const part of partsOf(format)) parts.push(part);
  save(
    parts[0]?.name,
    parts.map(({ text }) => text),
  );
}

/** A damaged log is exported as it is, so without the audit it would pass for a good backup. */
async function downloadBackup() {
  await download("backup");
  const [first] = await runAudit();
  if (first) throw new Problem(`This backup may not restore, so keep your earlier ones. ${first.detail}`);
}

const downloadChecker = async () => save("sixone-checker.html", [(await persist("checker")).text]);

const offer = (name: string, about: string, action: () => Promise<void>) => [
  [h("p", name), h("small", about)],
  minor("Download", action, { "aria-label": `Download: ${name}` }),
];

export const exportsPanel = () =>
  panel(
    "Exports",
    null,
    items([
      ...EXPORTS.filter(([format]) => format !== "backup" || hasGmKey()).map(([format, name, about]) =>
        offer(
          name,
          hasGmKey() && WITH_SECRETS.includes(format) ? `${about} ${GMS_COPY}` : about,
          format === "backup" ? downloadBackup : () => download(format),
        ),
      ),
      offer(
        "Checker",
        "The host serves this page, and could change it. Keep this one file, and drop the public log on it.",
        downloadChecker,
      ),
    ]),
  );
