import pytest

EVEN = {"ana": 100, "bo": 100, "cy": 100, "di": 100}


def cy_wins(table):
    table.leviathan("cy", "di")
    table.survive("cy"), table.fail("di")


def test_an_unfinished_game_returns_every_stake_and_frees_its_table(table):
    table.leviathan("ana", "bo", "cy")
    table.play("leave", player="cy"), table.caught("ana", by="bo"), table.fail("bo"), table.void()
    assert (table.purses(), table.pools(), table.game().phase) == (EVEN, {}, "void")
    with table.refuses("wrong_phase"):
        table.void()
    assert table.open("leviathan")[0].game == "g2"


def test_the_church_returns_its_gift_and_the_game_has_no_winner(table):
    table.leviathan("ana", "bo", "cy")
    table.survive("ana"), table.caught("bo", by="ana"), table.caught("cy", by="ana")
    assert table.donated() == 10
    table.void()
    assert (table.purses(), table.donated(), table.game().winner) == (EVEN, 0, None)


def test_loans_and_fines_stand(table):
    table.open("leviathan", "ana", buy_in=100), table.pay("bo", "world", 40)
    table.play("buy_in", player="bo", lender="cy")
    table.do("accuse", game="g1", accuser="di", accused="bo")
    table.do("rule", "d1", outcome="dismissed", fine={"amount": 7}), table.void()
    assert (table.purses(), table.debts()) == ({"ana": 100, "bo": 107, "cy": 60, "di": 93}, {("bo", "cy"): 40})


def test_winnings_that_were_spent_become_a_debt(table):
    table.leviathan("ana", "bo", house_rules={"sacrifice": False})
    table.survive("ana"), table.fail("bo"), table.pay("ana", "world", 107), table.void()
    assert (table.purses()["ana"], table.purses()["bo"], table.debts()) == (0, 93, {("ana", "bo"): 7})


def test_what_was_undone_is_not_refunded_again(table):
    table.open("leviathan", "ana"), table.play("buy_in", player="bo"), table.undo(), table.void()
    assert (table.purses(), table.debts()) == (EVEN, {})


class TestAnSw5eDebt:
    @pytest.fixture(autouse=True)
    def bo_pays_100_and_owes_200(self, table):
        table.sw5e("ana", "bo", buy_in=100)
        table.roll("ana", 4, 4), table.roll("bo", 1, 1)

    def test_goes_with_its_game(self, table):
        table.void()
        assert (table.purses(), table.debts()) == (EVEN, {})

    def test_that_was_repaid_since_is_owed_back(self, table):
        table.pay("world", "bo", 200), table.do("repay", debtor="bo", creditor="ana", amount=200), table.void()
        assert table.debts() == {("ana", "bo"): 200}
        assert table.state.net_worths() == EVEN | {"bo": 300}

    def test_that_was_forgiven_since_still_counts_as_a_gift(self, table):
        table.do("forgive", debtor="bo", creditor="ana"), table.void()
        assert table.debts() == {("ana", "bo"): 200}


class TestAnAbandonedPool:
    @pytest.fixture(autouse=True)
    def twenty_waits(self, table):
        table.abandon("ana", "bo")

    def test_goes_back_to_those_who_paid(self, table):
        table.open("leviathan", table="snug"), table.open("sw5e"), table.void("g1")
        assert (table.purses(), table.pools()) == (EVEN, {})

    def test_returns_to_the_table_when_the_game_that_won_it_is_voided(self, table):
        cy_wins(table)
        with table.refuses("cannot_void", "carried into game g2"):
            table.void("g1")
        table.void("g2")
        assert (table.pools(), table.purses()["cy"]) == ({"main": 20}, 100)
        table.void("g1")
        assert table.purses() == EVEN

    def test_cannot_be_owed(self, table):
        cy_wins(table), table.pay("cy", "world", 105)
        with table.refuses("cannot_void", "5 cr more"):
            table.void("g2")

    def test_is_not_taken_out_of_a_game_in_play(self, table):
        table.open("leviathan", "cy")
        with table.refuses("cannot_void", "g2"):
            table.void("g1")

    def test_outlasts_another_abandoned_game(self, table):
        table.abandon("cy", "di"), table.void("g1")
        assert (table.purses()["ana"], table.pools()) == (100, {"main": 20})

    def test_that_a_church_was_given_stays_there(self, table):
        table.do("give_pool")
        with table.refuses("cannot_void", "church"):
            table.void("g1")

    def test_is_not_held_by_games_or_gifts_that_came_while_it_was_away(self, table):
        cy_wins(table), cy_wins(table), table.abandon("cy", "di"), table.do("give_pool")
        table.void("g2"), table.void("g1")
        assert (table.purses()["ana"], table.pools()) == (100, {})

    def test_that_returns_during_a_game_joins_that_games_pool(self, table):
        cy_wins(table), table.leviathan("ana", "bo"), table.void("g2")
        table.survive("ana"), table.fail("bo")
        assert table.purses()["ana"] == 110
        with table.refuses("cannot_void", "g3"):
            table.void("g1")
