"""The running totals that only reports read. A command never imports them."""

from typing import Any

from sixone_domain.reports.flows import Flows
from sixone_domain.reports.leaderboard import Winnings
from sixone_domain.reports.luck import Rolls
from sixone_domain.reports.net_worth import WorthHistory
from sixone_domain.reports.sealed_games import Seals
from sixone_functions.service.views import ANNALS, CATALOGUE, Total

WINNINGS = Total("winnings", Winnings)
WORTHS = Total("worths", WorthHistory)
FLOWS = Total("flows", Flows)
SEALS = Total("seals", Seals)
ROLLS = Total("rolls", Rolls)
TOTALS: tuple[Total[Any], ...] = CATALOGUE, ANNALS, WINNINGS, WORTHS, FLOWS, SEALS, ROLLS
