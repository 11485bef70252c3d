"""The page speaks plainly, and tells namesakes, NPCs and the dead apart."""

import pytest
from playwright.sync_api import expect

from tests.harness import Party
from tests.web.windows import PHONE


@pytest.fixture
def wake(crew):
    """Ana has accused Bo, rolled last and died. Two guards look on."""
    for name in "Guard", "guard":
        crew.do("/players", {"name": name, "npc": True, "hidden": name == "Guard"})
    crew.roll(crew.leviathan(), "ana", 1, 1)
    crew.do("/disputes", {"game": "g1", "accuser": "ana", "accused": "bo"})
    crew.do("/players/ana", {"status": "dead"})
    return crew


def options(window, name):
    return window.front.locator(f"select[name={name}] option").all_text_contents()


def chosen(window):
    return window.front.locator("select:enabled").evaluate_all("(all) => all.map((select) => select.value)")


def test_lists_and_forms_mark_them_and_suggest_only_the_living(wake, window_of):
    gm, guards = window_of(wake, size=PHONE), ["Guard (guard, NPC, hidden)", "guard (guard-2, NPC)"]
    gm.sees("Ana dies")
    gm.tap("Accuse…")
    assert (options(gm, "accuser"), chosen(gm)) == (["Choose…", "Bo", "Cy", *guards], ["", ""])
    gm.tap("Close")
    gm.go("Books")
    gm.unfold("Others")
    for name in "Ana dead", "Guard (guard) NPC hidden", "guard (guard-2) NPC":
        expect(gm.page.locator(".accounts").get_by_text(name, exact=True)).to_be_visible()
    gm.tap("Pay…", "Loan")
    lenders = ["Bo", "Cy", "The world (loot, shops)", *guards, "Ana (dead)"]
    assert (options(gm, "from"), chosen(gm)) == (lenders, ["bo", "cy"])
    gm.check()
    gm.tap("Close")
    gm.go("Disputes", "accuses Bo")
    gm.tap("Rule…")
    assert options(gm, "winner") == ["Choose…", "Bo"]


def test_a_dead_characters_phone_cannot_accuse_and_pays_only_by_choice(wake, window_of):
    ana = window_of(wake, wake.key_for("player", "ana"), PHONE)
    ana.sees("Ana dies")
    ana.page.get_by_role("list", name="Seats").wait_for()
    expect(ana.button("Accuse…")).to_have_count(0)
    ana.go("Books")
    ana.tap("Pay…")
    assert chosen(ana) == ["", "bo"]


def test_a_refused_field_is_named_in_plain_words(http, window_of):
    gm = window_of(Party(http, cast=()))
    gm.field("Characters").first.fill("Ana\n" + "x" * 201)
    gm.tap("Add the cast")
    gm.sees("Name of character 2 must have at most 200 characters.")
    gm.forgive("422")


def test_seats_and_odds_mark_npcs_and_the_dead(crew, window_of):
    crew.do("/players/cy", {"npc": True})
    crew.leviathan()
    crew.do("/players/bo", {"status": "dead"})
    gm = window_of(crew, size=PHONE)
    expect(gm.page.locator(".seats .tag")).to_have_text(["To roll", "Dead", "In"])
    gm.unfold("The odds")
    expect(gm.page.get_by_role("rowheader", name="Cy")).to_have_text("Cy NPC")
    gm.check()


def test_the_ids_of_namesakes_are_not_cut_off_among_those_to_seat(wake, window_of):
    wake.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["guard", "guard-2"], "table": "corner"})
    gm = window_of(wake)
    gm.tap("Another table…")
    name = gm.front.locator(".choices bdi", has_text="guard-2").first
    assert name.evaluate("(name) => name.scrollWidth <= name.clientWidth && name.scrollHeight <= name.clientHeight")
