import pytest

from sixone_domain.books.money import split


@pytest.mark.parametrize(("game", "shares"), [(1, [4, 4, 3]), (2, [3, 4, 4]), (3, [4, 3, 4]), (4, [4, 4, 3])])
def test_spare_coins_start_one_seat_further_on_in_each_game(game, shares):
    assert split(11, 3, game) == shares


def test_a_split_loses_no_coin():
    assert all(sum(split(amount, n, 5)) == amount for amount in range(30) for n in range(1, 9))


def test_only_the_world_may_go_below_zero(table):
    table.pay("world", "ana", 50), table.pay("ana", "bo", 150), table.pay("bo", "world", 1)
    assert (table.purses()["ana"], table.purses()["bo"], table.state.coin("world")) == (0, 249, -449)
    with table.refuses("insufficient_funds"):
        table.pay("ana", "bo", 1)
    with table.refuses("not_found"):
        table.pay("ana", "nobody", 1)


def test_under_the_first_rules_the_world_neither_lends_nor_borrows(table, monkeypatch):
    monkeypatch.setattr("tests.domain.table.rules_version", lambda: 1)
    for parties in ("world", "ana"), ("ana", "world"):
        with table.refuses("not_found"):
            table.lend(*parties, 1)


def test_debts_in_opposite_directions_cancel(table):
    table.lend("ana", "bo", 30), table.lend("bo", "ana", 10)
    assert table.debts() == {("bo", "ana"): 20}
    table.lend("bo", "ana", 25)
    assert table.debts() == {("ana", "bo"): 5}
    assert set(table.state.net_worths().values()) == {100}


class TestADebt:
    @pytest.fixture(autouse=True)
    def bo_owes_ana_30(self, table):
        table.lend("ana", "bo", 30)

    def test_is_never_collected_unasked(self, table):
        table.pay("bo", "ana", 30), table.pay("world", "bo", 500)
        assert table.debts() == {("bo", "ana"): 30}

    def test_is_repaid_in_coin(self, table):
        table.do("repay", debtor="bo", creditor="ana", amount=10)
        assert (table.debts(), table.purses()["ana"]) == ({("bo", "ana"): 20}, 80)
        table.pay("bo", "world", 119)
        with table.refuses("insufficient_funds"):
            table.do("repay", debtor="bo", creditor="ana", amount=2)

    @pytest.mark.parametrize(
        ("action", "more"), [("repay", {}), ("forgive", {}), ("pass_debt", {"new_creditor": "cy"})]
    )
    def test_cannot_fall_below_nothing(self, table, action, more):
        with table.refuses("overpayment", "Bo owes Ana only 30 cr"):
            table.do(action, debtor="bo", creditor="ana", amount=31, **more)
        with table.refuses("overpayment", "Ana owes Bo nothing"):
            table.do(action, debtor="ana", creditor="bo", amount=1, **more)

    def test_is_forgiven_in_part_or_whole_without_coin(self, table):
        table.do("forgive", debtor="bo", creditor="ana", amount=5)
        assert table.debts() == {("bo", "ana"): 25}
        table.do("forgive", debtor="bo", creditor="ana")
        assert (table.debts(), table.purses()["bo"]) == ({}, 130)

    def test_passes_to_a_new_creditor_and_nets_with_theirs(self, table):
        table.lend("bo", "cy", 12)
        table.do("pass_debt", debtor="bo", creditor="ana", new_creditor="cy")
        assert table.debts() == {("bo", "cy"): 18}

    def test_passes_to_a_new_debtor_and_nets_with_theirs(self, table):
        table.lend("cy", "ana", 12)
        table.do("pass_debt", debtor="bo", creditor="ana", new_debtor="cy")
        assert table.debts() == {("cy", "ana"): 18}

    def test_is_settled_along_a_chain_with_one_payment(self, table):
        table.lend("bo", "cy", 20)
        with table.refuses("overpayment"):
            table.do("settle", chains=[{"players": ["cy", "bo", "ana"], "amount": 21}])
        table.do("settle", chains=[{"players": ["cy", "bo", "ana"], "amount": 20}])
        assert (table.debts(), table.purses()) == ({("bo", "ana"): 10}, {"ana": 90, "bo": 110, "cy": 100, "di": 100})

    def test_is_not_settled_from_an_empty_purse(self, table):
        table.pay("bo", "world", 130)
        with table.refuses("insufficient_funds"):
            table.do("settle", chains=[{"players": ["bo", "ana"], "amount": 30}])


def test_only_a_waiting_pool_can_be_given_to_a_church(table):
    with table.refuses("insufficient_funds", "No pool"):
        table.do("give_pool")
    table.leviathan("ana", "bo"), table.fail("ana", "bo")
    with table.refuses("table_busy"):
        table.do("give_pool")
    table.deal_again()
    table.do("give_pool", church="Chapel")
    assert (table.pools(), table.state.coin("church:Chapel")) == ({}, 20)
