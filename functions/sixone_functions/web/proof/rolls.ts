// A roll is checked against its seal and its game's seed. The rules, such as what dice win, are not checked.

import type { Key } from "@api";
import { die, digest, fixedSalt, loadedDie, type Origin } from "./hashes.ts";
import { type Dice, type EventOf, facesOf, type Seal, same, type Thrown } from "./stored.ts";

export type Roll = {
  seq: number;
  index: number;
  event: Thrown;
  forNpc: boolean;
  /** These are the sides of the die that its player bought in with, if they brought one. */
  sides?: number;
  seal?: Seal;
  /** This is set once every die that the roll drew has been drawn again from the seed. */
  redrawn?: boolean;
};

/** Loaded dice come in with a roll, go when the deal ends, and follow an undo. */
type Step = Roll | { seq: number; dealEnds: true } | { undone: number };

export type Game = { opening: EventOf<"game_opened">; steps: Step[]; sides: Map<string, number>; seed?: string };

const isRoll = (step: Step): step is Roll => "event" in step;

export const roleOf = (seal: Seal, keys: Map<string, Key>) =>
  seal.role ?? (seal.sender === "admin" ? "gm" : keys.get(seal.sender)?.role);

export function hasTypedNumbers({ attempt: { cheat } }: Seal) {
  return ["sleight", "perception", "turn", "faces"].some((name) => cheat && Reflect.get(cheat, name) != null);
}

/** Says what is wrong between a roll and its open seal, if anything is. */
export function sealFault({ event, forNpc }: Roll, seal: Seal, keys: Map<string, Key>) {
  const key = keys.get(seal.sender);
  if (seal.role && seal.role !== (seal.sender === "admin" ? "gm" : (key?.role ?? seal.role))) {
    return "names a role that its sender does not have.";
  }
  if (seal.own_salt && (seal.role !== "player" || forNpc || (key && !key.players.includes(event.player)))) {
    return "was not left to chance: its sender had no right to pick what went into it.";
  }
  return follows(event, seal) ? null : "does not follow from its seal.";
}

function follows(event: Thrown, { attempt, draws, verdict }: Seal) {
  const shown = event.type === "roll" ? event.dice : null;
  const thrown = verdict ? verdict.natural : shown;
  if (!attempt.cheat !== !verdict || (event.source === "physical") !== Boolean(attempt.dice) || !thrown) return false;
  if (!same(verdict?.accuser, event.type === "cheat_caught" ? event.accuser : null)) return false;
  const faces = facesOf(thrown);
  const drawn = faces.length > 0 && faces.every(([purpose, face]) => draws[purpose] === face);
  if (!(attempt.dice ? same(attempt.dice, thrown) : drawn)) return false;
  // Only a cheat that worked can leave other faces than were thrown, or leave loaded dice behind.
  return verdict?.worked ? true : !verdict?.loaded && (!shown || same(shown, thrown));
}

/** Draws every die of an unsealed game again, and gives each roll that the seed does not bear out, with its fault. */
export function* redraw(campaign: string, game: Game, seed: string): Generator<[Roll, string]> {
  const { fair_dice: fair, loaded_chance: chance = 0 } = game.opening.house_rules;
  let loads: { seq: number; dice: Dice | null }[] = [];
  let mixed = "";
  for (const step of game.steps) {
    if ("undone" in step) loads = loads.filter(({ seq }) => seq !== step.undone);
    if ("dealEnds" in step) loads.push({ seq: step.seq, dice: null });
    if (!isRoll(step)) continue;
    const { event, seal } = step;
    if (!seal) return; // Its absence is reported, and without it nobody can tell which dice were in play.
    if (seal.verdict?.loaded) loads.push({ seq: step.seq, dice: seal.verdict.loaded });
    const origin = { seed, campaign, game: event.game, roll: event.number };
    if (fair && !seal.own_salt && event.salt !== fixedSalt(origin, mixed)) {
      yield [step, "was not left to chance: the host picked what went into it."];
    }
    if (fair) mixed = digest(mixed + event.salt);
    const loaded = loads.at(-1)?.dice;
    const wrong = wrongDraws(step, seal, origin, new Map(loaded ? facesOf(loaded) : []), chance);
    if (wrong.length) yield [step, `was tampered with: ${wrong.join(", and ")}.`];
  }
}

function wrongDraws(roll: Roll, seal: Seal, origin: Origin, favours: Map<string, number>, chance: number) {
  const { salt } = roll.event;
  roll.redrawn = Object.keys(seal.draws).every((purpose) => sidesOf(purpose, roll));
  return Object.entries(seal.draws).flatMap(([purpose, face]) => {
    const [sides, favoured] = [sidesOf(purpose, roll), favours.get(purpose)];
    if (!sides) return [];
    const right = favoured
      ? loadedDie(origin, purpose, salt, sides, { favoured, chance })
      : die(origin, purpose, salt, sides);
    return face === right ? [] : [`a die shows ${face} that should show ${right}`];
  });
}

/** This is the table of purposes in docs/internals/dice.md. */
function sidesOf(purpose: string, roll: Roll) {
  if (/^(black|red)$/.test(purpose)) return 6;
  if (/^(sleight$|perception:)/.test(purpose)) return 20;
  if (/^(die|reroll):\d+$/.test(purpose)) return roll.sides;
  return Number(/^turn:(\d{1,6})$/.exec(purpose)?.[1]);
}
