from sixone_events.values import Pair
from tests.domain.table import Table


def test_swapped_dice_that_ended_a_game_are_undone_with_all_that_followed(table):
    table.leviathan("ana", "bo", "cy")
    table.fail("ana"), table.survive("bo")
    books = table.books()
    table.roll("cy", 1, 6)
    mistake = table.rows()[-1]
    assert table.game().winner == "bo"
    table.undo()
    assert (table.books(), table.game().phase, table.game().winner, table.waiting()) == (books, "rolling", None, ["cy"])
    assert mistake in table.rows()
    table.roll("cy", 6, 1)
    assert table.game().round == 2


def test_undoing_an_sw5e_settlement_takes_back_its_debts(table):
    table.sw5e("ana", "bo", buy_in=100)
    table.roll("ana", 4, 4), table.roll("bo", 1, 1)
    assert table.debts() == {("bo", "ana"): 200}
    table.undo()
    assert (table.debts(), table.purses()["bo"], table.waiting()) == ({}, 100, ["bo"])


def test_only_the_latest_standing_entry_can_be_undone(table):
    for seq in 4, 6:
        with table.refuses("cannot_undo", "is 5"):
            table.do("undo", seq=seq)


def test_repeated_undos_walk_back_over_keys_unsealings_links_and_undos():
    table = Table(ana=0, bo=0)
    table.sw5e("ana", "bo"), table.roll("ana")
    table.play("unseal", roll=1), table.do("issue_key", role="reader")
    table.pay("world", "ana", 1), table.undo()
    table.do("link_player", "ana", outside_ids={"discord": "1"}), table.do("revoke_key", "k2")
    table.pay("world", "ana", 1)
    assert [table.undo()[0].seq for _ in range(5)] == [12, 5, 4, 3, 2]
    assert (table.state.players, table.state.outside_ids, list(table.state.keys)) == ({}, {}, ["k1"])
    with table.refuses("cannot_undo", "nothing left"):
        table.do("undo", seq=1)


def test_ids_stay_taken(table):
    table.open("leviathan", "ana"), table.undo(), table.undo()
    with table.refuses("not_found"):
        table.play("start")
    with table.refuses("already_exists"):
        table.add("di")
    assert table.do("add_player", name="Di")[0].player.id == "di-2"
    assert table.open("leviathan")[0].game == "g2"


def test_the_roll_number_is_never_rewound(table):
    table.leviathan("ana", "bo")
    table.survive("ana", "bo"), table.undo(), table.undo()
    assert table.roll("ana")[0].number == 5


def test_the_dice_on_the_table_go_back_with_the_game(table):
    def loaded():
        return table.state.secrets["g1"].loaded

    table.leviathan("ana", "bo")
    table.roll("ana", 3, 4, method="loaded_dice", sleight=15, perception={})
    for ending in lambda: table.fail("bo"), lambda: table.survive("bo"), table.void:
        ending(), table.undo()
        assert loaded() == Pair(black=6, red=1)
    table.undo()
    assert loaded() is None
    table.fail("ana", "bo"), table.undo()
    assert loaded() is None


def test_a_game_whose_seed_is_published_never_reopens(table):
    table.abandon("ana", "bo"), table.play("unseal"), table.void()
    table.undo()
    assert table.game().phase == "abandoned"
    with table.refuses("cannot_undo", "Void it instead"):
        table.undo()


def test_a_void_of_an_unfinished_game_stands_once_its_seed_is_published(table):
    table.leviathan("ana", "bo"), table.void(), table.play("unseal")
    with table.refuses("cannot_undo", "It stays void"):
        table.undo()
