import pytest

from tests.domain.table import Table, types

PLAYERS = ("ana", "bo", "cy", "di", "ed")


def seated(*purses, rate=100):
    """A started game in which everyone has a d12 and passive Perception 10."""
    table = Table()
    for player, purse in zip(PLAYERS, purses, strict=False):
        table.add(player, purse, int_mod=5)
    table.sw5e(*table.state.players, buy_in=rate)
    return table


def night(table, *results):
    """Each result is a face, or None for a cheat who is caught. Gives (payer, payee, paid, owed) in order."""
    for player, face in zip(PLAYERS, results, strict=False):
        events = table.roll(player, face) if face else table.roll(player, method="reroll", sleight=9)
    assert events[-1].type == "game_ended"
    return [(event.source, event.target, event.amount, event.debt) for event in events if event.type == "payout"]


@pytest.mark.parametrize(
    ("modifier", "die"),
    [(-3, "2d4kl1"), (0, "2d4kl1"), (1, "d4"), (2, "d6"), (3, "d8"), (4, "d10"), (5, "d12"), (9, "d12")],
)
def test_the_modifier_gives_the_die(modifier, die):
    table = Table()
    table.add("ana", wis_mod=modifier, cha_mod=4)
    assert table.open("sw5e", {"player": "ana", "ability": "wis"})[1].hand.die == die


def test_a_player_who_names_no_ability_uses_their_best():
    table = Table()
    table.add("ana", int_mod=1, wis_mod=2, cha_mod=3)
    assert table.open("sw5e", "ana")[1].hand.ability == "cha"


@pytest.mark.parametrize(("gaming_set", "total"), [("none", 2), ("proficient", 5), ("expertise", 8)])
def test_the_total_is_the_lower_d4_plus_proficiency(table, gaming_set, total):
    table.add("ed", proficiency_bonus=3, gaming_set=gaming_set)
    table.sw5e("ana", "ed")
    assert table.roll("ed", 4, 2)[0].total == total


def test_the_sheet_is_fixed_at_the_buy_in():
    table = seated(0, 0)
    table.do("change_player", "ana", sheet={"int_mod": 1, "gaming_set": "expertise", "passive_perception": 30})
    assert table.roll("ana", 12)[0].total == 12
    assert types(table.roll("bo", method="reroll", sleight=10))[0] == "roll"


def test_buying_in_moves_no_coin_and_takes_no_lender(table):
    table.open("sw5e", "ana", buy_in=5000)
    assert (table.purses()["ana"], table.pools()) == (100, {})
    with table.refuses("malformed", "lender"):
        table.play("buy_in", player="bo", lender="cy")


def test_a_player_may_leave_for_good_before_the_start_and_not_after(table):
    table.open("sw5e", "ana", "bo")
    table.play("leave", player="bo")
    with table.refuses("not_in_game"):
        table.play("buy_in", player="bo")
    with table.refuses("too_few_players"):
        table.play("start")
    table.deal_again("cy")
    assert table.waiting() == ["ana", "cy"]
    with table.refuses("wrong_phase"):
        table.play("leave", player="ana")


def test_everyone_rolls_once_in_any_order():
    table = seated(0, 0, 0)
    table.roll("cy", 1)
    assert (table.waiting(), table.game().round) == (["ana", "bo"], 0)
    with table.refuses("not_your_turn"):
        table.roll("cy", 12)


@pytest.mark.parametrize("dice", [{"faces": faces} for faces in ([], [0], [13], [1, 1])] + [{"black": 1, "red": 1}])
def test_faces_that_the_die_does_not_have_are_refused(dice):
    table = seated(0, 0)
    with table.refuses("illegal_dice"):
        table.roll("ana", dice=dice)


def test_a_second_roll_is_checked_even_if_the_cheat_would_be_caught():
    table = seated(0, 0)
    with table.refuses("illegal_dice", "second roll"):
        table.roll("ana", 1, method="reroll", sleight=1, faces=[13])
    with table.refuses("malformed", "has reroll"):
        table.roll("ana", 1, method="nudge")


@pytest.mark.parametrize(("second", "kept"), [(9, 9), (2, 5)])
def test_an_unseen_cheat_keeps_the_higher_roll(second, kept):
    assert seated(0, 0).roll("ana", 5, method="reroll", sleight=10, faces=[second])[0].total == kept


def test_the_source_of_a_roll_is_that_of_its_first_throw():
    table = seated(0, 0)
    assert table.roll("ana", 1, method="reroll", sleight=10)[0].source == "physical"
    assert table.roll("bo", method="reroll", sleight=10, faces=[12])[0].source == "ledger"


def test_caught_players_still_watch_and_those_who_left_do_not(table):
    table.add("hawk", passive_perception=18), table.add("owl", passive_perception=30)
    table.open("sw5e", "ana", "owl", "bo", "hawk", onlookers=["owl"])
    table.play("leave", player="owl"), table.play("start")
    assert table.roll("hawk", method="reroll", sleight=9)[0].accuser == "ana"
    assert table.roll("bo", method="reroll", sleight=17)[0].accuser == "hawk"
    assert table.roll("ana", method="reroll", sleight=18)[0].type == "roll"


def test_a_two_owes_an_eight_six_times_the_rate_and_the_shortfall_is_a_debt():
    table = seated(0, 291)
    assert night(table, 8, 2) == [("bo", "ana", 291, 309)]
    assert (table.debts(), table.game().winner) == ({("bo", "ana"): 309}, None)


def test_groups_pair_outside_in_and_the_middle_breaks_even():
    assert night(seated(*[5000] * 5), 5, 12, 1, 7, 3) == [("cy", "bo", 1100, 0), ("ed", "di", 400, 0)]


def test_equal_totals_all_round_move_nothing():
    assert night(seated(9, 9, 9), 4, 4, 4) == []


def test_tied_groups_share_in_seat_order():
    paid = night(seated(*[50] * 5, rate=11), 1, 2, 1, 2, 2)
    assert paid == [("ana", "bo", 4, 0), ("ana", "di", 2, 0), ("cy", "di", 2, 0), ("cy", "ed", 3, 0)]


def test_spare_coins_move_on_with_every_game_opened_even_one_that_was_undone():
    table = seated(50, 0, 0)
    table.undo()
    table.sw5e("ana", "bo", "cy", buy_in=5)
    assert night(table, 1, 2, 2) == [("ana", "bo", 2, 0), ("ana", "cy", 3, 0)]


def test_a_caught_cheat_owes_700_when_the_highest_total_is_eight():
    assert night(seated(0, 1000), 8, None) == [("bo", "ana", 700, 0)]


def test_penalties_come_first_each_split_alone_and_help_to_pay_a_loss():
    assert night(seated(400, 0, 0, 0, rate=101), None, 2, None, 8) == [
        ("ana", "bo", 354, 0),
        ("ana", "di", 46, 307),
        ("cy", "bo", 0, 354),
        ("cy", "di", 0, 353),
        ("bo", "di", 354, 252),
    ]


@pytest.mark.parametrize("results", [(None, None), (None, 1)])
def test_nothing_moves_if_all_are_caught_or_the_highest_total_is_one(results):
    assert night(seated(500, 500), *results) == []
