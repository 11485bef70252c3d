// A device's salt is its share in a roll. The device keeps each one that it sent, to see that the ledger used it.

import type { GameView, LogEntry, Written } from "@api";
import { recall, remember, session } from "../../core/session.js";
import { isMine, nameOf, store } from "../../core/store.js";
import type { Checker } from "../checker.ts";
import { type Event, isThrown, problemAt, type Thrown } from "../stored.ts";
import { noteStandIns } from "./stand_ins.ts";

type Asked = { player: string; salt: string; dice?: object; cheat?: object };
type Sent = {
  salt: string;
  game: string;
  player: string;
  source: Thrown["source"];
  cheats: boolean;
  /** This is the entry that the host said it made, until that is checked. */
  answeredAt?: number;
  /** This is the hash of the seal of the roll that had the salt. */
  usedBy?: string;
  /** This says whether that seal holds a cheat. It is null if the host did not show the seal. */
  sealedCheat?: boolean | null;
};

const MAX_KEPT = 200;

const of = (name: string) => `${name}.${session.campaign}.${store.overview.caller.key}`;
const sentSalts = (): Sent[] => recall(of("salts")) ?? [];
const keepSalts = (sent: Sent[]) => remember(of("salts"), sent.slice(-MAX_KEPT));
const amend = ({ salt, player }: Sent, change: Partial<Sent>) =>
  keepSalts(sentSalts().map((sent) => (sent.salt === salt && sent.player === player ? { ...sent, ...change } : sent)));

/** Sends a roll. Under `fair_dice` only a player's own roll takes its salt, so no other is held to that. */
export async function sendSalted(game: GameView, asked: Asked, send: () => Promise<Written>) {
  const { player, salt, dice, cheat } = asked;
  const isOwn = store.overview.caller.role === "player" && !store.players.get(player)?.npc;
  if (game.house_rules.fair_dice && !isOwn) return send();
  const sent: Sent = { salt, game: game.id, player, source: dice ? "physical" : "ledger", cheats: Boolean(cheat) };
  keepSalts([...sentSalts().filter((other) => other.salt !== salt || other.player !== player), sent]);
  const answer = await send().catch((problem) => {
    // The host has seen the salt of a roll that it refused, so a later roll with it is not this device's.
    if (problem.code) keepSalts(sentSalts().filter((other) => other.salt !== salt || other.usedBy));
    throw problem;
  });
  amend(sent, { answeredAt: answer.seq });
  return answer;
}

/** Gives a finding for each answered roll that the log does not hold as it was sent. */
export function alteredRolls(checker: Checker) {
  return sentSalts().flatMap((sent) => {
    const { game, player, answeredAt: seq } = sent;
    if (!seq || seq > checker.head.seq) return [];
    amend(sent, { answeredAt: undefined });
    const roll = checker.rollsOf(game).find((roll) => roll.seq === seq && roll.event.player === player);
    const fault = seq > checker.start.seq && alteration(sent, roll?.event);
    return fault ? [problemAt(seq, `${nameOf(player)}'s roll ${fault}`, "dice")] : [];
  });
}

// Typed dice and a cheat need not come from the seed, so either would hide a roll that the host picked.
function alteration({ salt, source, cheats, sealedCheat = cheats }: Sent, roll?: Thrown) {
  if (roll?.salt !== salt) return "left out the chance that this device added, so the host could pick its dice.";
  if (roll.source !== source) return `was sent for ${source} dice, and the log says ${roll.source}.`;
  return sealedCheat !== cheats && "does not have the seal of what this device sent.";
}

export function noteRolls(entry: LogEntry, events: Event[]) {
  if (store.overview.caller.role !== "player") return;
  for (const [index, { game, number, player, salt, seal }] of events.filter(isThrown).entries()) {
    if (!isMine(player)) continue;
    // A salt counts once, since the host knows what an old one would give.
    const own = sentSalts().find((sent) => sent.salt === salt && sent.player === player && sent.game === game);
    const shown = entry.seals.find((each) => each.index === index);
    const sealedCheat = shown ? Boolean(shown.contents.attempt.cheat) : null;
    const isOwnKey = shown?.by.key === store.overview.caller.key;
    if (own && (own.usedBy ?? seal) === seal) amend(own, { usedBy: seal, sealedCheat });
    // An NPC's roll takes no salt under `fair_dice`, so there the device has only the seal to go by.
    else if (!isOwnKey || !store.players.get(player)?.npc) {
      const sender = isOwnKey
        ? "somebody with this device's key"
        : (shown?.sender ?? "somebody whom the host does not name");
      noteStandIns([{ seal, game, roll: number, player, cheat: Boolean(sealedCheat), sender }]);
    }
  }
}
