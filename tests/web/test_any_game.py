"""The page runs a game from the ledger's description of it alone."""

import pytest
from playwright.sync_api import expect

from tests.domain.games.test_registry import register  # noqa: F401
from tests.web.windows import PHONE


@pytest.mark.parametrize("like", ["leviathan", "sw5e"])
def test_a_game_under_a_second_name_is_played_to_its_payout(register, crew, window_of, like):  # noqa: F811
    register(like, "kraken")
    gm = window_of(crew)
    gm.tap("Open a game")
    gm.field("Kraken").check()
    gm.front.locator("[name=players][value=cy]").uncheck()
    gm.unfold("Table, church and house rules")
    expect(gm.field("The winner makes the sacrifice")).to_be_visible(visible=like == "leviathan")
    if like == "leviathan":
        gm.field("The winner makes the sacrifice").uncheck()
    gm.tap("Open the game", "Real dice")
    gm.unfold("The odds")
    if like == "leviathan":
        gm.throw((6, 6), (1, 1))
        gm.sees("7 fails.")
        gm.sees("Wins this deal")
        gm.throw((2, 2), (3, 4))
        gm.sees("Ana wins the pool of 20 cr")
    else:
        gm.sees("Worst loss")
        for face in 2, 1:
            for die in range(2):
                gm.press(gm.button(f"d4 showing {face}").nth(die))
        expect(gm.page.locator(".pairings")).to_contain_text("Bo pays Ana 10 cr")
    assert crew.purses() == {"ana": 110, "bo": 90, "cy": 100}
    gm.go("Books", "Games", "Kraken")
    gm.go("Cast", "Ana")
    gm.sees("Kraken. ")


def test_a_game_without_dice_is_settled_undone_disputed_and_voided(crew, window_of):
    gm, cy = window_of(crew), window_of(crew, crew.key_for("player", "cy"), PHONE)
    gm.tap("Open a game")
    gm.front.locator("[name=kind][value=pot]").check()
    gm.front.locator("[name=players][value=cy]").uncheck()
    gm.field("Start at once").uncheck()
    gm.tap("Open the game")
    cy.tap("Buy in: Cy")
    expect(gm.page.locator(".pool")).to_contain_text("30 cr")
    gm.tap("Start the game")
    (move,) = crew.get("/games/g1")["game"]["actions"]["moves"]
    expect(cy.page.locator(".deck button")).to_have_text(["Bet…", "Fold…"])
    cy.check()

    def name(*winners):
        gm.tap(f"{move['label']}…")
        for winner in winners:
            gm.field(winner).check()
        gm.tap(move["label"])

    name()
    gm.sees("Tick at least one.")
    gm.check()
    gm.tap("Close")
    name("Bo")
    cy.sees("Bo wins")
    gm.tap("Undo…", "Undo")
    name("Ana", "Cy")
    expect(cy.page.locator(".seats li", has_text="Winner").locator(".name")).to_have_text(["Ana", "Cy"])
    expect(cy.page.locator(".deck .lines li")).to_have_count(2)
    assert crew.purses() == {"ana": 105, "bo": 90, "cy": 105}

    cy.tap("Accuse…")
    cy.choose("accused", "ana")
    cy.tap("Accuse")
    cy.sees("Cy accuses Ana")
    gm.tap("Void…")
    gm.field("Reason").fill("Marked cards")
    gm.tap("Void the game")
    gm.sees("This game is void")
    assert crew.purses() == {"ana": 100, "bo": 100, "cy": 100}
