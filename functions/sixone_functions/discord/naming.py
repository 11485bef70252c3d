"""An option names a character or an account. A member's own can go without saying."""

from sixone_domain.core.refusal import Refusal
from sixone_events.economy_commands import THE_PARTY
from sixone_events.values import WORLD
from sixone_functions.discord import replies
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit


def characters(visit: Visit) -> list[str]:
    return list(visit.state.players)


def holders(visit: Visit) -> list[str]:
    return [*visit.state.players, *visit.state.funds]


def accounts(visit: Visit) -> list[str]:
    return [*holders(visit), WORLD]


def payees(visit: Visit) -> list[str]:
    return [*accounts(visit), THE_PARTY]


def payers(visit: Visit) -> list[str]:
    return [account for account in accounts(visit) if visit.caller.spends_from(visit.state, account)]


def whose(visit: Visit, option: str) -> str | None:
    if option in visit.given:
        return visit.one_of(visit.given[option], accounts(visit))
    own = visit.own_characters()
    return own[0] if len(own) == 1 else None


def ask_whose(visit: Visit, option: str, question: str) -> Reply:
    """The form carries the other options along, so that its answer is the whole command again."""
    if not (own := visit.own_characters()):
        raise Refusal("not_found", f"{question} You have no character, so name one with the option {option!r}.")
    kept = [replies.text_field(name, name.capitalize(), value) for name, value in visit.given.items()]
    return replies.form(
        visit.interaction.target, question, [replies.choice_field(option, question, visit.names(own)), *kept]
    )
