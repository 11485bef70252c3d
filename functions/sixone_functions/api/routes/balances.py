"""Balances, debts, pools, rollovers, donations and the plan to settle up."""

from sixone_domain.reports import balances, games, settle_up
from sixone_events.game_events import RolledOver
from sixone_events.money_events import Donated
from sixone_functions.api.call import Call
from sixone_functions.api.paging import Listed, Page, PastPage, page_of, pinned
from sixone_functions.api.routing import Routes

routes = Routes()


class Balances(Listed):
    balances: list[balances.Balance]


class Debts(Listed):
    debts: list[balances.Debt]


class Pools(Listed):
    pools: list[balances.Pool]


class Rollovers(Listed):
    rollovers: list[games.Rollover]


class Donations(Listed):
    total: int
    display: str
    churches: list[games.Church]
    donations: list[games.Donation]


class Plan(Listed):
    payments: list[settle_up.Payment]


@routes.read("/balances")
def list_balances(call: Call, query: PastPage) -> Balances:
    """List each player's purse, what they owe and what they are owed."""
    state = pinned(call, query)
    players, next_ = page_of(filter(state.shows, state.players), state, query)
    return Balances(seq=state.seq, next=next_, balances=balances.balances(state, players))


@routes.read("/debts")
def list_debts(call: Call, query: PastPage) -> Debts:
    """List the debts, each with its origin."""
    state = pinned(call, query)
    debts, next_ = page_of(state.all_debts(), state, query)
    return Debts(seq=state.seq, next=next_, debts=balances.debts(state, call.ledger.history(state), debts))


@routes.read("/pools")
def list_pools(call: Call, query: PastPage) -> Pools:
    """List the pools that hold coin."""
    state = pinned(call, query)
    pools, next_ = page_of(balances.pools(state), state, query)
    return Pools(seq=state.seq, next=next_, pools=pools)


@routes.read("/rollovers")
def list_rollovers(call: Call, query: PastPage) -> Rollovers:
    """List every rollover, oldest first."""
    state = pinned(call, query)
    page, next_ = page_of(games.outside_void_games(call.ledger.history(state), RolledOver), state, query)
    return Rollovers(seq=state.seq, next=next_, rollovers=games.rollovers(state, page))


@routes.read("/donations")
def list_donations(call: Call, query: PastPage) -> Donations:
    """List the donations, oldest first, with the total of each church."""
    state = pinned(call, query)
    page, next_ = page_of(games.outside_void_games(call.ledger.history(state), Donated), state, query)
    donations, churches = games.donations(state, page), games.churches(state)
    total = sum(church.total for church in churches)
    shown = state.coins.display(total)
    return Donations(seq=state.seq, next=next_, total=total, display=shown, churches=churches, donations=donations)


@routes.read("/settlements")
def plan_settlements(call: Call, query: Page) -> Plan:
    """Suggest few payments that clear every debt. Nothing is applied."""
    state = pinned(call, query)
    payments, next_ = page_of(settle_up.plan(state), state, query)
    return Plan(seq=state.seq, next=next_, payments=payments)
