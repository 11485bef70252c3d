// Getting text off the page: to the clipboard, or into a file.

import { h } from "../core/dom.js";
import { more, primary } from "./parts.js";

let last = {}; // kept here, or the next redraw would wipe the message

/** Text to pass on. It is a text box, so that it can still be copied by hand. With `fold`, it is behind that summary. */
export function copyable(label, text, action, rows = 3, fold = "") {
  const box = h("textarea.copyable", { readonly: true, rows, "aria-label": label }, text);
  const done = h("span.quiet", { role: "status" }, last.text === text && last.message);
  const copy = async () => {
    const shown = document.querySelector("dialog .copyable") ?? document.querySelector(".copyable");
    if (fold) shown.closest("details").open = true;
    shown.select();
    // Over plain http there is no navigator.clipboard.
    const copied =
      document.execCommand("copy") ||
      (await navigator.clipboard?.writeText(text).then(
        () => true,
        () => false,
      ));
    last = { text, message: copied ? "Copied." : "It is selected: copy it by hand." };
    shown.closest(".stack").querySelector("[role=status]").textContent = last.message;
  };
  return h("div.stack", fold ? more(fold, box) : box, h("div.row", primary(action, copy), done));
}

export function save(name, parts) {
  const url = URL.createObjectURL(new Blob(parts, { type: "application/octet-stream" }));
  h("a", { href: url, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(url), 60_000);
}
