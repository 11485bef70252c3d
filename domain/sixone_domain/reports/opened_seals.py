"""Seals with their contents, for those who may see them."""

from typing import Literal

from pydantic import Field

from sixone_domain.books.wording import listed
from sixone_domain.core.past import Past
from sixone_domain.core.state import ADMIN, DISCORD, Campaign
from sixone_domain.games.registry import rulebook_of
from sixone_domain.reports.narrator import Narrator
from sixone_events.campaign_events import GameUnsealed, RollUnsealed
from sixone_events.entry import Record
from sixone_events.game_events import Rolled, SealedEvent
from sixone_events.seals import Attempt, Seal
from sixone_events.values import Frozen, Role, Sender

_TRICKS = {"nudge": "to nudge the dice", "loaded_dice": "to switch in loaded dice", "reroll": "a second roll"}
_TYPED = {"sleight": "Sleight of Hand", "perception": "Perception", "turn": "the turn", "faces": "the second throw"}
_SENDERS: dict[Role | None, str] = {
    "gm": "the GM",
    "player": "a player",
    "bot": "a bot",
    "reader": "a shared screen",
    None: "a revoked key",
}

KeyKind = Literal["invited", "handed_out", "admin", "discord"]


class OpenSeal(Frozen):
    seq: int
    index: int = Field(description="Counts the rolls of that entry from 0.")
    game: str
    roll: int
    player: str
    sealed: str = Field(description="The exact text whose SHA-256 is the roll's `seal`.")


class FoundSeal(OpenSeal):
    """The roll's public side goes with its seal, to tell what came of a trick."""

    event: SealedEvent = Field(exclude=True)


class SealView(OpenSeal):
    contents: Seal
    by: Sender
    role: Role | None = Field(description="The sender's, if it is known.")
    key_kind: KeyKind | None = Field(
        description="An `invited` key went straight to a device. The GM has seen one that was `handed_out`."
    )
    sender: str = Field(description="`by` in ordinary words.")
    typed: list[str] = Field(description="The numbers that the sender typed in, which no seed vouches for, in words.")
    sent: str = Field(description="Who sent the roll, and what they typed in, in words.")
    text: str


def seals_in(record: Record) -> list[FoundSeal]:
    return [
        FoundSeal(
            event=roll, seq=record.seq, index=index, game=roll.game, roll=roll.number, player=roll.player, sealed=text
        )
        for index, (roll, text) in enumerate(record.sealed())
        if text is not None
    ]


def opened_by(record: Record, past: Past) -> list[FoundSeal]:
    """Return the seals that this entry makes public."""
    return [
        seal
        for event in record.entry.events
        if isinstance(event, RollUnsealed | GameUnsealed)
        for earlier in past.game_records(event.game)
        if earlier.seq <= record.seq
        for seal in seals_in(earlier)
        if seal.game == event.game and (isinstance(event, GameUnsealed) or seal.roll == event.roll)
    ]


def seal_view(narrator: Narrator, seal: FoundSeal) -> SealView:
    contents = Seal.model_validate_json(seal.sealed)
    state, key, typed = narrator.state, contents.sender, typed_numbers(contents.attempt)
    by = Sender(key=key, label=contents.sender_label) if contents.sender_label else state.sender(key)
    role, kind = role_of(state, contents), kind_of(state, key)
    sender = _sender_words(narrator, seal.player, role, by, kind)
    sent = f"Sent by {sender}" + (f", who typed in {listed(typed)}" if typed else "")
    text = tell_seal(narrator, seal.event, contents, role)
    return SealView(
        **seal.model_dump(),
        contents=contents,
        by=by,
        role=role,
        key_kind=kind,
        sender=sender,
        typed=typed,
        sent=sent,
        text=text,
    )


def _sender_words(narrator: Narrator, player: str, role: Role | None, by: Sender, kind: KeyKind | None) -> str:
    """A key's id means nothing at the table, so it is left to `by`."""
    if role == "player" and kind == "invited":
        return f"a device signed in as {narrator.name(player)}"
    if role == "player" and kind == "handed_out":
        return f"a key for {narrator.name(player)} that the GM has seen"
    named = f" ({by.label})" if by.label and (role == "bot" or kind == "discord") else ""
    return _SENDERS[role] + (" on Discord" if kind == "discord" else "") + named


def kind_of(state: Campaign, key_id: str) -> KeyKind | None:
    """The public entry that issued a key says how it came about, so a seal need not."""
    if key := state.keys.get(key_id) or state.revoked_keys.get(key_id):
        return "invited" if key.invitation else "handed_out"
    return "admin" if key_id == ADMIN else "discord" if key_id == DISCORD else None


def role_of(state: Campaign, seal: Seal) -> Role | None:
    key = state.keys.get(seal.sender) or state.revoked_keys.get(seal.sender)
    return seal.role or ("gm" if seal.sender == ADMIN else key.role if key else None)


def typed_numbers(attempt: Attempt) -> list[str]:
    given = attempt.cheat.model_dump(exclude_none=True) if attempt.cheat else {}
    numbers = [words for name, words in _TYPED.items() if name in given]
    return ["the dice", *numbers] if attempt.dice else numbers


def tell_seal(narrator: Narrator, roll: SealedEvent, seal: Seal, role: Role | None) -> str:
    player, cheat, verdict = roll.player, seal.attempt.cheat, seal.verdict
    name = narrator.name(player)
    if cheat is None or verdict is None:
        return f"{name} tried no trick on this roll"
    totals = verdict.perception | dict.fromkeys(verdict.hidden or [], "(hidden)")
    watchers = ", ".join(f"{narrator.name(watcher)} {total}" for watcher, total in totals.items())
    against = f"against Perception: {watchers}" if watchers else "with nobody watching"
    if isinstance(roll, Rolled):
        outcome = f"Nobody saw it, {rulebook_of(roll).words.tricked(roll, seal, verdict)}"
    else:
        lost = f", so the throw of {verdict.natural} did not count" if verdict.natural else ""
        outcome = f"{narrator.name(verdict.accuser) if verdict.accuser else 'Somebody'} saw it{lost}"
    # Only a player's own key shows that the player meant it. An NPC has no say apart from the GM's.
    is_own = role == "player" or (player in narrator.state.players and narrator.state.players[player].npc)
    key = f"{_SENDERS[role]}'s key" if role else _SENDERS[role]
    who = name if is_own else f"In {name}'s name, {key}"
    return f"{who} tried {_TRICKS[cheat.method]}, with Sleight of Hand {verdict.sleight} {against}. {outcome}"
