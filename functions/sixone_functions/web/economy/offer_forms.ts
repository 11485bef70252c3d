// These forms take an offer, add one and change one.

import type { OfferView } from "@api";
import { accountChoices, characters, idsIn, maySpend, readFunds, WORLD } from "../books/accounts.ts";
import { record } from "../books/previews.ts";
import { h } from "../core/dom.js";
import { isDead } from "../core/standing.ts";
import { actsFor, isGm, isMine } from "../core/store.js";
import { openAction } from "../forms/action.ts";
import { openDialog } from "../ui/dialog.js";
import { radioField } from "../ui/fields.js";
import { minor, quiet, row } from "../ui/parts.js";

const STOCK = { label: "How many there are", about: "Leave it empty if they never run out." };
const PER_DAY = { label: "Most for one character in a day", about: "Leave it empty for no limit." };
const CATEGORY = { about: "Such as Gear or Wages." };

/** The price goes with the form, so nobody pays one that they did not see. */
export function openOffer(offer: OfferView) {
  const { id, price, pays, approval, may_change, account } = offer;
  const takers = characters().flatMap((each) =>
    each.status === "active" && each.id !== account && actsFor(each.id) ? [each.id] : [],
  );
  const intro = [
    h("p", `${offer.text}.`),
    may_change &&
      maySpend(account) &&
      row(
        minor("Change…", () => openChange(offer)),
        minor("Close the offer…", () => openClosing(offer)),
      ),
  ];
  const title = h("bdi", offer.name);
  if (!takers.length || offer.stock === 0) return openDialog(title, intro);
  const only = takers.length === 1 ? takers.find(isMine) : undefined;
  return openAction("take_offer", {
    title,
    intro,
    fixed: { offer: id, price, ...(only && { player: only }) },
    fields: {
      player: { label: pays ? "Who is paid" : "Who buys", among: takers },
      count: { label: "How many", value: 1, required: true, about: "" },
    },
    submit: pays ? "Claim" : approval && !may_change ? "Ask to buy" : "Buy",
    preview: true,
  });
}

export async function openNewOffer() {
  const funds = await readFunds();
  const among = idsIn(accountChoices(funds, (id) => maySpend(id, funds) && !isDead(id)));
  const kinds = [
    ["sells", "For sale", "Characters buy it by themselves."],
    ["asks", "For sale, with approval", "Each purchase waits in the inbox."],
    ["pays", "A job, a bounty or loot wanted", "Each claim waits in the inbox, and is paid once it is accepted."],
    ["pays freely", "A job that pays at once", "Nobody checks a claim, so limit the stock or the day."],
  ];
  return openAction("add_offer", {
    title: "Add an offer",
    intro: radioField("kind", "What it is", kinds),
    fields: {
      name: { about: "Such as Potion of healing, or A day at the docks." },
      account: { label: "Who sells or pays", among, value: isGm() ? WORLD : among[0] },
      stock: STOCK,
      per_day: PER_DAY,
      category: CATEGORY,
    },
    extra: {
      read(data) {
        const kind = String(data.get("kind"));
        return { pays: kind.startsWith("pays"), approval: kind === "asks" || kind === "pays" };
      },
    },
    preview: false,
  });
}

/** Only what was edited is sent, so a new price does not put back what has been sold since the form opened. */
const openChange = (offer: OfferView) =>
  openAction("change_offer", {
    title: "Change the offer",
    fixed: { offer: offer.id },
    fields: {
      name: { value: offer.name, required: true },
      price: { value: offer.price, required: true },
      stock: { ...STOCK, value: offer.stock },
      approval: { label: "Needs approval", value: offer.approval, about: "Each taker waits in the inbox." },
      per_day: { ...PER_DAY, value: offer.per_day },
      category: { ...CATEGORY, value: offer.category },
    },
    preview: false,
    async send({ name, price, stock = null, approval, per_day = null, category = "" }) {
      const typed = { name, price, stock, approval, per_day, category };
      const edits = Object.entries(typed).filter(([field, value]) => value !== offer[field as keyof typeof typed]);
      if (!edits.length) return;
      await record("change_offer", {
        offer: offer.id,
        ...Object.fromEntries(edits),
        ...(stock === null && offer.stock !== null && { unlimited: true }),
        ...(per_day === null && offer.per_day !== null && { per_day: 0 }),
      });
    },
  });

const openClosing = ({ id, text }: OfferView) =>
  openAction("change_offer", {
    title: "Close the offer?",
    intro: [h("p", `${text}.`), quiet("It leaves the list, and any request for it is declined.")],
    fixed: { offer: id, closed: true },
    fields: {},
    submit: "Close the offer",
  });
