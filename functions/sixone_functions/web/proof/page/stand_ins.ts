// When somebody else rolls for a player, the player is told on every screen until they dismiss it.
// The host reads such rolls from the log's seals, so a new or wiped device learns of them too. The device keeps what it
// has learnt, so restoring an older backup does not take a notice away.

import type { StandIn as Listed, StandIns } from "@api";
import { call } from "../../core/call.ts";
import { h } from "../../core/dom.js";
import { recall, remember, session } from "../../core/session.js";
import { isMine, nameOf, redraw, store } from "../../core/store.js";
import { button, count, lines, panel, row } from "../../ui/parts.js";
import "./stand_ins.css";

type StandIn = Omit<Listed, "seq" | "by"> & { dismissed?: true };

const MAX_KEPT = 2000;
const MAX_TOLD = 3;
const MAX_LISTED = 20;
const SEAL_DIGITS = 16;
const RETRY_MS = 10_000;

/** Once the device is level with the host's list, it sees each later roll by itself as it follows the log. */
let progress: "behind" | "reading" | "level" = "behind";
let retryAt = 0;

const shelf = () => `stand-ins.${session.campaign}`;
const bookmark = () => `stand-ins-read.${session.campaign}.${store.overview.caller.players}`;
const kept = (): StandIn[] => recall(shelf()) ?? [];
const isPlayer = () => store.overview.caller.role === "player";

export const standIns = () => (isPlayer() ? kept().filter(({ player }) => isMine(player)) : []);

export function noteStandIns(found: StandIn[]) {
  const all = new Map(kept().map((each) => [each.seal, each]));
  for (const { seal: whole, game, roll, player, cheat, sender } of found) {
    const seal = whole.slice(0, SEAL_DIGITS);
    if (!all.has(seal)) all.set(seal, { seal, game, roll, player, cheat, sender });
  }
  // A flood of honest rolls must not push out a cheat that the player has yet to see.
  const weight = ({ dismissed, cheat }: StandIn) => (dismissed ? 0 : cheat ? 2 : 1);
  const excess = new Set([...all.values()].sort((one, other) => weight(one) - weight(other)).slice(0, -MAX_KEPT));
  remember(
    shelf(),
    [...all.values()].filter((each) => !excess.has(each)),
  );
}

/** The log has changed, so the entries that were read may now hold other rolls. */
export function readStandInsAgain() {
  progress = "behind";
  remember(bookmark(), 0);
}

/** The device has followed the log up to entry `seq`. */
export function keepLevel(seq: number) {
  if (!isPlayer()) return;
  if (progress === "level" && recall(bookmark()) !== seq) remember(bookmark(), seq);
  if (progress !== "behind" || Date.now() < retryAt) return;
  progress = "reading";
  catchUp()
    .catch(() => ([progress, retryAt] = ["behind", Date.now() + RETRY_MS]))
    .finally(redraw);
}

async function catchUp() {
  const after: number = recall(bookmark()) ?? 0;
  for (let query: { after: number } | { cursor: string } | null = { after }; query; ) {
    const page: StandIns = await call("list_rolls_by_others", query);
    noteStandIns(page.rolls);
    query = page.next ? { cursor: page.next } : null;
  }
  if (progress === "reading") progress = "level";
}

function told(rolls: StandIn[]) {
  const { game, roll, player, cheat, sender } = rolls.at(-1) as StandIn;
  const deed = cheat ? `cheated in ${nameOf(player)}'s name` : `rolled for ${nameOf(player)}`;
  const when = rolls.length > 1 ? ` ${count(rolls.length, "time")}, last on` : " on";
  return `${sender.charAt(0).toUpperCase()}${sender.slice(1)} ${deed}${when} roll ${roll} of game ${game}.`;
}

export function standInNotice() {
  const unseen = standIns().filter(({ dismissed }) => !dismissed);
  if (!unseen.length) return null;
  const groups = new Map<string, StandIn[]>();
  for (const each of [...unseen].sort((one, other) => Number(other.cheat) - Number(one.cheat))) {
    const alike = JSON.stringify([each.player, each.sender, each.cheat]);
    groups.set(alike, [...(groups.get(alike) ?? []), each]);
  }
  const shown = [...groups.values()].slice(0, MAX_TOLD);
  // Only what was on the screen is dismissed. The rest, and any roll that came meanwhile, takes its place.
  const dismiss = () => {
    const seals = new Set(shown.flat().map(({ seal }) => seal));
    remember(
      shelf(),
      kept().map((each) => (seals.has(each.seal) ? { ...each, dismissed: true } : each)),
    );
    redraw();
  };
  return h(
    "section.stand-ins",
    { role: "status", "data-key": "stand-ins", class: unseen.some(({ cheat }) => cheat) && "cheat" },
    h(
      "div",
      shown.map((rolls) => h("p", told(rolls))),
    ),
    row(button("Dismiss", dismiss)),
  );
}

export function standInsPanel() {
  const latest = standIns().slice(-MAX_LISTED).reverse();
  return latest.length > 0 && panel("Rolls by somebody else", null, lines(latest.map((each) => told([each]))));
}
