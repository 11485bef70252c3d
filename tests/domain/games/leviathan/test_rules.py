from itertools import product

import pytest

from sixone_domain.games.tables import at_stake
from tests.domain.table import Table, types


@pytest.mark.parametrize(
    ("round", "lowest", "highest", "survivors"),
    [(1, 7, 7, 31), (2, 6, 8, 21), (3, 5, 9, 13), (4, 4, 10, 7), (5, 3, 11, 3), (6, 2, 12, 1), (8, 2, 12, 1)],
)
def test_all_36_rolls_in_each_round(table, round, lowest, highest, survivors):
    table.leviathan("ana", "bo")
    for _ in range(round - 1):
        table.survive("ana", "bo")
    assert table.game().round == round
    survived = set()
    for faces in product(range(1, 7), repeat=2):
        if "knocked_out" not in types(table.roll("ana", *faces)):
            survived.add(faces)
        table.undo()
    assert len(survived) == survivors
    assert {faces for faces in survived if lowest <= sum(faces) <= highest} == {(6, 1)}


class TestBuyingIn:
    def test_the_stake_goes_into_the_tables_pool(self, table):
        table.open("leviathan", "ana", "bo", table="snug")
        assert table.pools() == {"snug": 20}
        assert table.purses() == {"ana": 90, "bo": 90, "cy": 100, "di": 100}

    def test_a_lender_lends_exactly_the_shortfall(self):
        table = Table(ana=3, bo=100)
        table.open("leviathan")
        with table.refuses("insufficient_funds", "Ana has 3 cr and needs 10 cr"):
            table.play("buy_in", player="ana")
        assert types(table.play("buy_in", player="ana", lender="bo")) == ["loan", "buy_in"]
        assert (table.purses(), table.debts()) == ({"ana": 0, "bo": 93}, {("ana", "bo"): 7})

    def test_a_lender_who_is_not_needed_lends_nothing(self, table):
        table.open("leviathan", {"player": "ana", "lender": "bo"})
        assert table.debts() == {}

    def test_a_lender_must_have_the_coin(self):
        table = Table(ana=3, bo=6)
        with table.refuses("insufficient_funds", "Bo has 6 cr and needs 7 cr"):
            table.open("leviathan", {"player": "ana", "lender": "bo"})

    def test_the_same_coin_cannot_be_staked_at_two_tables(self):
        table = Table(currency="gold", ana=1000)
        table.open("leviathan", "ana", buy_in=1000)
        table.open("leviathan", buy_in=1000, table="snug")
        with table.refuses("insufficient_funds", "has 0 gp and needs 10 gp"):
            table.play("buy_in", player="ana")

    def test_a_table_holds_one_leviathan_game_and_any_sw5e_games(self, table):
        table.open("leviathan")
        with table.refuses("table_busy"):
            table.open("leviathan")
        table.open("sw5e")
        assert list(table.state.games) == ["g1", "g2"]

    def test_nobody_pays_twice_for_a_deal(self, table):
        table.open("leviathan", "ana")
        with table.refuses("already_bought_in"):
            table.play("buy_in", player="ana")

    def test_an_ability_is_refused(self, table):
        with table.refuses("malformed", "ability"):
            table.open("leviathan", {"player": "ana", "ability": "int"})

    def test_the_first_deal_needs_two_players_who_are_still_there(self, table):
        table.open("leviathan", "ana", "bo")
        table.play("leave", player="bo")
        with table.refuses("too_few_players"):
            table.play("start")

    def test_start_closes_the_buy_ins(self, table):
        table.open("leviathan", "ana", "bo", start=True)
        with table.refuses("wrong_phase"):
            table.play("buy_in", player="cy")
        with table.refuses("wrong_phase"):
            table.play("start")


class TestInitiative:
    def test_it_is_rolled_once_each_in_any_order_and_a_seven_is_harmless(self, table):
        table.open("leviathan", "ana", "bo", "cy", start=True)
        table.roll("cy", 1, 1)
        with table.refuses("not_your_turn"):
            table.roll("cy", 6, 6)
        table.roll("bo", 3, 4)
        assert (table.game().phase, table.game().round, table.waiting()) == ("initiative", 0, ["ana"])
        table.roll("ana", 3, 3)
        assert (table.game().phase, table.game().round, table.waiting()) == ("rolling", 1, ["bo"])

    def test_only_those_tied_for_highest_roll_again(self, table):
        table.open("leviathan", "ana", "bo", "cy", start=True)
        table.roll("ana", 5, 5), table.roll("bo", 4, 5), table.roll("cy", 4, 6)
        assert table.waiting() == ["ana", "cy"]
        table.roll("ana", 1, 1), table.roll("cy", 1, 2)
        assert table.waiting() == ["cy"]

    def test_a_leavers_roll_is_dropped(self, table):
        table.open("leviathan", "ana", "bo", "cy", start=True)
        table.roll("ana", 6, 6), table.roll("bo", 1, 1)
        table.play("leave", player="ana")
        table.roll("cy", 1, 2)
        assert table.game().leader == "cy"

    def test_a_lone_contender_still_rolls(self, table):
        table.open("leviathan", "ana", "bo", start=True)
        table.play("leave", player="ana")
        assert (table.game().phase, table.waiting()) == ("initiative", ["bo"])

    def test_all_roll_again_when_everyone_in_a_tie_break_has_left(self, table):
        table.open("leviathan", "ana", "bo", "cy", "di", start=True)
        table.roll("ana", 6, 6), table.roll("bo", 6, 6), table.roll("cy", 2, 2), table.roll("di", 1, 1)
        table.play("leave", player="ana"), table.play("leave", player="bo")
        assert (table.game().phase, table.waiting()) == ("initiative", ["cy", "di"])

    def test_the_pool_rolls_over_when_nobody_is_in(self, table):
        table.open("leviathan", "ana", "bo", start=True)
        table.play("leave", player="ana")
        assert types(table.play("leave", player="bo")) == ["player_left", "rollover"]


class TestRounds:
    def test_every_round_runs_clockwise_from_the_leaders_seat_even_when_the_leader_is_out(self, table):
        table.open("leviathan", "ana", "bo", "cy", start=True)
        table.roll("ana", 1, 1), table.roll("bo", 6, 6), table.roll("cy", 1, 1)
        with table.refuses("not_your_turn", "waiting for Bo"):
            table.survive("ana")
        table.fail("bo"), table.survive("cy", "ana")
        assert (table.game().round, table.waiting()) == (2, ["cy"])

    def test_the_last_player_must_roll_though_all_others_are_gone(self, table):
        table.leviathan("ana", "bo")
        table.fail("ana")
        assert table.waiting() == ["bo"]
        table.survive("bo")
        assert (table.game().phase, table.game().winner, table.game().round) == ("finished", "bo", 0)

    def test_a_departure_can_complete_a_round(self, table):
        table.leviathan("ana", "bo")
        table.survive("ana")
        table.play("leave", player="bo")
        assert table.game().winner == "ana"

    def test_a_leaver_forfeits_the_stake_and_cannot_return(self, table):
        table.open("leviathan", "ana", "bo")
        table.play("leave", player="ana")
        assert table.pools() == {"main": 20}
        for action in "buy_in", "leave":
            with table.refuses("not_in_game"):
                table.play(action, player="ana")


class TestRollover:
    @pytest.fixture(autouse=True)
    def all_fail(self, table):
        table.leviathan("ana", "bo", "cy")
        self.rollover = table.fail("ana", "bo", "cy")[-1]

    def test_the_pool_stays_and_buy_ins_reopen(self, table):
        game = table.game()
        assert (self.rollover.type, self.rollover.amount, table.pools()) == ("rollover", 30, {"main": 30})
        assert (game.phase, game.deal, game.round, table.waiting()) == ("buying_in", 2, 0, [])

    def test_no_newcomer_may_join(self, table):
        with table.refuses("not_in_game"):
            table.play("buy_in", player="di")

    def test_seats_keep_the_order_of_the_first_buy_ins(self, table):
        table.deal_again("cy", "ana")
        assert table.waiting() == ["ana", "cy"]

    def test_a_player_who_missed_a_deal_cannot_come_back(self, table):
        table.deal_again("ana", "bo"), table.initiative(), table.fail("ana", "bo")
        with table.refuses("not_in_game"):
            table.play("buy_in", player="cy")

    def test_a_lone_payer_wins_without_rolling_and_one_who_sits_out_gets_the_sacrifice(self, table):
        table.deal_again("bo")
        assert table.game().winner == "bo"
        assert table.purses() == {"ana": 100, "bo": 110, "cy": 90, "di": 100}

    def test_a_payer_who_has_left_does_not_count(self, table):
        table.play("buy_in", player="bo"), table.play("leave", player="bo"), table.play("start")
        assert (table.game().phase, table.pools()) == ("abandoned", {"main": 40})

    def test_an_abandoned_pool_is_carried_into_the_tables_next_game(self, table):
        table.deal_again()
        assert table.open("sw5e")[0].carried == 0
        assert table.open("leviathan", "ana", "di")[0].carried == 30
        assert at_stake(table.state, table.game()) == 50


class TestSacrifice:
    def test_the_first_out_gets_their_stake_back_from_the_winner(self, table):
        table.leviathan("ana", "bo", "cy")
        table.survive("ana"), table.fail("bo", "cy")
        assert (table.purses(), table.pools()) == ({"ana": 110, "bo": 100, "cy": 90, "di": 100}, {})

    def test_two_players_in_one_deal_break_even(self, table):
        table.leviathan("ana", "bo")
        table.survive("ana"), table.fail("bo")
        assert set(table.purses().values()) == {100}

    @pytest.mark.parametrize("gone", ["left", "dead", "retired"])
    def test_the_church_gets_it_when_the_first_out_has_gone(self, table, gone):
        table.leviathan("ana", "bo", "cy", church="Chapel")
        table.fail("ana", "bo")
        table.play("leave", player="ana") if gone == "left" else table.do("change_player", "ana", status=gone)
        table.survive("cy")
        assert table.state.coin("church:Chapel") == 10
        assert table.purses() == {"ana": 90, "bo": 90, "cy": 110, "di": 100}

    def test_the_church_gets_it_when_nobody_was_knocked_out(self, table):
        table.leviathan("ana", "bo")
        table.survive("ana"), table.caught("bo", by="ana")
        assert table.donated() == 10

    def test_the_church_gets_it_when_the_first_out_is_caught_later(self, table):
        table.leviathan("ana", "bo")
        table.fail("ana", "bo"), table.deal_again("ana", "bo"), table.initiative()
        table.caught("ana", by="bo"), table.survive("bo")
        assert table.donated() == 10

    @pytest.mark.parametrize(("first_out", "donated", "bo"), [("game", 10, 80), ("last_deal", 0, 90)])
    def test_a_winner_who_was_first_out_of_an_earlier_deal(self, table, first_out, donated, bo):
        table.leviathan("ana", "bo", house_rules={"first_out": first_out})
        table.fail("ana", "bo"), table.deal_again("ana", "bo"), table.initiative()
        table.survive("ana"), table.fail("bo")
        assert (table.donated(), table.purses()["bo"]) == (donated, bo)

    def test_a_lone_payers_deal_is_not_the_last_deal(self, table):
        table.leviathan("ana", "bo", house_rules={"first_out": "last_deal"})
        table.fail("ana", "bo"), table.deal_again("bo")
        assert (table.donated(), table.purses()["ana"]) == (0, 100)

    def test_a_game_keeps_the_house_rules_that_it_opened_with(self, table):
        table.do("change_house_rules", sacrifice=False)
        table.leviathan("ana", "bo")
        table.do("change_house_rules", sacrifice=True)
        table.survive("ana"), table.fail("bo")
        assert (table.purses()["ana"], table.purses()["bo"], table.donated()) == (110, 90, 0)
