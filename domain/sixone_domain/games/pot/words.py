"""This is how a game for a pot reads, on the board and in the log."""

from sixone_domain.books.wording import Wording
from sixone_domain.games.board import Scene, Stake
from sixone_domain.games.interface import Words
from sixone_domain.games.pot.rules import main_pot
from sixone_events.game import Game
from sixone_events.money_events import PaidOut


class PotWords(Words):
    def scene(self, game: Game) -> Scene:
        return Scene(
            heading="The game is on",
            hint="Play it out at the table, and enter each bet or fold. The GM then names the winners.",
        )

    def stake(self, words: Wording, game: Game, player: str, stake: Stake) -> str | None:
        put_in = f"put in {words.coin(stake.put_in)}"
        if not stake.to_call:
            return put_in
        if words.state.coin(player):
            return f"{put_in}, {words.coin(stake.to_call)} to call"
        return f"all in for {words.coin(stake.put_in)}, so their main pot is {words.coin(main_pot(game, stake))}"

    def paid_out(self, words: Wording, event: PaidOut) -> str:
        winner, coin = words.name(event.target), words.coin(event.amount)
        return (
            f"{winner} wins the pot of {coin}"
            if event.reason == "pool"
            else f"{winner} wins {coin}, a share of the pot"
        )
