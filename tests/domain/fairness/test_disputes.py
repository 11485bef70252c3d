import pytest

from sixone_domain.core.past import published_seed, unsealed_rolls
from sixone_domain.reports.disputes import all_disputes
from tests.domain.table import types


@pytest.fixture(autouse=True)
def bo_caught_ana(table):
    table.leviathan("ana", "bo", "cy")
    table.caught("ana", by="bo")


def accuse(table, accuser="cy", accused="bo", **more):
    return table.do("accuse", game="g1", accuser=accuser, accused=accused, **more)


def statuses(table):
    return {dispute.id: dispute.status for dispute in all_disputes(table.log)}


def test_anyone_may_accuse_a_player_over_a_roll_or_a_game_even_after_it(table):
    accuse(table, roll=2)
    table.survive("bo"), table.fail("cy")
    accuse(table, "di", reason="Too lucky")
    assert [(d.id, d.accuser, d.accused, d.origin, d.roll) for d in all_disputes(table.log)] == [
        ("d1", "bo", "ana", "catch", 4),
        ("d2", "cy", "bo", "accusation", 2),
        ("d3", "di", "bo", "accusation", None),
    ]


def test_an_accusation_needs_the_accuseds_own_standing_roll_or_seat(table):
    table.survive("bo"), table.undo()
    for roll in 1, 5, 99:
        with table.refuses("not_found"):
            accuse(table, roll=roll)
    with table.refuses("not_in_game"):
        accuse(table, accused="di")


def test_one_charge_is_open_once(table):
    accuse(table)
    with table.refuses("already_exists", "d2"):
        accuse(table)
    table.do("rule", "d2", outcome="dismissed")
    assert accuse(table)[0].dispute == "d3"


def test_one_roll_can_be_unsealed_at_any_time_and_the_seed_only_at_the_end(table):
    seed = table.state.secrets["g1"].seed
    (event,) = table.play("unseal", roll=4)
    assert (event.seq, event.index, unsealed_rolls("g1", table.log.records)) == (table.state.seq - 1, 0, {4})
    for body, code in ({}, "wrong_phase"), ({"roll": 4}, "wrong_phase"), ({"roll": 5}, "not_found"):
        with table.refuses(code):
            table.play("unseal", **body)
    table.survive("bo"), table.fail("cy"), table.play("unseal")
    assert (published_seed("g1", table.log.records), unsealed_rolls("g1", table.log.records)) == (
        seed,
        set(range(1, 7)),
    )
    with table.refuses("wrong_phase", "already"):
        table.play("unseal")


def test_a_dispute_is_ruled_on_once(table):
    table.do("rule", "d1", outcome="upheld")
    assert statuses(table) == {"d1": "upheld"}
    with table.refuses("wrong_phase"):
        table.do("rule", "d1", outcome="dismissed")
    with table.refuses("not_found", "no dispute"):
        table.do("rule", "d2", outcome="dismissed")
    with table.refuses("not_found", "no player"):
        table.do("rule", "d1", outcome="upheld", fine={"amount": 1, "payee": "nobody"})


def test_dismissing_a_catch_does_not_put_the_cheat_back(table):
    table.do("rule", "d1", outcome="dismissed")
    assert table.game().seat("ana").status == "caught"


@pytest.mark.parametrize(
    ("ruling", "parties", "paid"),
    [
        ({"outcome": "upheld"}, {}, ("ana", "bo")),
        ({"outcome": "dismissed"}, {}, ("bo", "ana")),
        ({"outcome": "duel", "winner": "ana"}, {}, ("bo", "ana")),
        ({"outcome": "upheld"}, {"payer": "bo"}, ("bo", "ana")),
        ({"outcome": "upheld"}, {"payer": "di"}, ("di", "bo")),
        ({"outcome": "upheld"}, {"payee": "world"}, ("ana", "world")),
    ],
)
def test_a_fine_goes_from_loser_to_winner_unless_others_are_named(table, ruling, parties, paid):
    fine = table.do("rule", "d1", **ruling, fine={"amount": 25, **parties})[1]
    assert (fine.source, fine.target, fine.amount) == (*paid, 25)


def test_under_the_first_rules_a_fine_can_be_owed_to_a_player_and_not_to_the_world(table, monkeypatch):
    with monkeypatch.context() as patch, table.refuses("insufficient_funds"):
        patch.setattr("tests.domain.table.rules_version", lambda: 1)
        table.do("rule", "d1", outcome="upheld", fine={"amount": 91, "payee": "world"})
    with table.refuses("malformed", "must differ"):
        table.do("rule", "d1", outcome="upheld", fine={"amount": 1, "payee": "ana"})
    table.do("rule", "d1", outcome="upheld", fine={"amount": 120})
    assert (table.purses()["ana"], table.debts()) == (0, {("ana", "bo"): 30})


def test_a_duel_is_between_the_two_parties(table):
    with table.refuses("malformed", "winner"):
        table.do("rule", "d1", outcome="duel", winner="cy")


def test_a_death_in_a_duel_can_end_the_game(table):
    table.survive("bo")
    accuse(table, "di", "cy")
    table.do("rule", "d2", outcome="duel", winner="di", loser_died=True)
    assert (table.state.players["cy"].status, table.game().winner) == ("dead", "bo")


def test_a_ruling_voids_then_fines_then_buries(table):
    events = table.do("rule", "d1", outcome="duel", winner="bo", loser_died=True, void=True, fine={"amount": 100})
    assert types(events) == ["dispute_closed", "game_voided", *["refund"] * 3, "fine", "player_changed"]
    assert (table.purses(), table.debts()) == ({"ana": 0, "bo": 200, "cy": 100, "di": 100}, {})


def test_a_void_leaves_open_disputes_in_the_list_until_they_are_ruled_on(table):
    accuse(table), table.do("rule", "d2", outcome="dismissed"), table.void()
    assert statuses(table) == {"d1": "open", "d2": "dismissed"}
    with table.refuses("wrong_phase"):
        accuse(table)
    table.do("rule", "d1", outcome="upheld")
    assert statuses(table) == {"d1": "upheld", "d2": "dismissed"}


def test_undo_reopens_a_dispute_then_removes_it_and_keeps_its_id_taken(table):
    table.do("rule", "d1", outcome="duel", winner="ana", loser_died=True, fine={"amount": 5})
    table.undo()
    assert (statuses(table), table.state.players["bo"].status, table.waiting()) == ({"d1": "open"}, "active", ["bo"])
    table.undo(), table.caught("ana", by="cy")
    assert statuses(table) == {"d2": "open"}
