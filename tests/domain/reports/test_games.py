from sixone_domain.reports import games
from sixone_domain.reports.index import index_of, standing_milestones
from sixone_events.game_events import RolledOver
from sixone_events.money_events import Donated


def lists(table):
    rolled_over, donated = (games.outside_void_games(table.log, kind) for kind in (RolledOver, Donated))
    return (
        [(rollover.game, rollover.amount) for rollover in games.rollovers(table.state, rolled_over)],
        [(donation.game, donation.amount) for donation in games.donations(table.state, donated)],
        [church.total for church in games.churches(table.state)],
    )


def roll_over_twice_and_donate(table):
    table.leviathan("ana", "bo"), table.fail("ana", "bo")
    table.deal_again("ana", "bo"), table.initiative(), table.fail("ana", "bo")
    table.deal_again("ana")


def test_rollovers_and_donations_are_listed_oldest_first_until_undone_or_voided(table):
    roll_over_twice_and_donate(table), table.abandon("cy", "di"), table.do("give_pool")
    everything = ([("g1", 20), ("g1", 40), ("g2", 20)], [("g1", 10), (None, 20)], [30])
    assert lists(table) == everything
    table.void("g1")
    assert lists(table) == ([("g2", 20)], [(None, 20)], [20])
    table.undo()
    assert lists(table) == everything
    table.undo()
    assert lists(table)[1:] == ([("g1", 10)], [10])


def test_games_are_listed_as_they_stand(table):
    roll_over_twice_and_donate(table), table.play("unseal")
    roll_over_twice_and_donate(table), table.void()
    table.abandon("cy", "di"), table.open("sw5e"), table.undo(), table.sw5e("ana", "bo")
    assert [(g.id, g.phase, g.winner, g.unsealed) for g in games.games_newest_first(table.state, table.log)] == [
        ("g5", "rolling", None, False),
        ("g3", "abandoned", None, False),
        ("g2", "void", None, False),
        ("g1", "finished", "ana", True),
    ]


def test_milestones_do_not_depend_on_where_the_log_is_cut_into_indexes(table):
    roll_over_twice_and_donate(table), table.undo(), table.undo(), table.undo(), table.survive("bo")
    records = table.log.records
    whole = list(standing_milestones([index_of(records)]))
    assert [milestone.event.type for milestone in whole] == ["game_ended", "rollover", "game_opened"]
    for cut in range(1, len(records)):
        assert list(standing_milestones([index_of(records[cut:]), index_of(records[:cut])])) == whole
