"""Everything that the log can say about one dispute."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, cast

from pydantic import Field

from sixone_domain.core.draft import find_game
from sixone_domain.core.past import Past, standing
from sixone_domain.core.state import Campaign
from sixone_domain.games.cheating import Effect, PayoutsWithout
from sixone_domain.games.registry import rulebook_of
from sixone_domain.reports.disputes import Dispute, find_dispute
from sixone_domain.reports.evidence import Evidence
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.opened_seals import SealView
from sixone_events.campaign_events import DisputeClosed, DisputeOpened, GameUnsealed, RollUnsealed
from sixone_events.entry import Record, game_of
from sixone_events.game import Game, Phase
from sixone_events.game_events import CheatCaught, GameEnded, GameOpened, GameVoided, Rolled
from sixone_events.money_events import Fined, Posting
from sixone_events.seals import digest
from sixone_events.values import Faces, Frozen, GameKind, Pair, Sender

MAX_CASE_ROWS = 500

AfterRuling = Annotated[bool, Field(description="True if this came, or came to light, after the ruling.")]


class Cited(Frozen):
    after_ruling: AfterRuling
    seq: int
    hash: str = Field(description="Of that entry.")
    text: str


class Step(Cited):
    time: str


class CaseRoll(Cited):
    number: int
    player: str
    dice: Pair | Faces | None = Field(description="Null for a cheat who was caught.")
    disputed: bool
    undone: bool
    seal: str = Field(description="The hash that the entry committed to.")
    unsealed: bool = Field(description="Whether the seal is public.")
    opened: SealView | None = Field(description="The checks, and who saw what. Null while this view may not show it.")
    opened_after_ruling: bool = Field(description="True if this view could not show the seal when it was ruled on.")
    by: Sender | None = Field(description="The key that sent the roll. Null while `opened` is.")
    lasting: str | None = Field(description="An earlier roll's trick that this one was thrown with, in words.")
    lasting_after_ruling: AfterRuling
    matches: bool | None = Field(description="Whether `opened.sealed` hashes to `seal`.")


class CaseMoney(Cited):
    source: str
    target: str
    amount: int
    debt: int
    dispute: str | None = Field(description="For a fine, the dispute whose ruling laid it. That may be another.")


class CaseEffect(Effect):
    after_ruling: AfterRuling


class CasePayouts(PayoutsWithout):
    after_ruling: AfterRuling


class CaseFile(Frozen):
    seq: int = Field(description="The last entry that this answer reflects.")
    receipt: str = Field(description="`SEQ:HASH` of that entry.")
    campaign: str
    private: bool = Field(description="True if this holds a seal that is not public. Do not share it then.")
    dispute: Dispute
    title: str
    finding: str = Field(description="What the seals of the disputed rolls show, in words. A ruling fixes it.")
    later_finding: str | None = Field(description="What those rolls' seals show today, if that differs from `finding`.")
    still_sealed: list[int] = Field(description="The rolls that bear on the case, and whose seals are not public.")
    ruling: list[str] = Field(description="The ruling and its consequences in words. Empty while the dispute is open.")
    kind: GameKind
    has_dice: bool = Field(description="False for a game that the table plays by itself, such as poker.")
    phase: Phase
    seed_hash: str
    seed: str | None = Field(description="Once the game is unsealed.")
    steps: list[Step] = Field(description="The game's opening and end, the charge, unsealings and the ruling.")
    rolls: list[CaseRoll]
    money: list[CaseMoney]
    effects: list[CaseEffect] = Field(description="What each cheat that this view shows did to the dice.")
    payouts_without: CasePayouts | None = Field(description="In SW5E, once the accused's cheat shows.")
    left_out: int = Field(description="Rows past the 500 of each list. The disputed rolls are kept first.")


def case_file(state: Campaign, past: Past, dispute_id: str, sees_seals_of: Callable[[str], bool]) -> CaseFile:
    """A ruled case keeps the evidence as it stood before the ruling's entry, and marks whatever is newer."""
    narrator, dispute = Narrator(state), find_dispute(past, dispute_id)
    game, entries = find_game(state, past, dispute.game), past.game_records(dispute.game)
    rulebook, records = rulebook_of(game), [record.within(game.id) for record in entries]
    today = ruled_on = Evidence(narrator, game, records, sees_seals_of)
    if closing := next((record for record in standing(entries) if _closes(record, dispute)), None):
        ruled_on = Evidence(narrator, game, [r for r in records if r.seq < closing.seq], sees_seals_of)
    case = _Case(narrator, dispute, today, ruled_on, closing.seq if closing else state.seq)
    charged = ruled_on.charged(dispute)
    still_stand = [roll for roll in charged if roll.number in today.rolls]
    finding, finding_today = ruled_on.finding(dispute, charged), today.finding(dispute, still_stand)
    rolls = list(case.rolls(records, {roll.number for roll in charged}, rulebook.cheats.leaves))
    steps, money, effects = list(case.steps()), list(case.money()), case.effects()
    kept = sorted(rolls, key=lambda roll: (roll.disputed, roll.number))[-MAX_CASE_ROWS:]
    return CaseFile(
        seq=state.seq,
        receipt=state.receipt,
        campaign=state.id,
        private=not today.public.issuperset(today.seals),
        dispute=dispute,
        title=f"Dispute {dispute.id}: {narrator.name(dispute.accuser)} against {narrator.name(dispute.accused)}",
        finding=finding,
        later_finding=finding_today if finding_today != finding else None,
        still_sealed=sorted(today.bearing_on(still_stand) - today.public),
        ruling=narrator.tell_all(closing.entry.events) if closing else [],
        kind=game.kind,
        has_dice=today.has_dice,
        phase=game.phase,
        seed_hash=game.seed_hash,
        seed=today.seed,
        steps=steps[-MAX_CASE_ROWS:],
        rolls=sorted(kept, key=lambda roll: roll.number),
        money=money[-MAX_CASE_ROWS:],
        effects=effects[-MAX_CASE_ROWS:],
        payouts_without=case.payouts_without(game),
        left_out=sum(max(len(rows) - MAX_CASE_ROWS, 0) for rows in (steps, rolls, money, effects)),
    )


def _closes(record: Record, dispute: Dispute) -> bool:
    return any(isinstance(event, DisputeClosed) and event.dispute == dispute.id for event in record.entry.events)


@dataclass(frozen=True)
class _Case:
    narrator: Narrator
    dispute: Dispute
    today: Evidence
    ruled_on: Evidence  # This is `today` while the dispute is open.
    closed_at: int

    def rolls(self, records: Sequence[Record], charged: set[int], leaves: str) -> Iterator[CaseRoll]:
        for record in records:
            for roll, _ in record.sealed():
                opened, source = self.today.seals.get(roll.number), self.today.tricked_on.get(roll.number)
                yield CaseRoll(
                    **self._cited(record),
                    text=self.narrator.tell(cast(Rolled | CheatCaught, roll)),
                    number=roll.number,
                    player=roll.player,
                    dice=roll.dice if isinstance(roll, Rolled) else None,
                    disputed=roll.number in charged,
                    undone=roll.number not in self.today.rolls,
                    seal=roll.seal,
                    unsealed=roll.number in self.today.public,
                    opened=opened,
                    opened_after_ruling=bool(opened) and roll.number not in self.ruled_on.seals,
                    by=opened.by if opened else None,
                    lasting=f"Thrown with the {leaves} of roll {source}" if source else None,
                    lasting_after_ruling=source not in (None, self.ruled_on.tricked_on.get(roll.number)),
                    matches=digest(opened.sealed) == roll.seal if opened else None,
                )

    def steps(self) -> Iterator[Step]:
        for record in self.today.stands:
            for event in record.entry.events:
                ours = isinstance(event, DisputeOpened | DisputeClosed) and event.dispute == self.dispute.id
                if ours or isinstance(event, GameOpened | GameEnded | GameVoided | RollUnsealed | GameUnsealed):
                    yield Step(**self._cited(record), time=record.entry.time, text=self.narrator.tell(event))

    def money(self) -> Iterator[CaseMoney]:
        for record in self.today.stands:
            for event in record.entry.events:
                if isinstance(event, Posting) and game_of(event) == self.dispute.game and (event.amount or event.debt):
                    moved = event.model_dump(include={"source", "target", "amount", "debt"})
                    text, dispute = self.narrator.tell(event), event.dispute if isinstance(event, Fined) else None
                    if dispute not in (None, self.dispute.id):
                        text = f"In another dispute, {dispute}: {text}"
                    yield CaseMoney(**self._cited(record), text=text, dispute=dispute, **moved)

    def effects(self) -> list[CaseEffect]:
        known = {effect.text for effect in self.ruled_on.effects}
        since = [effect for effect in self.today.effects if effect.text not in known]
        return [
            CaseEffect(**dict(effect), after_ruling=effect.text not in known)
            for effect in (*self.ruled_on.effects, *since)
        ]

    def payouts_without(self, game: Game) -> CasePayouts | None:
        accused = self.dispute.accused
        for evidence in self.ruled_on, self.today:
            natural = next((effect.without for effect in evidence.effects if effect.player == accused), None)
            if evidence.settled and natural:
                payouts = rulebook_of(game).cheats.payouts_without(self.narrator, game, accused, natural)
                return CasePayouts(**dict(payouts), after_ruling=evidence is not self.ruled_on) if payouts else None
        return None

    def _cited(self, record: Record) -> dict[str, Any]:
        return {"seq": record.seq, "hash": record.hash, "after_ruling": record.seq > self.closed_at}
