"""Case files and luck."""

from typing import Any, Literal

from aws_lambda_powertools.event_handler import Response
from pydantic import Field

from sixone_domain.games.luck import Luck
from sixone_domain.reports.case_file import CaseFile, case_file
from sixone_domain.reports.games import void_games
from sixone_domain.reports.luck import LuckReport, luck_report
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Read
from sixone_functions.api.route import JSON
from sixone_functions.api.routing import Routes
from sixone_functions.api.zones import Zoned
from sixone_functions.formats.case_file import case_file_markdown
from sixone_functions.service.totals import ROLLS

MARKDOWN = "text/markdown"

routes = Routes()


class CaseFileQuery(Zoned):
    format: Literal["json", "markdown"] = "json"
    view: Literal["public", "private"] = Field(
        default="public", description="`private` adds the seals that only this key may see: a GM's all, a player's own."
    )


class PlayerLuck(LuckReport, Read):
    """The first two games also have fields of their own."""

    leviathan: Luck
    sw5e: Luck


@routes.read("/disputes/{dispute}", media=(JSON, MARKDOWN))
def get_case_file(call: Call, query: CaseFileQuery) -> CaseFile | Response[str]:
    """Get a dispute's case file: the rolls and checks, the money, the ruling, and the hashes that prove them."""
    sees_seals_of = call.caller.sees_seals_of if query.view == "private" else lambda player: False
    # The public file is for showing around, so even a GM's comes from the public books.
    state = call.state if query.view == "private" else call.state.public or call.state
    case = case_file(state, call.ledger.history(state), call.path["dispute"], sees_seals_of)
    if query.format == "json":
        return case
    return Response(200, f"{MARKDOWN}; charset=utf-8", case_file_markdown(case, query.zone))


@routes.read("/players/{player}/luck")
def get_luck(call: Call) -> PlayerLuck:
    """Compare a player's latest public rolls with fair dice."""
    player, history = call.state.player(call.path["player"]), call.history
    report = luck_report(player, history.total(ROLLS), void_games(history), history.indexes())
    own_fields: dict[str, Any] = {game.kind: game.luck for game in report.games if game.kind in PlayerLuck.model_fields}
    return PlayerLuck(seq=call.state.seq, **dict(report) | own_fields)
