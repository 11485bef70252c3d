import pytest

from sixone_domain.core import limits
from sixone_domain.fairness import disputes
from sixone_events.values import MAX_AMOUNT, MAX_FIGURE, MAX_SEATS
from tests.domain.table import Table


def crowd(count, **sheet):
    table = Table()
    table.do("import_players", characters=[{"name": f"p{n}", "sheet": sheet} for n in range(count)])
    return table, list(table.state.players)


def test_a_rate_that_could_pass_two_to_the_53_is_refused_before_play():
    table, players = crowd(MAX_SEATS, int_mod=5, proficiency_bonus=20, gaming_set="expertise")
    table.sw5e(*players, buy_in=MAX_AMOUNT), table.sw5e(*players, buy_in=MAX_AMOUNT)
    table.open("sw5e", *players, buy_in=MAX_AMOUNT)
    with table.refuses("limit_reached", "smaller amounts"):
        table.play("start")
    assert 2 * limits.MAX_MONEY < MAX_FIGURE


def test_a_started_game_settles_at_its_worst_with_the_books_at_their_limit(monkeypatch):
    table, (winner, *cheats) = crowd(4, int_mod=5, proficiency_bonus=20, gaming_set="expertise")
    table.sw5e(winner, *cheats, buy_in=MAX_AMOUNT)
    monkeypatch.setattr(limits, "MAX_MONEY", 4 * 52 * MAX_AMOUNT)
    with table.refuses("limit_reached"):
        table.pay("world", winner, 1)
    for cheat in cheats:
        table.roll(cheat, method="reroll", sleight=0)
    table.roll(winner, 12)
    assert table.state.net_worths()[winner] == 3 * 51 * MAX_AMOUNT


def test_room_is_kept_for_the_debts_that_a_started_game_may_make(table, monkeypatch):
    monkeypatch.setattr(limits, "MAX_DEBTS", 3)
    table.sw5e("ana", "bo", "cy")
    with table.refuses("limit_reached", "debts"):
        table.lend("ana", "di", 1)


def test_a_game_has_32_seats():
    table, (late, *players) = crowd(MAX_SEATS + 1)
    table.open("sw5e", *players)
    with table.refuses("limit_reached", "32 seats"):
        table.play("buy_in", player=late)


@pytest.mark.parametrize(
    ("limit", "most", "grow"),
    [
        ("MAX_PLAYERS", 5, lambda table, n: table.add(f"p{n}")),
        ("MAX_KEYS", 2, lambda table, n: table.do("issue_key", role="reader")),
        ("MAX_OPEN_GAMES", 1, lambda table, n: table.open("sw5e")),
        ("MAX_POOLS_AND_CHURCHES", 2, lambda table, n: table.open("leviathan", table=f"t{n}")),
    ],
)
def test_a_limit_can_be_reached_and_not_passed(table, monkeypatch, limit, most, grow):
    monkeypatch.setattr(limits, limit, most)
    grow(table, 1)
    with table.refuses("limit_reached", f"limit of {most} "):
        grow(table, 2)


def test_accusations_are_limited_and_a_catch_never_is(table, monkeypatch):
    monkeypatch.setattr(disputes, "MAX_DISPUTES_PER_GAME", 1)
    table.leviathan("ana", "bo")
    table.do("accuse", game="g1", accuser="ana", accused="bo")
    with table.refuses("limit_reached"):
        table.do("accuse", game="g1", accuser="cy", accused="bo")
    assert table.caught("ana", by="bo")[1].dispute == "d2"


def test_a_player_has_eight_outside_ids(table):
    table.do("link_player", "ana", outside_ids={f"s{n}": "x" for n in range(8)})
    with table.refuses("limit_reached"):
        table.do("link_player", "ana", outside_ids={"ninth": "x"})
