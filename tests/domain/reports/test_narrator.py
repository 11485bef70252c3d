import pytest

from tests.domain.table import Table


def test_an_sw5e_loss_shows_its_arithmetic():
    table = Table()
    table.add("ana", int_mod=3), table.add("di", 291, int_mod=2)
    table.sw5e("ana", "di", buy_in=100), table.roll("ana", 8), table.roll("di", 2)
    assert table.told() == [
        "Di rolls 2 (physical dice)",
        "Di rolled 2 against Ana's 8: 6 x 100 = 600; paid 291, owes 309",
        "Game g1 is over",
    ]


def test_penalties_and_shares_show_theirs_in_gold():
    table = Table(currency="gold", ana=500, bo=0, cy=0)
    table.add("di", 1000, gaming_set="proficient")
    table.sw5e("ana", "bo", "cy", "di", buy_in=110)
    table.roll("ana", method="reroll", sleight=1), table.roll("bo", 1, 1), table.roll("cy", 1, 1)
    table.roll("di", 4, 2)
    told = table.told()
    assert told[0] == "Di rolls 4 and 2, keeps 2 + 2 = 4 (physical dice)"
    assert told[1] == (
        "Ana was caught, and the highest total is 4: (4 - 1) x 1 gp 1 sp = 3 gp 3 sp, "
        "of which 1 gp 1 sp goes to Bo; paid 1 gp 1 sp"
    )
    assert told[4] == (
        "Bo rolled 1 against Di's 4: 3 x 1 gp 1 sp = 3 gp 3 sp, of which 1 gp 6 sp 5 cp is between these two; "
        "paid 1 gp 1 sp, owes 5 sp 5 cp"
    )


def test_a_leviathan_game_is_told_to_its_end_and_back(table):
    table.leviathan("ana", "bo")
    assert table.told()[1:] == ["Ana goes first", "Round 1, Leviathan Rising: 7 fails"]
    table.survive("ana", "bo")
    assert table.told() == [
        "Bo rolls Black 6, Red 1: six and one! (physical dice)",
        "Round 2, Six n' Eights: 6 to 8 fail",
    ]
    table.survive("ana"), table.roll("bo", 1, 6)
    assert table.told() == [
        "Bo rolls Black 1, Red 6: 7 (physical dice)",
        "Bo is knocked out in round 2",
        "Ana wins the pool of 20 cr",
        "Ana gives the sacrifice of 10 cr to Bo, the first out",
        "Game g1 is over, won by Ana",
    ]
    table.undo()
    assert table.told()[1:] == [
        "Reversed: 10 cr goes back from Bo to Ana",
        "Reversed: 20 cr goes back from Ana to the pool at main",
        "Game g1 stands as it did before",
    ]


def test_undoing_a_loan_favours_the_borrower(table):
    table.lend("ana", "bo", 5), table.undo()
    assert table.told()[1] == "Reversed: 5 cr goes back from Bo to Ana; 5 cr is credited to Bo's tab with Ana"


@pytest.mark.parametrize(
    ("fine", "words"),
    [
        ({"amount": 95}, "Ana is fined 95 cr, payable to Bo; paid 90, owes 5"),
        ({"amount": 5, "payee": "world"}, "Ana is fined 5 cr; paid 5"),
    ],
)
def test_a_fine_says_who_gets_it(table, fine, words):
    table.leviathan("ana", "bo"), table.caught("ana", by="bo")
    table.do("rule", "d1", outcome="upheld", fine=fine)
    assert table.told() == ["Dispute d1 is upheld", words]


def test_a_change_names_what_changed(table):
    table.do("change_player", "ana", name="a\\b <i>", npc=True, sheet={"int_mod": 3})
    assert table.told() == ["Ana is renamed a\\b <i> and becomes an NPC; their INT modifier goes from +0 to +3"]
    table.pay("ana", "world", 1)
    assert table.told() == ["a\\b <i> spends 1 cr"]


def test_a_life_is_told_in_plain_words(table):
    for change, words in [
        ({"status": "retired"}, "Ana retires"),
        ({"status": "active"}, "Ana comes out of retirement"),
        ({"status": "dead"}, "Ana dies"),
        ({"status": "active"}, "Ana comes back to life"),
        ({"sheet": {"sleight_of_hand": -1}}, "Ana's Sleight of Hand goes from +0 to -1"),
        ({"status": "active"}, "Nothing changes for Ana"),
        ({"name": "Bo"}, "Ana is renamed Bo"),
        ({"status": "dead"}, "Bo (ana) dies"),
    ]:
        table.do("change_player", "ana", **change)
        assert table.told() == [words]


def test_house_rules_are_told_by_what_they_do(table):
    table.do("change_house_rules", sacrifice=False, loaded_chance=75)
    assert table.told() == ["House rules: the winner keeps the whole pool; the chance that loaded dice obey is 75%"]


def test_a_sentence_about_the_worlds_debt_starts_with_a_capital():
    table = Table(ana=0)
    table.do("record_debt", debtor="world", creditor="ana", amount=5)
    table.do("settle", chains=[{"players": ["world", "ana"], "amount": 5}])
    assert table.told() == [
        "The world's debt to Ana falls by 5 cr in settling up",
        "The world pays Ana 5 cr to settle up",
    ]
