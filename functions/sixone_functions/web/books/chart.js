// Net worth over time. Each line has its own dashes as well as its own colour.

import { coin } from "../core/coin.js";
import { h, svg } from "../core/dom.js";
import { isMine, nameOf } from "../core/store.js";
import { clock, day, listed, quiet } from "../ui/parts.js";
import { longDay, momentOf } from "./rows.ts";

const MOST_LINES = 6;
const BANDS = 4;

export function chart({ points, series }) {
  if (points.length < 2) return quiet("The chart begins once some coin has moved.");
  const weight = (line) => [Number(isMine(line.player)), Number(!line.npc), line.values.at(-1)];
  const heavier = (one, other) =>
    weight(other)
      .map((part, at) => part - weight(one)[at])
      .find(Boolean) ?? 0;
  const chosen = [...series].sort(heavier).slice(0, MOST_LINES);
  const drawn = series.filter((line) => chosen.includes(line));
  const levels = levelsFor(drawn.flatMap((line) => line.values.slice(firstOf(line))));
  const y = (value) => (100 * (levels[0] - value)) / (levels[0] - levels.at(-1));
  const path = (line) =>
    `M${line.values
      .map((value, at) => `${(100 * at) / (points.length - 1)} ${y(value)}`)
      .slice(firstOf(line))
      .join("L")}`;
  const summary = drawn
    .map((line) => `${nameOf(line.player)} from ${coin(line.values[firstOf(line)])} to ${line.display}`)
    .join("; ");
  return [
    h(
      "div.chart",
      h(
        "div.levels",
        { "aria-hidden": true },
        levels.map((level) => h("small", coin(level))),
      ),
      svg(
        "svg",
        { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": `Net worth: ${summary}` },
        levels.map((level) => svg("path.rule", { d: `M0 ${y(level)}H100` })),
        drawn.map((line, at) => svg("path", { class: `series-${at}`, d: path(line) })),
      ),
      h(
        "div.span",
        [points[0], points.at(-1)].map((point) => h("small", point.day ? longDay(momentOf(point)) : `${day(point.time)}, ${clock(point.time)}`)),
      ),
    ),
    h(
      "ul.legend",
      drawn.map((line, at) =>
        h(
          "li",
          svg(
            "svg",
            { class: `series-${at}`, viewBox: "0 0 32 8", "aria-hidden": true },
            svg("path", { d: "M0 4H32" }),
          ),
          listed(line.player),
        ),
      ),
    ),
    series.length > drawn.length &&
      quiet(`It shows ${drawn.length} of ${series.length} characters: yours, and then the richest players.`),
  ];
}

/** A line begins when its character first has anything, so that joining does not look like a win. */
const firstOf = (line) => Math.max(0, line.values.findIndex(Boolean));

/** Round figures that span the values, highest first. */
export function levelsFor(values) {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const rough = Math.max(1, (high - low) / BANDS);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = [1, 2, 5, 10].map((times) => times * power).find((size) => size >= rough);
  const bottom = Math.floor(low / step);
  const top = Math.max(bottom + 1, Math.ceil(high / step));
  return Array.from({ length: top - bottom + 1 }, (_, at) => (top - at) * step);
}
