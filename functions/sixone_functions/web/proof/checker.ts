// The checker reads stored lines and takes nobody's word. The page and the file that a player keeps both use it.

import type { Key } from "@api";
import { Accounts } from "./accounts.ts";
import { digest, hashOf, NO_HASH } from "./hashes.ts";
import { type Game, type Roll, redraw, sealFault } from "./rolls.ts";
import { Secrets } from "./secrets.ts";
import {
  type About,
  type Dice,
  type Entry,
  type Event,
  isThrown,
  type OpenSeal,
  type Problem,
  parseEntry,
  problemAt,
  type Receipt,
  same,
  type Thrown,
} from "./stored.ts";

export const MAX_PROBLEMS = 1000;

const named = ({ event }: Roll) => `roll ${event.number} of game ${event.game}`;

/** Give it each entry, then the seals that the entry opens, and `close` it before reading what it found. */
export class Checker {
  readonly problems: Problem[] = [];
  readonly accounts = new Accounts();
  readonly secrets = new Secrets();
  readonly keys = new Map<string, Key>();
  /** These are the games whose opening it has read. */
  readonly games = new Map<string, Game>();
  readonly rolls = new Map<string, Roll[]>();
  /** This is the latest roll that stands, by game and player. */
  readonly seats = new Map<string, Map<string, { dice?: Dice | null; total?: number }>>();
  readonly start: Receipt;
  head: Receipt;
  campaign = "";
  /** Past a break in the chain, only the chain is checked. */
  intact = true;

  private readonly hashes = new Map<number, string>();
  private readonly npcs = new Set<string>();
  private awaited: Roll[] = [];
  private unsealed: Game[] = [];

  /** Started in the middle of a log, it checks all that does not rest on earlier entries. */
  constructor(start: Receipt = { seq: 0, hash: NO_HASH }) {
    this.start = this.head = start;
    this.hashes.set(start.seq, start.hash);
  }

  get whole() {
    return this.start.seq === 0;
  }

  hashAt(seq: number) {
    return this.hashes.get(seq);
  }

  private fault(about: About, seq: number, fault: string) {
    if (this.problems.length < MAX_PROBLEMS) this.problems.push(problemAt(seq, fault, about));
  }

  /** Notes a line that is not what it should be. */
  broken(seq: number, fault: string) {
    this.intact = false;
    this.fault("log", seq, fault);
  }

  /** Gives the entry, if the line is one. */
  entry(line: string) {
    this.close();
    const [entry, { seq, hash }] = [parseEntry(line), this.head];
    this.head = { seq: entry?.seq ?? seq + 1, hash: hashOf(line) };
    this.hashes.set(this.head.seq, this.head.hash);
    this.campaign ||= entry?.campaign ?? "";
    const gap = `the chain is broken between entries ${seq} and ${this.head.seq}.`;
    if (!entry) this.broken(seq + 1, "it is cut short, or is not an entry.");
    else if (entry.seq !== seq + 1) this.broken(seq + 1, `${gap} Entries are missing, repeated or moved.`);
    else if (entry.prev !== hash) this.broken(seq + 1, `${gap} One of them was changed.`);
    else if (entry.campaign !== this.campaign) this.broken(entry.seq, "it belongs to another campaign.");
    else if (entry.format !== 1) this.broken(entry.seq, "it was altered, or is in a later format than this checker's.");
    else if (this.intact) this.guarded(() => this.fold(entry));
    return entry;
  }

  seal({ seq, index, game, roll: number, player, sealed }: OpenSeal) {
    if (!this.intact || seq <= this.start.seq) return;
    const roll = this.awaited.shift();
    if (!roll) return this.broken(this.head.seq, "it comes with a seal that it does not open.");
    const { event } = roll;
    if (!same([seq, index, game, number, player], [roll.seq, roll.index, event.game, event.number, event.player])) {
      return this.broken(this.head.seq, `the opened seal of ${named(roll)} is missing, or out of its place.`);
    }
    this.guarded(() => {
      if (digest(sealed) !== event.seal) {
        return this.broken(this.head.seq, `the opened seal of ${named(roll)} is not the one that was committed.`);
      }
      if (roll.seal) return;
      const seal = JSON.parse(sealed);
      const fault = sealFault(roll, seal, this.keys);
      if (fault) this.fault("dice", roll.seq, `${named(roll)} ${fault}`);
      roll.seal = seal;
    });
  }

  secret({ seq, secret }: { seq: number; secret: string }) {
    if (!this.intact) return;
    this.guarded(() => {
      if (!this.secrets.reveal(seq, secret))
        this.broken(this.head.seq, "its secret is not the one that it committed to.");
    });
  }

  /** Finishes the last entry. Its game's dice can be drawn only once all its seals are in. */
  close() {
    const [[missing], games] = [this.awaited, this.unsealed];
    [this.awaited, this.unsealed] = [[], []];
    if (this.intact) this.guarded(() => this.secrets.close());
    if (missing && this.intact) this.broken(this.head.seq, `the opened seal of ${named(missing)} is missing.`);
    for (const game of this.intact ? games : []) {
      this.guarded(() => {
        for (const [roll, fault] of redraw(this.campaign, game, game.seed ?? "")) {
          this.fault("dice", roll.seq, `${named(roll)} ${fault}`);
        }
      });
    }
  }

  /** A forger may store any JSON, so a field of the wrong shape is a finding and not a crash. */
  private guarded(check: () => void) {
    try {
      check();
    } catch {
      this.broken(this.head.seq, "it has a field that cannot be read.");
    }
  }

  private fold(entry: Entry) {
    const { seq, events } = entry;
    this.secrets.open(entry, this.accounts);
    this.accounts.post(events);
    for (const fault of this.whole ? this.accounts.faults(events) : []) this.fault("money", seq, fault);
    let index = 0;
    for (const event of events) {
      if (isThrown(event)) this.noteRoll(seq, index++, event);
      else this.note(seq, event);
    }
  }

  private noteRoll(seq: number, index: number, event: Thrown) {
    const [game, earlier] = [this.games.get(event.game), this.rolls.get(event.game) ?? []];
    const roll = { seq, index, event, forNpc: this.npcs.has(event.player), sides: game?.sides.get(event.player) };
    // A roll's number goes into its dice, so a host that could choose it could choose them.
    if (game && event.number !== earlier.length + 1) this.fault("dice", seq, `${named(roll)} is numbered out of turn.`);
    if (game?.seed) this.fault("dice", seq, `${named(roll)} was made after the game was unsealed.`);
    if (!game && this.whole) this.fault("dice", seq, `${named(roll)} is in a game that never opened.`);
    earlier.push(roll);
    this.rolls.set(event.game, earlier);
    game?.steps.push(roll);
    if (event.type !== "roll") return;
    const seats = this.seats.get(event.game) ?? new Map();
    this.seats.set(event.game, seats.set(event.player, { dice: event.dice, total: event.total }));
  }

  private note(seq: number, event: Event) {
    const game = "game" in event ? this.games.get(event.game ?? "") : undefined;
    switch (event.type) {
      case "key_issued":
        return this.keys.set(event.key.id, event.key);
      case "player_added":
      case "player_changed": {
        const { id, npc } = event.type === "player_added" ? event.player : event.after;
        return npc ? this.npcs.add(id) : this.npcs.delete(id);
      }
      case "game_opened":
        if (game) return this.fault("dice", seq, `it opens game ${event.game} a second time.`);
        return this.games.set(event.game, { opening: event, steps: [], sides: new Map() });
      case "buy_in":
        return event.hand && game?.sides.set(event.player, Number(/d(\d{1,6})/.exec(event.hand.die)?.[1]));
      case "rollover":
        return game?.steps.push({ seq, dealEnds: true });
      case "game_restored": {
        const seats = event.position.seats ?? [];
        return this.seats.set(event.game, new Map(seats.map(({ player, dice, total }) => [player, { dice, total }])));
      }
      case "undone":
        for (const id of event.games) this.games.get(id)?.steps.push({ undone: event.seq });
        return;
      case "roll_unsealed":
        return this.awaited.push(...this.rollsOf(event.game).filter((roll) => roll.event.number === event.roll));
      case "game_unsealed":
        this.awaited = this.awaited.concat(this.rollsOf(event.game));
        return game && this.publish(seq, game, event.seed);
    }
  }

  rollsOf(game: string) {
    return this.rolls.get(game) ?? [];
  }

  private publish(seq: number, game: Game, seed: string) {
    if (digest(seed) !== game.opening.seed_hash) {
      return this.fault("dice", seq, `game ${game.opening.game} was unsealed with other dice than it began with.`);
    }
    game.seed = seed;
    this.unsealed.push(game);
  }
}
