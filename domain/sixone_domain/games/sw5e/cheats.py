"""The secret side of an SW5E roll: the first throw, a second one on the sly, and who sees it."""

from collections import Counter

from sixone_domain.books.wording import Wording
from sixone_domain.core.state import Campaign
from sixone_domain.fairness.dice import Dice, require_faces
from sixone_domain.games.board import Trick, TrickDice
from sixone_domain.games.cheating import Difference, Payout, PayoutsWithout, Resolution, accuser_among, on_record
from sixone_domain.games.interface import Cheats
from sixone_domain.games.sw5e.hands import SIDES, as_faces, hands, total_of
from sixone_domain.games.sw5e.reckoning import Due, dues
from sixone_events.game import Game
from sixone_events.seals import Attempt, Reroll, Verdict
from sixone_events.values import Faces, Pair

TRICKS = [
    Trick(
        method="reroll",
        label="Roll twice",
        about="Keep the higher result. Sleight of Hand must match everyone's passive Perception.",
        watched=False,
        dice=TrickDice(field="faces", label="second throw", physical=True),
    )
]


class Sw5eCheats(Cheats):
    def resolve(self, state: Campaign, game: Game, player: str, attempt: Attempt, dice: Dice) -> Resolution:
        entered, table = as_faces(attempt.dice) if attempt.dice else None, hands(game)
        cheat = attempt.cheat if isinstance(attempt.cheat, Reroll) else None
        hand = table.pop(player)
        sides = SIDES[hand.die]
        if entered:
            require_faces(entered.faces, sides, f"A roll of {hand.die}")
        if cheat and cheat.faces is not None:
            require_faces(cheat.faces, sides, f"A second roll of {hand.die}")

        natural = entered or _throw(dice, "die", sides)
        if cheat is None:
            return Resolution(natural)

        sleight = dice.draw("sleight", 20) + (hand.sleight_of_hand or 0) if cheat.sleight is None else cheat.sleight
        perception = {watcher: other.passive_perception or 0 for watcher, other in table.items()}
        accuser = accuser_among(perception, sleight)
        verdict = Verdict(
            natural=natural, sleight=sleight, worked=not accuser, accuser=accuser, **on_record(state, perception)
        )
        if accuser:
            return Resolution(accuser, verdict)
        second = Faces(faces=cheat.faces) if cheat.faces else _throw(dice, "reroll", sides)
        return Resolution(second if min(second.faces) > min(natural.faces) else natural, verdict)

    def payouts_without(self, words: Wording, game: Game, accused: str, natural: Pair | Faces) -> PayoutsWithout:
        caught = game.players("caught")
        totals = {seat.player: seat.total for seat in game.seats if seat.status == "in"}
        honest = totals | {accused: total_of(hands(game)[accused], natural)}
        honest = {player: honest[player] for player in hands(game) if player in honest}  # Spare coins go by seat.
        without = dues(honest, [player for player in caught if player != accused], game.buy_in, game.number)
        gains, gains_without = _gains(dues(totals, caught, game.buy_in, game.number)), _gains(without)
        name = words.name
        return PayoutsWithout(
            payouts=[
                Payout(
                    payer=payer,
                    payee=payee,
                    amount=amount,
                    text=f"{name(payer)} would have owed {name(payee)} {words.coin(amount)}",
                )
                for payer, payee, amount, *_ in without
            ],
            differences=[
                Difference(
                    player=player,
                    gain=gains[player],
                    gain_without=gains_without[player],
                    text=f"{name(player)}: {words.signed(gains[player])} as played, "
                    f"{words.signed(gains_without[player])} without the cheat",
                )
                for player in hands(game)
            ],
        )


def _throw(dice: Dice, purpose: str, sides: tuple[int, ...]) -> Faces:
    return Faces(faces=[dice.draw(f"{purpose}:{number}", most) for number, most in enumerate(sides, 1)])


def _gains(owed: list[Due]) -> Counter[str]:
    gains: Counter[str] = Counter()
    for due in owed:
        gains.update({due.payer: -due.amount, due.payee: due.amount})
    return gains
