"""Accusations, unsealings and rulings."""

from sixone_domain.books.characters import change_player
from sixone_domain.books.money import require_coin
from sixone_domain.books.void import void
from sixone_domain.books.wording import Wording
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import MAX_DISPUTES_PER_GAME, require_within
from sixone_domain.core.past import published_seed, recall_secret, standing, unsealed_rolls
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.fairness.sealer import seed_of
from sixone_domain.games.play import open_dispute, wrong_phase
from sixone_domain.reports.disputes import Dispute, disputes_in, find_dispute
from sixone_events import campaign_events as events
from sixone_events.commands import Accuse, ChangePlayer, Fine, Rule, Unseal, Void
from sixone_events.game import Game
from sixone_events.game_events import GameEnded, GameVoided, SealedEvent
from sixone_events.money_events import Fined
from sixone_events.values import WORLD


def accuse(draft: Draft, command: Accuse) -> None:
    game = draft.game(command.game)
    accuser, accused = draft.state.player(command.accuser), draft.state.player(command.accused)
    records, name = standing(draft.past.game_records(game.id)), Wording(draft.state).name(accused.id)
    rolls = [roll.number for record in records for roll, _ in record.sealed() if roll.player == accused.id]
    if command.roll and command.roll not in rolls:
        raise Refusal("not_found", f"{name} has no roll {command.roll} in game {game.id}, or it was undone.")
    if game.phase == "void":
        raise wrong_phase(game, "there is nothing to dispute")
    if game.seat(accused.id) is None:
        raise Refusal("not_in_game", f"{name} did not play in game {game.id}.")
    earlier, charge = disputes_in(records), (accuser.id, accused.id, command.roll)
    for dispute in earlier:
        if dispute.status == "open" and (dispute.accuser, dispute.accused, dispute.roll) == charge:
            raise Refusal("already_exists", f"That accusation is already open, as dispute {dispute.id}.")
    require_within(len(earlier) + 1, MAX_DISPUTES_PER_GAME, "disputes over one game", "Closed ones count too.")
    open_dispute(draft, command, "accusation")


def unseal(draft: Draft, game: Game, command: Unseal) -> None:
    if roll := require_sealed(draft, game, command):
        draft.emit(roll)
        return
    seed = recall_secret(game.id, draft.past.game_records(game.id)).seed
    if seed is None:
        raise Refusal("wrong_phase", f"The seed of game {game.id} is lost, so it cannot be unsealed.")
    draft.emit(events.GameUnsealed(game=game.id, seed=seed))


def require_sealed(draft: Draft, game: Game, command: Unseal) -> events.RollUnsealed | None:
    """Check what anyone can, without the seed. If one roll is wanted, return the event that would unseal it."""
    records = draft.past.game_records(game.id)
    if command.roll is None:
        if not game.ended:
            raise wrong_phase(game, "its seed must stay secret. One roll can be unsealed at any time")
        if published_seed(game.id, records):
            raise Refusal("wrong_phase", f"Game {game.id} is already unsealed.")
        return None
    if command.roll in unsealed_rolls(game.id, records):
        raise Refusal("wrong_phase", f"Roll {command.roll} of game {game.id} is already unsealed.")
    for record in records:
        for index, (roll, _) in enumerate(record.sealed()):
            if roll.number == command.roll:
                return events.RollUnsealed(game=game.id, roll=roll.number, seq=record.seq, index=index)
    raise Refusal("not_found", f"Game {game.id} has no roll {command.roll}.")


def unseal_ended_games(draft: Draft, before: Campaign) -> None:
    """Under `unseal_at_end`, the entry that ends a game publishes its seed. One without rolls has nothing to show."""
    for game_id, game in before.games.items():
        if game.house_rules.unseal_at_end and game_id not in draft.state.games:
            ended = any(isinstance(event, GameEnded | GameVoided) and event.game == game_id for event in draft.events)
            rolled = game.rolls or any(
                isinstance(event, SealedEvent) and event.game == game_id for event in draft.events
            )
            if ended and rolled and (seed := seed_of(before, game)):
                draft.emit(events.GameUnsealed(game=game_id, seed=seed))


def rule(draft: Draft, dispute_id: str, command: Rule) -> None:
    dispute = find_dispute(draft.past, dispute_id)
    winner = command.winner or (dispute.accuser if command.outcome == "upheld" else dispute.accused)
    if winner not in (dispute.accuser, dispute.accused):
        raise Refusal("malformed", f"winner: the duel is between {dispute.accuser!r} and {dispute.accused!r}.")
    loser = dispute.accused if winner == dispute.accuser else dispute.accuser
    parties = command.fine and _parties_to(draft.state, command.fine, loser, winner)
    if dispute.status != "open":
        raise Refusal("wrong_phase", f"Dispute {dispute.id} is closed.")
    draft.emit(
        events.DisputeClosed(
            dispute=dispute.id,
            game=dispute.game,
            outcome=command.outcome,
            winner=command.winner,
            loser_died=command.loser_died,
            note=command.note or "",
        )
    )
    if command.void:
        void(draft, draft.game(dispute.game), Void(reason=f"By the ruling on dispute {dispute.id}"))
    if command.fine and parties:
        _fine(draft, dispute, command.fine, *parties)
    if command.loser_died:
        change_player(draft, loser, ChangePlayer(status="dead"))


def _parties_to(state: Campaign, fine: Fine, loser: str, winner: str) -> tuple[str, str]:
    payer = state.player(fine.payer or loser).id
    payee = fine.payee or (loser if payer == winner else winner)
    state.require_accounts(payee)
    if payer == payee:
        raise Refusal("malformed", "fine: payer and payee must differ.")
    return payer, payee


def _fine(draft: Draft, dispute: Dispute, fine: Fine, payer: str, payee: str) -> None:
    if draft.version < 2 and payee == WORLD:
        require_coin(draft.state, payer, fine.amount, " A fine to the world cannot be owed.")
    paid = min(fine.amount, draft.state.coin(payer))
    owed = fine.amount - paid
    draft.emit(Fined(source=payer, target=payee, amount=paid, debt=owed, game=dispute.game, dispute=dispute.id))
