// A report holds what a check found. Its counts have the names and meanings of those in `sixone verify --json`.

import { type Checker, MAX_PROBLEMS } from "./checker.ts";
import { receiptText, unmet } from "./receipts.ts";
import { hasTypedNumbers, type Roll, roleOf } from "./rolls.ts";
import type { Receipt } from "./stored.ts";

export type Report = ReturnType<typeof reportOf>;

export function reportOf(checker: Checker, receipts: Receipt[]) {
  const { secrets } = checker;
  const rolls = [...checker.rolls.values()].flat();
  const ledger = rolls.filter(({ event }) => event.source === "ledger");
  const seeded = ledger.filter(({ event }) => checker.games.get(event.game)?.seed);
  const faulted = new Set(checker.problems.map(({ seq }) => seq));
  const checked = seeded.filter(({ seq, redrawn }) => redrawn && !faulted.has(seq)).length;
  const met = receipts.filter((receipt) => !unmet(checker, receipt).length);
  const missed = receipts.flatMap((receipt) => unmet(checker, receipt));
  const problems = [...missed, ...checker.problems, ...secrets.problems]
    .sort((one, other) => one.seq - other.seq)
    .slice(0, MAX_PROBLEMS);
  return {
    ok: problems.length === 0,
    campaign: checker.campaign,
    entries: checker.head.seq,
    head: receiptText(checker.head),
    rolls: rolls.length,
    seals: rolls.filter(({ seal }) => seal).length,
    seeds: [...checker.games.values()].filter(({ seed }) => seed).length,
    unchecked_rolls: ledger.length - seeded.length,
    unshared_rolls: seeded.filter((roll) => !isShared(checker, roll)).length,
    typed_rolls: ledger.filter(({ seal }) => seal && hasTypedNumbers(seal)).length,
    checked_rolls: checked,
    cheat_rolls: rolls.filter(({ seal }) => seal?.attempt.cheat).length,
    dice: !checked ? "unchecked" : checked === rolls.length ? "checked" : "partly",
    secrets: secrets.count,
    secrets_proved: secrets.proved,
    on_trust: secrets.proved < secrets.count ? secrets.count : 0,
    receipts: met.length,
    receipted: Math.max(0, ...met.map(({ seq }) => seq)),
    problems,
    intact: checker.intact,
    physical_rolls: rolls.length - ledger.length,
    unknown_rolls: seeded.filter(({ redrawn }) => !redrawn).length,
    cheats: rolls.flatMap(({ event, seal, forNpc }) => {
      if (!seal?.attempt.cheat) return [];
      const { game, number: roll, player } = event;
      const role = roleOf(seal, checker.keys);
      return { game, roll, player, key: seal.sender, role, own: forNpc || role === "player" };
    }),
  };
}

/** Under `fair_dice`, one player's salt has a share in every later roll of the game. */
function isShared(checker: Checker, { event, seal, forNpc }: Roll) {
  if (checker.games.get(event.game)?.opening.house_rules.fair_dice) {
    return checker.rollsOf(event.game).some((roll) => roll.event.number <= event.number && roll.seal?.own_salt);
  }
  return Boolean(event.salt && seal && !forNpc && roleOf(seal, checker.keys) === "player");
}
