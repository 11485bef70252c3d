// The small pieces that every screen is made of.

import leviathan from "../art/leviathan.svg";
import mark from "../art/mark.svg";
import { attempt } from "../core/act.js";
import { h } from "../core/dom.js";
import { standingOf } from "../core/standing.ts";
import { nameOf, redraw, store } from "../core/store.js";
import { notify } from "./notice.js";

export const art = (name) => h("img", { class: `art-${name}`, src: { leviathan, mark }[name], alt: "" });
export const who = (player) => h("bdi.name", nameOf(player));
// The marks stand outside the name, which is cut short if it is long.
const standing = (player) => standingOf(player).map((mark) => [" ", tag(mark, ["retired", "dead"].includes(mark) && "bad")]);
export const listed = (player) => [who(player), standing(player)];
export const whoLink = (player) => [h("a", { href: `#cast/${player}` }, who(player)), standing(player)];
export const tag = (text, kind) => h("span.tag", { class: kind }, text);
export const quiet = (...text) => h("p.quiet", text);
export const row = (...children) => h("div.row", children);
export const lines = (texts) =>
  h(
    "ul.lines",
    texts.map((text) => h("li", text)),
  );
export const count = (number, noun) => `${number.toLocaleString("en-US")} ${noun}${number === 1 ? "" : "s"}`;
export const clock = (time) => new Date(time).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
export const day = (time) => new Date(time).toLocaleDateString([], { day: "numeric", month: "short" });

export function percent(chance) {
  if (chance > 0 && chance < 0.001) return "under 0.1%";
  return chance < 1 && chance > 0.999 ? "over 99.9%" : `${(chance * 100).toFixed(1)}%`;
}

export function button(label, action, attributes = {}) {
  const onclick = () => attempt(action, (text) => notify(text, "fault"));
  return h(
    "button",
    { type: "button", onclick, "data-key": typeof label === "string" ? label : null, ...attributes },
    label,
  );
}

export const primary = (label, action, attributes) => button(label, action, { class: "primary", ...attributes });
export const minor = (label, action, attributes) => button(label, action, { class: "minor", ...attributes });

export function secretsToggle() {
  const toggle = () => {
    store.secretsShown = !store.secretsShown;
    redraw();
  };
  return minor("Secrets", toggle, { "aria-pressed": store.secretsShown });
}

export const panel = (title, actions, ...children) =>
  h("section.panel", { "data-key": title }, h("header", h("h2", title), actions && row(actions)), children);

export const more = (summary, ...children) => h("details", h("summary", summary), children);

/** `links` are [address, label] pairs. */
export const tabs = (label, links, current) =>
  h(
    "nav.tabs",
    { "aria-label": label },
    links.map(([href, text]) => h("a", { href, "aria-current": href === current ? "page" : null }, text)),
  );

/** The first cell of each row heads it. The other columns are figures. */
export const figures = (label, headings, rows) =>
  h(
    "div.scrolls",
    { role: "group", "aria-label": label, tabindex: 0 },
    h(
      "table",
      h(
        "thead",
        h(
          "tr",
          headings.map((text) => h("th", { scope: "col" }, text)),
        ),
      ),
      h(
        "tbody",
        rows.map(([first, ...rest]) =>
          h(
            "tr",
            h("th", { scope: "row" }, first),
            rest.map((cell) => h("td", cell)),
          ),
        ),
      ),
    ),
  );

/** Rows of [what it says, what can be done about it]. */
export const items = (rows, whenEmpty) =>
  rows.length
    ? h(
        "ul.items",
        rows.map(([text, ...actions]) => h("li", h("div", text), row(actions))),
      )
    : quiet(whenEmpty);

/** Draws what `fetched` has so far. */
export const once = ({ value, problem }, draw) =>
  value ? draw(value) : quiet(problem?.message ?? "Reading the books…");
