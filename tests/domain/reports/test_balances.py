from sixone_domain.core.state import Campaign
from sixone_domain.reports import balances
from sixone_domain.reports.index import cancelled_in, index_of
from sixone_domain.reports.money_lines import money_lines
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.statement import statement


def origins(table):
    (debt,) = balances.debts(table.state, table.log, list(table.state.all_debts()))
    return [origin.change for origin in debt.origin]


def test_a_balance_shows_its_sum(table):
    table.lend("ana", "bo", 30), table.lend("bo", "cy", 5)
    bo, di = balances.balances(table.state, ["bo", "di"])
    assert (bo.purse, bo.owes, bo.owed, bo.net_worth) == (125, 30, 5, 100)
    assert (bo.text, di.text) == (
        "Bo holds 125 cr + 5 cr owed to them - 30 cr that they owe = 100 cr",
        "Di holds 100 cr",
    )


def test_a_pool_is_at_stake_or_waiting(table):
    table.abandon("ana", "bo"), table.open("leviathan", "cy", table="x;  y:z")
    assert [(pool.table, pool.amount, pool.game) for pool in balances.pools(table.state)] == [
        ("main", 20, None),
        ("x;  y:z", 10, "g2"),
    ]


def test_a_debts_origin_goes_back_to_when_nothing_was_owed_and_skips_what_was_undone(table):
    table.lend("ana", "bo", 9), table.do("repay", debtor="bo", creditor="ana", amount=9)
    table.lend("bo", "ana", 5), table.lend("ana", "bo", 1), table.undo(), table.lend("ana", "bo", 30)
    assert origins(table) == [-5, 30]


def test_a_debts_origin_is_its_latest_ten_changes(table):
    for amount in range(1, 13):
        table.lend("ana", "bo", amount)
    assert origins(table) == list(range(3, 13))


def test_a_statement_runs_to_the_balance_without_undone_lines_and_with_refunds(table):
    table.lend("bo", "ana", 30), table.pay("ana", "cy", 1), table.undo()
    table.open("leviathan", "ana"), table.open("sw5e", "ana"), table.void("g1")
    records = table.log.records
    lines = statement(
        Narrator(table.state),
        "ana",
        Campaign("test"),
        [line for record in records for line in money_lines(record)],
        cancelled_in([index_of(records)]),
        {"g1"},
    )
    assert [(line.type, line.change, line.purse, line.net_worth) for line in lines] == [
        ("opening_purse", 100, 100, 100),
        ("loan", 30, 130, 100),
        ("buy_in", -10, 120, 90),
        ("refund", 10, 130, 100),
    ]
