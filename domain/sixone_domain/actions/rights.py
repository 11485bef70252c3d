"""Rights say who may send a command. They are checked against the very books that decide it."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Generic, NamedTuple, TypeVar

from sixone_domain.actions.caller import Access, Caller
from sixone_domain.core.limits import MAX_OFFERS_BY_PLAYERS, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.waiting.offers import find_offer
from sixone_domain.waiting.schedules import interest_on
from sixone_events.commands import AddPlayer, BuyIn, Command, Lend, LinkPlayer, OpenGame
from sixone_events.values import WORLD, Grant
from sixone_events.waiting_commands import AddOffer, TakeOffer, Trade

_OF_PLAY = {"sacrifice", "first_out", "loaded_chance"}  # The other house rules say who is trusted with dice and seals.

C = TypeVar("C", bound=Command)
C_contra = TypeVar("C_contra", bound=Command, contravariant=True)


class Asking(NamedTuple):
    """This is who sends a command, to which books, and to which game, account or entry in them."""

    caller: Caller
    state: Campaign
    subject: str


@dataclass(frozen=True)
class Rights(Generic[C_contra]):
    access: Access
    check: Callable[[Asking, C_contra], None]  # It has no default, so no action is open to every player by mistake.
    grant: Grant | None = None  # It opens a GM's action to a bot that holds it.

    def require(self, asking: Asking, command: C_contra) -> None:
        asking.caller.require_access(self.access, self.grant)
        self.check(asking, command)


def _nothing_more(asking: Asking, command: Command) -> None:
    pass


ADMIN_ONLY: Rights[Command] = Rights("admin", _nothing_more)
GM_ONLY: Rights[Command] = Rights("gm", _nothing_more)
RUNS_TABLES: Rights[Command] = Rights("gm", _nothing_more, "tables")


def acts_for(player_in: Callable[[C], str]) -> Rights[C]:
    return Rights("actors", lambda asking, command: asking.caller.require_acting_for(player_in(command)))


def spends_from(account_in: Callable[[C], str]) -> Rights[C]:
    """The caller must speak for the account that stands to lose."""
    return Rights(
        "actors", lambda asking, command: asking.caller.require_spending_from(asking.state, account_in(command))
    )


def pays_from(payers_in: Callable[[Campaign, C], Iterable[str]]) -> Rights[C]:
    """A reward is a plain payment, so only here does that grant let a bot speak for the world."""

    def check(asking: Asking, command: C) -> None:
        for payer in payers_in(asking.state, command):
            if payer != WORLD or not asking.caller.holds("rewards"):
                asking.caller.require_spending_from(asking.state, payer)

    return Rights("actors", check)


def _check_seating(asking: Asking, buy_in: BuyIn) -> None:
    asking.caller.require_spending_from(asking.state, buy_in.player)
    if buy_in.lender:
        asking.caller.require_gm("name a lender")


def _check_opening(asking: Asking, opening: OpenGame) -> None:
    """Opening a game gives no power over purses, dice or seals that the caller lacks."""
    for seat in opening.players or []:
        _check_seating(asking, BuyIn(player=seat) if isinstance(seat, str) else seat)
    if opening.house_rules and (rules := opening.house_rules.model_dump(exclude=_OF_PLAY, exclude_none=True)):
        asking.caller.require_gm(f"set {' or '.join(rules)} for a game")


def _check_enrolling(asking: Asking, character: AddPlayer) -> None:
    if character.purse:
        asking.caller.require_grant("rewards", "give a character an opening purse")


def _check_linking(asking: Asking, link: LinkPlayer) -> None:
    asking.caller.require_acting_for(asking.subject)


def _check_revoking(asking: Asking, command: Command) -> None:
    """A device that signs out ends its own key. A key that was handed out may be on other devices too."""
    own = asking.state.keys.get(asking.caller.key)
    if not (own and own.invitation and own.id == asking.subject):
        asking.caller.require_gm("revoke that key")


def _check_redeeming(asking: Asking, command: Command) -> None:
    if asking.caller.key != asking.subject:
        raise Refusal("forbidden", "Only an invitation's own code can redeem it.")


def _check_lending(asking: Asking, loan: Lend) -> None:
    """Interest makes the borrower owe more than they got, so it needs their consent too."""
    asking.caller.require_spending_from(asking.state, loan.lender)
    bears_interest = loan.percent or interest_on(asking.state, loan.borrower, loan.lender)  # It joins the same debt.
    if bears_interest and not asking.caller.spends_from(asking.state, loan.borrower):
        raise Refusal("forbidden", "A loan at interest needs the borrower's yes. Ask for it, and they can accept.")


def _check_offering(asking: Asking, offer: AddOffer) -> None:
    asking.caller.require_spending_from(asking.state, offer.account)
    if not asking.caller.is_gm:
        own = sum(each.account == offer.account for each in asking.state.offers.values())
        require_within(own + 1, MAX_OFFERS_BY_PLAYERS, "offers from one account", "Close one, or ask the GM.")


def _check_keeping_shop(asking: Asking, command: Command) -> None:
    asking.caller.require_spending_from(asking.state, find_offer(asking.state, asking.subject).account)


def _check_taking(asking: Asking, taking: TakeOffer | Trade) -> None:
    asking.caller.require_spending_from(asking.state, taking.player)
    if isinstance(taking, Trade) or taking.approved:
        _check_keeping_shop(asking, taking)


def approved_if_allowed(asking: Asking, taking: TakeOffer) -> TakeOffer:
    """Whoever could approve it has nobody to ask."""
    offer = asking.state.offers.get(asking.subject)
    if taking.approved is None and offer and asking.caller.spends_from(asking.state, offer.account):
        return taking.model_copy(update={"approved": True})
    return taking


REVOKES: Rights[Command] = Rights("readers", _check_revoking)
REDEEMS: Rights[Command] = Rights("readers", _check_redeeming)
LENDS = Rights("actors", _check_lending)
OFFERS = Rights("actors", _check_offering)
KEEPS_THE_SHOP = Rights("actors", _check_keeping_shop)
TAKES_AN_OFFER = Rights("actors", _check_taking)
TAKES_A_SEAT = Rights("actors", _check_seating)
OPENS_GAMES = Rights("gm", _check_opening, "tables")
ENROLS = Rights("gm", _check_enrolling, "enrol")
LINKS = Rights("gm", _check_linking, "enrol")
