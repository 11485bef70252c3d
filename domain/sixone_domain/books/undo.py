"""An undo is one entry that puts back all that another changed: the campaign's latest, or one game's."""

from collections.abc import Iterable
from itertools import takewhile

from sixone_domain.books.heirs import inherited
from sixone_domain.books.reversal import instead_of_undo, opposite_of
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft, find_game
from sixone_domain.core.past import Past, published_seed, recall_secret, standing
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import POOL, Campaign
from sixone_domain.games.play import may_leave
from sixone_domain.games.position import replay
from sixone_domain.games.registry import rulebook_of
from sixone_domain.games.tables import takes_waiting_pool, waiting_at
from sixone_events import campaign_events as events
from sixone_events import waiting_events as waiting
from sixone_events.all_commands import done_by, taken_back_by
from sixone_events.commands import Undo
from sixone_events.entry import AnyEvent, Record
from sixone_events.game_events import GameEnded, GameOpened, GameRestored, GameVoided, GameWithdrawn
from sixone_events.money_events import Donated, Posting
from sixone_events.values import WORLD
from sixone_events.waiting_commands import Trade


def undoable(state: Campaign, past: Past, game_id: str | None) -> Record:
    """Return the entry that an undo would cancel, in one game or else in the whole campaign."""
    if game_id:
        records: Iterable[Record] = reversed(standing(past.game_records(find_game(state, past, game_id).id)))
    else:
        records = past.backwards(state.undoable) if state.undoable else ()
    for record in records:
        if taken_back_by(done_by(record.entry)) != "nothing":
            return record
    raise Refusal("cannot_undo", "There is nothing left to undo.")


def undo(draft: Draft, game_id: str, command: Undo) -> None:
    state, target = draft.state, undoable(draft.state, draft.past, game_id)
    if command.seq != target.seq:
        where = f" in game {game_id}" if game_id else ""
        raise Refusal("cannot_undo", f"The latest entry that can be undone{where} is {target.seq}, not {command.seq}.")
    if any(isinstance(event, events.AccountRevealed) for event in target.entry.events):
        raise Refusal(
            "cannot_undo", f"Entry {target.seq} revealed an account, and everyone has seen it. Hide it again."
        )
    is_latest = target.seq == state.undoable
    following = _next_undoable(draft, target.seq) if is_latest else state.undoable
    if game_id and not is_latest:
        _require_self_contained(draft, target, game_id)
    draft.emit(events.Undone(seq=target.seq, reason=command.reason or "", games=target.games(), undoable=following))
    for event in reversed(target.entry.events):
        if opposite := _opposite(event):
            draft.emit(opposite)
    for concerned in target.games():
        _restore(draft, concerned, target)
    _restore_outside_ids(draft, target)
    _decline_stranded(draft)
    _require_sound(draft, target)


def _next_undoable(draft: Draft, target: int) -> int | None:
    """The target is the latest entry that stands, so a later undo reached past it only if it was a game's own."""
    cancelled = {target}
    for record in draft.past.backwards(target):
        if isinstance(first := record.entry.events[0], events.Undone):
            cancelled.add(first.seq)
        elif record.seq not in cancelled and taken_back_by(done_by(record.entry)) != "nothing":
            undone_later = record.games() and record.seq in draft.past.cancelled(target)
            if not undone_later:
                return record.seq
    return None


def _require_self_contained(draft: Draft, target: Record, game_id: str) -> None:
    """Later entries stand, so a game's move goes only if nothing outside the game rests on it."""
    game = draft.game(game_id)
    if any(isinstance(event, events.PlayerChanged) for event in target.entry.events):
        detail = f"Entry {target.seq} also changed a character, and more has happened since."
        raise Refusal("cannot_undo", f"{detail} Undo the later entries first.")
    if any(
        isinstance(event, Posting) and inherited(draft, event, target.seq) != event for event in target.entry.events
    ):
        detail = f"Entry {target.seq} moved money that has since gone to an heir."
        raise Refusal("cannot_undo", f"{detail} {instead_of_undo(draft, target)}".strip())
    ended_it = any(isinstance(event, GameEnded | GameVoided) for event in target.entry.events)
    if takes_waiting_pool(game) and ended_it:
        void: set[str] = set()
        for milestone in takewhile(lambda milestone: milestone.seq > target.seq, draft.past.milestones()):
            match event := milestone.event:
                case GameVoided():
                    void.add(event.game)
                case GameOpened() if event.table == game.table and event.game not in void and takes_waiting_pool(event):
                    raise Refusal(
                        "cannot_undo", f"Game {event.game} has since opened at this table. Undo or void it first."
                    )
                case Donated() if event.source == POOL + game.table:
                    raise Refusal("cannot_undo", f"This table's pool was given to a church in entry {milestone.seq}.")


def _require_sound(draft: Draft, target: Record) -> None:
    """Since a game's move can be undone out of order, no undo can count on the books being as its entry left them."""
    state, words = draft.state, Wording(draft.state)
    for event in draft.events:
        if isinstance(event, Posting) and event.source != WORLD and (left := state.coin(event.source)) < 0:
            short = f"{words.name(event.source)} is {words.coin(-left)} short of what entry {target.seq} brought them"
            raise Refusal("cannot_undo", f"{short}. {instead_of_undo(draft, target)}".strip())
        if isinstance(event, GameRestored) and (game := state.games.get(event.game)):
            at_table = [other for other in state.games.values() if other.table == game.table]
            pooled = [other.id for other in at_table if rulebook_of(other).info.has_pool]
            if game.id in pooled and len(pooled) > 1:
                pooled.remove(game.id)
                raise Refusal("cannot_undo", f"Game {pooled[0]} is now at this table. Void it first.")
            for player in (state.players[seat.player] for seat in game.seats if may_leave(game, seat.player)):
                if player.status != "active":
                    raise Refusal(
                        "cannot_undo", f"{words.name(player.id)} is now {player.status}, and cannot sit down again."
                    )
    if any(waiting_at(state, game.table) < 0 for game in state.games.values()):
        raise Refusal("cannot_undo", f"The pool that entry {target.seq} put on the table is no longer waiting there.")


def _opposite(event: AnyEvent) -> AnyEvent | None:
    match event:
        case Posting() if event.amount or event.debt:
            return opposite_of(event, event.amount)
        case events.PlayerAdded():
            return events.PlayerWithdrawn(player=event.player.id)
        case events.FundOpened():
            return events.FundWithdrawn(fund=event.fund.id)
        case events.NightClosed():
            return events.NightReopened(number=event.number, after=event.after)
        case events.PlayerChanged() | events.FundChanged() | events.HouseRulesChanged() | events.CampaignChanged():
            return _swapped(event)
        case waiting.OfferChanged() | waiting.GroupChanged() | waiting.ScheduleChanged() | waiting.ClockMoved():
            return _swapped(event)
        case waiting.ProposalClosed():
            return waiting.Proposed(proposal=event.proposal)
        case waiting.OfferTaken():
            return event.model_copy(update={"count": -event.count})
        case waiting.DueChanged():
            return event.model_copy(update={"change": -event.change})
    return None


def _swapped(change: AnyEvent) -> AnyEvent:
    sides = dict(change)
    return change.model_copy(update={"before": sides["after"], "after": sides["before"]})


def _decline_stranded(draft: Draft) -> None:
    """An undo passes over requests, so one may be left that was for an offer, or from a character, that is now gone."""
    state = draft.state
    for proposal in state.proposals.values():
        deed = proposal.deed
        if proposal.asker not in state.players or (
            deed and deed.action == Trade.action and deed.subject not in state.offers
        ):
            draft.emit(
                waiting.ProposalClosed(proposal=proposal, outcome="declined", reason="What it rested on was undone")
            )


def _restore_outside_ids(draft: Draft, target: Record) -> None:
    """An undo passes over links, so an id that was linked since the import stays as it is."""
    for player, before in (target.private.outside_ids_before or {}).items():
        after, now = (target.private.outside_ids or {}).get(player, {}), draft.state.outside_ids.get(player, {})
        ids = {system: (before if now.get(system) == after.get(system) else now).get(system) for system in before | now}
        draft.outside_ids[player] = {system: known for system, known in ids.items() if known}


def _restore(draft: Draft, game_id: str, target: Record) -> None:
    records = draft.past.game_records(game_id)
    earlier = [record for record in records if record.seq < target.seq]
    before, now = replay(game_id, earlier), replay(game_id, records)
    if published_seed(game_id, records) and not (before and before.ended):
        advice = "It stays void." if now and now.phase == "void" else "Void it instead."
        raise Refusal("cannot_undo", f"The seed of game {game_id} is published, so it cannot reopen. {advice}")
    if before is None or now is None:
        draft.emit(GameWithdrawn(game=game_id))
        return
    # Were the count rewound, rolling again would give dice that everyone has seen.
    before.rolls, before.salts = now.rolls, now.salts
    if before != now:
        draft.emit(GameRestored(game=game_id, position=before))
        draft.secrets[game_id] = recall_secret(game_id, earlier)
