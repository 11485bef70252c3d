// This lists what is for sale and the jobs that pay. The ledger searches, so a long price list is never read whole.

import type { Offers, OfferView, Shop } from "@api";
import { TYPING_PAUSE_MS } from "../books/previews.ts";
import { type Row, rows, runsOf } from "../books/rows.ts";
import { latestOn, onceRead } from "../core/call.ts";
import { h } from "../core/dom.js";
import { redraw } from "../core/store.js";
import { minor, panel, quiet, row, tag } from "../ui/parts.js";
import { economy } from "./in_use.ts";
import { openOffer } from "./offer_forms.ts";
import "./shops.css";

const AT_FIRST = 25;
const MORE = 100;
const MOST_SHOWN = 1000;
const MAX_WORDS = 200;
const FEW = 6; // So few need no search.
const KINDS = [
  ["All", undefined],
  ["For sale", false],
  ["Jobs", true],
] as const;

type Terms = { q?: string; account?: string; pays?: boolean };

let terms: Terms = {};
let limit = AT_FIRST;
let lastFound: Offers | undefined; // It stays on the screen until the next has come, so the list does not blink.

function lookFor(changed: Terms) {
  terms = { ...terms, ...changed };
  limit = AT_FIRST;
  redraw();
}

export const shopsPanel = (...actions: unknown[]) =>
  panel(
    "Shops and jobs",
    actions,
    economy().offers
      ? offerList()
      : quiet("Nothing is on offer yet. Players buy from a price list by themselves, and claim the pay for a job."),
  );

function offerList() {
  const { value, problem } = latestOn("offers", "list_offers", { ...terms, limit });
  lastFound = value ?? lastFound;
  const searchable = economy().offers > FEW || Object.values(terms).some((term) => term !== undefined);
  return [
    searchable && [searchBox(), filters(lastFound?.shops ?? [])],
    onceRead({ value: problem ? null : lastFound, problem }, found),
  ];
}

function searchBox() {
  const box: HTMLInputElement = h("input", {
    type: "search",
    value: terms.q,
    maxlength: MAX_WORDS,
    placeholder: "Such as rope",
    "aria-label": "Search the offers",
  });
  let timer = 0;
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = setTimeout(() => lookFor({ q: box.value.trim() || undefined }), TYPING_PAUSE_MS);
  });
  const onsubmit = (event: Event) => event.preventDefault();
  return h("form.search", { role: "search", autocomplete: "off", "data-key": "offers", onsubmit }, box);
}

const filters = (shops: Shop[]) =>
  h(
    "div.offer-filters",
    h(
      "div.segments",
      { role: "group", "aria-label": "Kind of offer" },
      KINDS.map(([label, pays]) => minor(label, () => lookFor({ pays }), { "aria-pressed": terms.pays === pays })),
    ),
    (shops.length > 1 || Boolean(terms.account)) &&
      h(
        "select",
        {
          "aria-label": "Shop",
          onchange: ({ target }: Event) => lookFor({ account: (target as HTMLSelectElement).value || undefined }),
        },
        h("option", { value: "" }, "Every shop"),
        shops.map(({ account, name, offers }) =>
          h(
            "option",
            { value: account, selected: account === terms.account, "data-key": account },
            `${name} (${offers.toLocaleString("en-US")})`,
          ),
        ),
      ),
  );

function found({ offers, next }: Offers) {
  const showMore = () => {
    limit = Math.min(limit + MORE, MOST_SHOWN);
    redraw();
  };
  if (!offers.length) return quiet("Nothing like that is on offer.");
  return [
    runsOf(offers, ({ account }) => account).map((own) =>
      h("div.day", { "data-key": own[0].account }, h("h3.eyebrow", own[0].display.account), rows(own.map(offerRow))),
    ),
    next && (limit < MOST_SHOWN ? row(minor("Show more", showMore)) : quiet("Search to find the rest.")),
  ];
}

function offerRow(offer: OfferView): Row {
  const { id, name, pays, stock, per_day, approval, category, display } = offer;
  return {
    key: id,
    title: [h("bdi", name), stock === 0 && [" ", tag(pays ? "All taken" : "Sold out", "bad")]],
    notes: [
      category && h("bdi", category),
      stock && `${stock.toLocaleString("en-US")} left`,
      per_day && `${per_day.toLocaleString("en-US")} a day each`,
      approval && "Needs approval",
    ],
    figure: pays ? h("span.gain", `Pays ${display.price}`) : display.price,
    opens: () => openOffer(offer),
  };
}
