"""A pot stands for any game that the table plays by itself. The ledger holds the stakes, and the GM names who won."""

from sixone_domain.games.board import GameInfo
from sixone_domain.games.interface import Rulebook
from sixone_domain.games.pot.rules import PotRules
from sixone_domain.games.pot.words import PotWords

RULEBOOK = Rulebook(
    GameInfo(
        kind="pot",
        title="Pot",
        about="Poker, sabacc, arm wrestling or a wager. Play it at the table, and the GM names the winners.",
        has_pool=True,
        pool_name="pot",
        options=["name"],
        seat_options=["lender"],
    ),
    PotRules(),
    PotWords(),
)
