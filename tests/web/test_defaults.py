"""The table never decides for the GM who throws, who is left out, or on whom a final step falls."""

import pytest
from playwright.sync_api import expect

from tests.web.windows import PHONE

CHEAT = {"method": "nudge", "sleight": 25, "perception": {"bo": 1}}


def game_of(crew, game="g1"):
    return crew.get(f"/games/{game}")["game"]


def statuses(crew):
    return {seat["player"]: seat["status"] for seat in game_of(crew)["seats"]}


def test_a_half_entered_throw_never_becomes_the_next_players(crew, window_of):
    game = crew.leviathan(("ana", "cy"))
    gm = window_of(crew, size=PHONE)
    gm.tap("Real dice", "Black 6")
    crew.roll(game, "ana", 2, 2)
    gm.sees("Ana's throw is already in")
    gm.check()
    gm.tap("Red 1")
    expect(gm.notice).to_contain_text("Ana's throw is already in")
    gm.tap("Black 6")
    assert game_of(crew)["waiting_for"] == ["cy"]
    gm.tap("Red 6")
    gm.sees("Cy rolls Black 6, Red 6")


def test_nor_the_same_players_in_the_next_round_or_deal(crew, window_of):
    game = crew.leviathan(("ana", "cy"))
    gm = window_of(crew)
    gm.tap("Real dice", "Black 6")
    crew.roll(game, "ana", 2, 2), crew.roll(game, "cy", 2, 2)
    gm.sees("The game has moved on")
    gm.tap("Go on", "Red 1")
    assert game_of(crew)["rolls"] == 4
    crew.roll(game, "ana", 3, 4), crew.roll(game, "cy", 3, 4)
    expect(gm.notice).to_contain_text("the throw entered here for Ana is dropped")
    gm.tap("Buy in: Ana", "Buy in: Cy", "Start deal 2")
    expect(gm.page.locator(".picker [aria-pressed=true]")).to_have_count(0)


def test_a_new_deal_asks_before_it_shuts_somebody_out(crew, window_of):
    crew.rolled_over("ana", "bo")
    gm = window_of(crew, size=PHONE)
    gm.tap("Start deal 2")
    gm.sees("Cy, who holds 90 cr")
    gm.check()
    assert statuses(crew)["cy"] == "out"
    gm.tap("Start without them")
    assert statuses(crew)["cy"] == "sitting_out"


@pytest.mark.parametrize(
    ("answer", "seated"), [("Cy lends it", ["ana", "bo", "cy"]), ("Do not seat them", ["bo", "cy"])]
)
def test_a_ticked_player_who_is_short_is_asked_about(crew, window_of, answer, seated):
    crew.do("/transfers", {"from": "ana", "to": "world", "amount": 97})
    gm = window_of(crew, size=PHONE)
    gm.tap("Open a game")
    gm.front.locator("[name=kind][value=leviathan]").check()
    gm.front.locator("[name=buy_in]").fill("10")
    gm.tap("Open the game")
    gm.sees("Ana is 7 cr short")
    gm.check()
    gm.tap("Open the game")
    assert crew.get("")["games"] == []
    gm.field("Ana is 7 cr short").select_option(label=answer)
    gm.tap("Open the game")
    assert list(statuses(crew)) == seated and game_of(crew)["phase"] != "buying_in"
    assert [debt["amount"] for debt in crew.rows("/debts")] == [7] * ("ana" in seated)


def play_next(crew, gm, after, kind):
    crew.do(f"/games/{after}/void", {"reason": "Again"})
    gm.tap("Open the next game")
    gm.front.locator(f"[name=kind][value={kind}]").check()
    gm.tap("Open the game")


def test_a_games_own_settings_outlast_a_game_that_has_no_use_for_them(crew, window_of):
    crew.leviathan(("ana", "bo"), house_rules={"players_enter_dice": True, "sacrifice": False}, onlookers=["cy"])
    gm = window_of(crew)
    gm.sees("Ana to roll")
    play_next(crew, gm, "g1", "pot")
    play_next(crew, gm, "g2", "leviathan")
    for kept in "house_rules", "onlookers":
        assert game_of(crew, "g3")[kept] == game_of(crew)[kept]
    gm.tap("Another table…", "Open the game")
    rules = game_of(crew, "g4")["house_rules"]
    assert (rules["players_enter_dice"], rules["sacrifice"]) == (True, True)


def test_a_house_rule_that_changes_between_games_reaches_the_next(crew, window_of):
    gm = window_of(crew)
    gm.tap("Open a game", "Open the game")
    crew.do("/house-rules", {"players_enter_dice": True})
    play_next(crew, gm, "g1", "leviathan")
    assert game_of(crew, "g2")["house_rules"]["players_enter_dice"]


def test_no_final_form_chooses_its_victim(crew, window_of):
    game = crew.leviathan()
    crew.roll(game, "ana", 3, 4, cheat=CHEAT), crew.roll(game, "bo", 2, 2)
    head = crew.do("/disputes", {"game": "g1", "accuser": "ana", "accused": "bo"})["seq"]
    gm = window_of(crew)

    def needs_a_choice(opener, submit):
        gm.tap(opener, submit)
        assert not any(gm.front.locator("select:enabled").evaluate_all("(all) => all.map((one) => one.value)"))
        assert crew.get("")["seq"] == head
        gm.tap("Close")

    for buttons in ("Leave the game…", "Leave"), ("Accuse…", "Accuse"), ("Unseal…", "Unseal"):
        needs_a_choice(*buttons)
    gm.go("Disputes", "accuses Bo")
    needs_a_choice("Unseal…", "Unseal")
    needs_a_choice("Rule…", "Rule")
    gm.tap("Rule…")
    gm.field("A duel").check()
    gm.field("The loser died").check()
    gm.tap("Rule", "Close")
    head = crew.do(f"{game}/void", {"reason": "Misdeal"})["seq"]
    assert [dispute["status"] for dispute in crew.rows("/disputes")] == ["open"]
    gm.go("Disputes", "accuses Bo")
    gm.sees("is void")
    needs_a_choice("Unseal…", "Unseal")
    gm.tap("Unseal…")
    gm.field("What to make public").select_option(label="The whole game, so that its dice can be checked")
    gm.tap("Unseal")
    assert game_of(crew)["seed"]


def test_a_player_leaves_as_themself_without_choosing(crew, window_of):
    crew.leviathan()
    window_of(crew, crew.key_for("player", "bo"), PHONE).tap("Leave the game…", "Leave")
    assert statuses(crew) == {"ana": "in", "bo": "left", "cy": "in"}


def test_a_pot_shows_the_pool_that_waits_beside_it(crew, window_of):
    crew.abandon()
    crew.do("/games", {"kind": "pot", "buy_in": 1, "players": ["ana", "cy"], "start": True})
    gm = window_of(crew, size=PHONE)
    gm.sees("20 cr waits at main for the next game of Leviathan Rising")
    expect(gm.page.locator(".pool b")).to_have_text("2 cr")
    gm.go("Books", "Games")
    gm.sees("2 cr is at stake in game g2")
    gm.tap("Give to a church…", "Give")
    assert [pool["amount"] for pool in crew.rows("/pools")] == [2]
    expect(gm.page.get_by_role("alert")).to_have_count(0)


def test_what_is_hard_to_take_back_cannot_be_sent_before_its_preview(crew, window_of):
    crew.do("/players/bo", {"status": "dead"})
    gm = window_of(crew, size=PHONE)
    gm.go("Cast")
    gm.page.get_by_role("link", name="Bo", exact=True).click()
    gm.tap("Estate…")
    gm.choose("heir", "ana")
    gm.sees("Bo pays Ana 100 cr")
    held = gm.hold("**/previews")
    with gm.page.expect_request("**/previews"):
        gm.choose("heir", "cy")
    expect(gm.front.locator(".preview")).to_be_empty()
    expect(gm.button("Hand it over")).to_be_disabled()
    held[0].continue_()
    gm.sees("Bo pays Cy 100 cr")
    gm.tap("Hand it over")
    assert crew.purses() == {"ana": 100, "bo": 0, "cy": 200}
