"""Several tables share a campaign."""

import re

from playwright.sync_api import expect

from tests.web.windows import PHONE


def test_undo_at_a_table_cancels_that_tables_move_and_every_preview_names_its_game(crew, window_of):
    crew.do("/players", {"name": "Di", "purse": 100})
    first, second = crew.leviathan(("ana", "bo")), crew.leviathan(("cy", "di"), table="corner")
    crew.roll(first, "ana", 2, 2)
    crew.roll(second, "cy", 5, 5)
    gm = window_of(crew)
    expect(gm.page.locator(".log .at-table").first).to_have_text("corner")
    expect(gm.page.locator(".log li", has_text="Ana rolls Black 2").locator(".at-table")).to_have_text("main")
    gm.check()
    gm.go("Leviathan Rising at main")
    gm.sees("Log of game g1")
    gm.tap("Undo elsewhere…")
    gm.sees("In Leviathan Rising at corner (g2).")
    gm.tap("Close", "Undo…")
    gm.sees("In Leviathan Rising at main (g1).")
    gm.tap("Undo")
    assert [game["waiting_for"] for game in crew.get("")["games"]] == [["ana"], ["di"]]

    crew.do("/transfers", {"from": "world", "to": "di", "amount": 1})
    gm.tap("Undo elsewhere…")
    gm.sees("This belongs to no game.")


def test_a_phone_follows_its_player_and_keeps_her_result(crew, window_of):
    crew.do("/players", {"name": "Di", "purse": 100})
    first = crew.leviathan()
    ana = window_of(crew, crew.key_for("player", "ana"), PHONE).hurry()
    ana.sees("Your turn")
    crew.roll(first, "ana", 3, 4)
    crew.do("/games", {"kind": "leviathan", "buy_in": 5, "players": ["di"], "table": "corner"})
    expect(ana.page.locator(".tabs a", has_text="corner")).to_contain_text("You may join")
    ana.go("Leviathan Rising at main")
    crew.do("/games/g2/buy-ins", {"player": "ana"})
    ana.sees("Take your seats")

    ana.go("Books")
    expect(ana.page.locator(".my-tables")).to_have_text("Your table Leviathan Rising at corner (g2)")
    crew.do("/games/g2/start")
    expect(ana.page.locator(".my-tables")).to_contain_text("Your turn")
    ana.check()
    ana.go("Table")
    expect(ana.button("Roll")).to_be_visible()
    ana.check()
    for player, *faces in ("ana", 6, 6), ("di", 1, 1), ("ana", 2, 2), ("di", 3, 4):
        crew.roll("/games/g2", player, *faces)
    crew.do("/games", {"kind": "pot", "buy_in": 1, "players": ["di"], "table": "bar"})
    ana.sees("You may join")
    ana.page.reload()
    expect(ana.page.locator(".board h2")).to_have_text("Ana wins")
    crew.do("/games", {"kind": "pot", "buy_in": 1, "table": "corner"})
    expect(ana.button("Buy in: Ana")).to_be_visible()


def test_another_table_ticks_only_those_who_are_free(crew, window_of):
    crew.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})
    gm = window_of(crew)
    gm.tap("Another table…")
    gm.sees("playing at main")
    gm.tap("Open the game")
    opened = crew.get("/games/g2")["game"]
    assert (opened["table"], [seat["player"] for seat in opened["seats"]]) == ("table 2", ["cy"])


def test_the_next_game_keeps_the_house_rules_onlookers_and_seat_order(crew, window_of):
    rules = {"sacrifice": False, "first_out": "last_deal", "loaded_chance": 70, "players_enter_dice": True}
    game = crew.leviathan(("cy", "ana"), house_rules=rules, onlookers=["bo"], church="The Deep", table="corner")
    gm = window_of(crew)
    gm.sees("Cy to roll")
    crew.roll(game, "cy", 2, 2)
    last = crew.roll(game, "ana", 3, 4)["game"]
    gm.tap("Open the next game", "Open the game")
    following = crew.get("/games/g2")["game"]
    for kept in "house_rules", "onlookers", "church", "table", "buy_in":
        assert following[kept] == last[kept]
    assert [seat["player"] for seat in following["seats"]] == ["cy", "ana"]
    gm.tap("Undo…", "Undo")
    expect(gm.page.locator(".board h2")).to_have_text("Cy wins")


def test_undoing_a_games_opening_leaves_no_tab_on_it(crew, window_of):
    crew.leviathan()
    crew.do("/games", {"kind": "pot", "buy_in": 1, "table": "corner"})
    gm = window_of(crew)
    gm.go("Pot at corner")
    gm.tap("Undo…", "Undo")
    gm.sees("Ana to roll")
    gm.page.evaluate("location.hash = '#table/g2'")
    expect(gm.notice).to_contain_text("There is no game g2")
    gm.sees("Ana to roll")
    gm.forgive("404")


def test_a_death_that_ends_two_games_leaves_each_its_own_result_and_seals(crew, window_of):
    main = crew.leviathan(("ana", "cy"))
    corner = crew.leviathan(("bo", "cy"), 30, table="corner", house_rules={"unseal_at_end": True})
    crew.roll(main, "ana", 6, 6)
    crew.roll(corner, "bo", 6, 6, cheat={"method": "nudge", "sleight": 25, "perception": {"cy": 1}})
    crew.do("/disputes", {"game": "g1", "accuser": "cy", "accused": "ana", "roll": 3})
    crew.do("/players/cy", {"status": "dead"})
    gm = window_of(crew)
    gm.page.evaluate("location.hash = 'table/g1'")
    gm.sees("Log of game g1")
    expect(gm.page.locator("main").get_by_text("Ana wins the pool")).to_have_count(2)
    expect(gm.page.locator("main")).not_to_contain_text(re.compile("Bo wins the pool|nudge"))
    gm.go("Books")
    gm.open_row("Payout")
    expect(gm.front.locator(".particulars a")).to_have_text(["g1", "g2"])
    expect(gm.front.locator(".outcome")).to_contain_text(re.compile("Ana wins.*Ana donates.*Bo wins"))
    gm.page.evaluate("location.hash = 'disputes/d1'")
    gm.tap("Unseal…", "Unseal")
    unsealed = crew.rows("/log", "entries")[-1]["opened"]
    assert [(seal["game"], seal["roll"]) for seal in unsealed] == [("g1", 3)]


def test_a_statement_marks_a_buy_in_that_was_undone_after_other_money_moved(crew, window_of):
    crew.do("/games", {"kind": "pot", "buy_in": 10})
    bought = crew.do("/games/g1/buy-ins", {"player": "ana"})["seq"]
    crew.do("/transfers", {"from": "bo", "to": "ana", "amount": 1})
    crew.do("/games/g1/undo", {"seq": bought})
    gm = window_of(crew)
    gm.go("Books", "Ana")
    expect(gm.page.locator(".line", has_text="Undone")).to_contain_text("Buy-in")
    gm.open_row(f"Undo of entry {bought}")
    gm.sees(f"This entry undoes entry {bought}.")
