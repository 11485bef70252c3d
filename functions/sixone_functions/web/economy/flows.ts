// This page answers "is my economy inflating?" with the coin that came in, what went out, and the total in play.

import type { FlowReport, FlowRow } from "@api";
import { levelsFor } from "../books/chart.js";
import { change, sum } from "../books/rows.ts";
import { latest, onceRead } from "../core/call.ts";
import { coin } from "../core/coin.js";
import { READERS_ZONE } from "../core/days.ts";
import { h, svg } from "../core/dom.js";
import { figures, panel, quiet, tabs } from "../ui/parts.js";
import "./flows.css";

const WAYS = [
  ["month", "Month"],
  ["night", "Night"],
  ["category", "Category"],
  ["sender", "Sender"],
] as const;

export function flowsPage(wanted?: string) {
  const [by, label] = WAYS.find(([way]) => way === wanted) ?? WAYS[0];
  const links = WAYS.map(([way, text]) => [`#economy/flows/${way}`, text]);
  return panel(
    "Where the money goes",
    null,
    tabs("Add it up by", links, `#economy/flows/${by}`),
    onceRead(latest("list_flows", { by, ...READERS_ZONE }, "flows"), (report) => reportOf(report, label)),
  );
}

function reportOf({ flows, display }: FlowReport, label: string) {
  if (!flows.length) return quiet("No coin has come in from the world yet.");
  const overTime = flows.every(({ in_play }) => in_play !== null);
  const most = Math.max(1, ...flows.flatMap((flow) => [flow.in, flow.out]));
  const line = (flow: FlowRow) => [
    [
      h("bdi", flow.name),
      h("small", change(flow.net)),
      overTime ? h("small", `${flow.display.in_play} in play`) : bars(flow, most),
    ],
    sum(flow.display.in),
    sum(flow.display.out),
  ];
  return [
    h("p", h("b", display), " is in play, in all purses, funds and pools."),
    overTime && chartOf(flows),
    h("ul.legend", key("came-in", "In from the world"), key("went-out", "Out"), overTime && key("in-play", "In play")),
    figures("Coin in and out", [label, "In", "Out"], (overTime ? [...flows].reverse() : flows).map(line)),
  ];
}

const key = (kind: string, text: string) =>
  h("li", svg("svg", { viewBox: "0 0 32 8", "aria-hidden": true }, svg(`path.${kind}`, { d: "M0 4H32" })), text);

const bars = (flow: FlowRow, most: number) =>
  svg(
    "svg.bars",
    { viewBox: `0 0 ${most} 9`, preserveAspectRatio: "none", "aria-hidden": true },
    svg("rect.came-in", { width: Math.max(flow.in, 0), height: 4 }),
    svg("rect.went-out", { y: 5, width: Math.max(flow.out, 0), height: 4 }),
  );

/** Coin that came in stands above the line of nothing, and what went out hangs below it. */
function chartOf(flows: FlowRow[]) {
  const levels: number[] = levelsFor([0, ...flows.flatMap((flow) => [flow.in, -flow.out, flow.in_play])]);
  const [top = 1, bottom = 0] = [levels[0], levels.at(-1)];
  const y = (value: number) => (100 * (top - value)) / (top - bottom);
  const width = 100 / flows.length;
  const bar = (kind: string, value: number, at: number) =>
    svg(`rect.${kind}`, {
      x: (at + 0.2) * width,
      width: 0.6 * width,
      y: Math.min(y(0), y(value)),
      height: Math.abs(y(value) - y(0)),
    });
  const inPlay = flows.map((flow, at) => `L${(at + 1) * width} ${y(flow.in_play ?? 0)}`);
  const ends = new Set([flows[0], flows.at(-1)]);
  return h(
    "div.chart",
    h(
      "div.levels",
      { "aria-hidden": true },
      levels.map((level) => h("small", coin(level))),
    ),
    svg(
      "svg",
      { viewBox: "0 0 100 100", preserveAspectRatio: "none", role: "img", "aria-label": "A chart of the table below" },
      levels.map((level) => svg("path.rule", { d: `M0 ${y(level)}H100` })),
      flows.map((flow, at) => [bar("came-in", flow.in, at), bar("went-out", -flow.out, at)]),
      svg("path.in-play", { d: `M0 ${y(0)}${inPlay.join("")}` }),
    ),
    h(
      "div.span",
      [...ends].map((flow) => h("small", flow?.name)),
    ),
  );
}
