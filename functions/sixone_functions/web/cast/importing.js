// The zone where files are dropped or chosen for an import.

import { attempt } from "../core/act.js";
import { h } from "../core/dom.js";
import { notify } from "../ui/notice.js";
import { importFiles } from "./import_files.ts";

const take = (files) =>
  attempt(
    () => files.length && importFiles(files),
    (text) => notify(text, "fault"),
  );

export function dropZone() {
  const onchange = ({ target }) => {
    take([...target.files]);
    target.value = "";
  };
  return h(
    "label.drop",
    h("b", "Import characters"),
    h("span.quiet", "Drop files from Foundry, D&D Beyond, Roll20, Pathbuilder or sw5e.com, a roster or a money sheet (CSV, Markdown, xlsx), or choose some."),
    h("input.unseen", { type: "file", multiple: true, onchange }),
  );
}

/** Files can be dropped anywhere on a screen that shows the zone. Elsewhere a drop must not navigate away. */
export function acceptDrops() {
  const zone = () => document.querySelector(".drop");
  for (const type of ["dragover", "dragleave", "drop"]) {
    addEventListener(type, (event) => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      zone()?.classList.toggle("over", type === "dragover");
      if (type === "drop" && zone()) take([...event.dataTransfer.files]);
    });
  }
}
