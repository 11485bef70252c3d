// Amounts. The ledger reads what people type; the page only writes out figures that come without their text.

import { Problem, get } from "./api.js";
import { store } from "./store.js";

export function coin(amount, campaign = store.overview.campaign) {
  const { coins, shown_coins, usual_coin } = campaign;
  if (amount < 0) return `-${coin(-amount, campaign)}`;
  const parts = [];
  for (const { symbol, worth } of coins.filter(({ symbol }) => shown_coins.includes(symbol))) {
    const rest = amount % worth;
    if (amount > rest) parts.push(`${((amount - rest) / worth).toLocaleString("en-US")} ${symbol}`);
    amount = rest;
  }
  return parts.join(" ") || `0 ${usual_coin ?? coins.at(-1).symbol}`;
}

export const signedCoin = (amount) => (amount > 0 ? "+" : amount < 0 ? "−" : "") + coin(Math.abs(amount));

/** A form suggests `few` of the largest coin, or `many` of a coin that is the only one. */
export function suggestedSum(few, many) {
  const [largest, next] = store.overview.campaign.shown_coins;
  return next ? `${few} ${largest}` : coin(many);
}

export function amountHint() {
  const { shown_coins, usual_coin } = store.overview.campaign;
  const [largest, next] = shown_coins;
  if (!next) return `Such as ${coin(1500)}.`;
  return `Such as 3 ${largest} 5 ${next}.${usual_coin ? ` A number alone is ${usual_coin}.` : ""}`;
}

/** A line never breaks between a number and its coin. */
export const unbroken = (text) =>
  text.replace(/(\d) (?=([\p{L}\p{M}\p{Sc}]+))/gu, (whole, digit, word) =>
    store.overview?.campaign.coins.some(({ symbol }) => symbol.split(" ")[0] === word) ? `${digit}\u00a0` : whole,
  );

export const readPurse = async (text) => (text.trim() ? (await get("/amounts", { text })).amount : 0);

export async function readAmount(text) {
  const amount = await readPurse(text);
  if (!amount) throw new Problem("The amount must be more than nothing.");
  return amount;
}
