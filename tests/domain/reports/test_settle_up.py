from random import Random

import pytest

from sixone_domain.reports.settle_up import plan
from sixone_events.commands import Settle
from sixone_events.values import MAX_AMOUNT
from tests.domain.table import Table


def lines(table):
    return [(payment.payer, payment.payee, payment.amount, payment.chains) for payment in plan(table.state)]


def test_a_chain_of_debts_is_one_payment(table):
    table.lend("ana", "bo", 30), table.lend("bo", "cy", 30), table.pay("cy", "world", 101)
    (payment,) = plan(table.state)
    assert (payment.text, payment.affordable) == ("Cy pays Ana 30 cr, which also clears debts through Bo", False)


def test_a_circle_cancels_without_coin(table):
    table.lend("ana", "bo", 5), table.lend("bo", "cy", 5), table.lend("cy", "ana", 5)
    (payment,) = plan(table.state)
    events = table.send(Settle(chains=payment.chains))
    assert (payment.payer, table.debts(), sum(event.amount for event in events)) == (payment.payee, {}, 0)


def test_a_debtor_pays_one_creditor_where_one_will_do(table):
    table.lend("cy", "ana", 5), table.lend("di", "ana", 5), table.lend("cy", "di", 5), table.lend("di", "bo", 10)
    assert [line[:3] for line in lines(table)] == [("ana", "cy", 10), ("bo", "di", 10)]


def test_a_debt_beyond_the_largest_amount_can_still_be_settled():
    table = Table(ana=MAX_AMOUNT, bo=0)
    table.lend("ana", "bo", MAX_AMOUNT), table.pay("world", "ana", 1), table.lend("ana", "bo", 1)
    table.send(Settle(chains=plan(table.state)[0].chains))
    assert table.debts() == {}


@pytest.mark.parametrize("seed", range(30))
def test_paying_any_line_leaves_the_others_as_they_were_until_nothing_is_owed(seed):
    rng = Random(seed)
    players = [f"p{number}" for number in range(rng.randint(3, 8))]
    table = Table(**dict.fromkeys(players, 1000))
    for _ in range(rng.randint(3, 25)):
        table.lend(*rng.sample(players, 2), rng.randint(1, 9))
    left = lines(table)
    while left:
        table.send(Settle(chains=left.pop(rng.randrange(len(left)))[-1]))
        assert lines(table) == left
    assert (table.debts(), set(table.purses().values())) == ({}, {1000})
