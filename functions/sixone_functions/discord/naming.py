"""An option names a character, an account, a game or the like. A member's own character can go without saying."""

from sixone_domain.books.ids import matches, name_key
from sixone_domain.core.limits import MAX_FUNDS
from sixone_domain.core.refusal import Refusal
from sixone_events.economy_commands import GROUP, THE_PARTY
from sixone_events.values import WORLD, is_alias
from sixone_functions.api.routes import funds as fund_routes
from sixone_functions.discord.questions import Question
from sixone_functions.discord.visit import Visit

A_GROUP = " (group)"


def characters(visit: Visit) -> list[str]:
    return list(visit.state.players)


def funds(visit: Visit) -> list[str]:
    """The API lists only those that this member may know of."""
    return [fund.id for fund in visit.send(fund_routes.list_funds, {"limit": MAX_FUNDS}).funds]


def holders(visit: Visit) -> list[str]:
    return [*characters(visit), *funds(visit)]


def accounts(visit: Visit) -> list[str]:
    return [*holders(visit), WORLD, *_unknown(visit)]


def _unknown(visit: Visit) -> list[str]:
    """A debt with a hidden fund goes by an alias."""
    own = [debt[:2] for debt in visit.state.all_debts() if any(side in visit.caller.players for side in debt[:2])]
    return sorted({side for pair in own for side in pair if is_alias(side) and side not in visit.state.players})


def payees(visit: Visit) -> list[str]:
    return [*accounts(visit), THE_PARTY]


def groups(visit: Visit) -> dict[str, str]:
    return {group.id: group.name for group in visit.state.groups.values()}


def payers(visit: Visit) -> list[str]:
    return [account for account in accounts(visit) if visit.caller.spends_from(visit.state, account)]


def whose(visit: Visit, option: str, question: str) -> str:
    if option in visit.given:
        return visit.one_of(visit.given[option], accounts(visit))
    if not (own := visit.own_characters()):
        raise Refusal("not_found", f"{question} You have no character, so name one with the option {option!r}.")
    if len(own) > 1:
        raise Question(visit, [question], option, visit.choices(own))
    return own[0]


def side(visit: Visit, text: str) -> list[str]:
    """Return the accounts on one side of a payment. A name is taken whole before it is taken as a list."""
    if "," not in text or matches(text, visit.names(holders(visit)) | groups(visit)):
        return [_party_or_account(visit, text)]
    return [_party_or_account(visit, part) for part in listed(text)]


def listed(text: str) -> list[str]:
    return [part.strip() for part in text.split(",") if part.strip()]


def _party_or_account(visit: Visit, text: str) -> str:
    """The party is not taken for a fund whose name only starts so, such as the Party Chest."""
    is_a_name = matches(text, visit.names(holders(visit)), or_start=False)
    if text == THE_PARTY or (name_key(text) in ("party", THE_PARTY) and not is_a_name):
        return THE_PARTY
    if text == "party":
        raise Refusal("ambiguous_name", "'party' could mean the whole party, or one account. Choose from the list.")
    group = matches(text.removeprefix(GROUP).removesuffix(A_GROUP), groups(visit), or_start=False)
    if len(group) == 1 and (text.startswith(GROUP) or not is_a_name):
        return GROUP + group[0]
    if group and text not in holders(visit):
        raise Refusal("ambiguous_name", f"{text!r} could mean a group, or one account. Choose from the list.")
    return visit.one_of(text, accounts(visit))
