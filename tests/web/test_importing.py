"""The page previews all the files together, and each row can be switched."""

import json

from tests.functions.formats.characters.samples import bard
from tests.web.windows import PHONE


def test_files_merge_and_the_gm_settles_who_is_who(crew, window_of):
    crew.do("/players/bo", {"status": "dead"})
    files = {
        "boris.json": json.dumps(bard({"system.currency": {"gc": 70}})),
        "party.csv": "Name,Credits,Class\nBorís,5,Bard\nBo,6,\nGuard,1,\nGuard,2,\nCyril,9,",
    }
    gm = window_of(crew, size=PHONE)
    gm.go("Cast")
    gm.page.locator(".drop input").set_input_files(
        [{"name": name, "mimeType": "text/plain", "buffer": text.encode()} for name, text in files.items()]
    )
    gm.sees("From boris.json and party.csv")
    gm.sees("Bo, who is dead and keeps their purse")
    gm.tap("Import")
    gm.page.get_by_role("alert").get_by_text("Are they one character?").wait_for()
    for name, value in ("updates-3", "+"), ("namesakes-4", "same"), ("updates-6", "cy"):
        gm.choose(name, value)
        gm.rest()
    gm.sees("Updates the sheet of Cy")
    gm.tap("Import")
    assert crew.purses() == {"ana": 100, "bo": 100, "cy": 100, "boris": 70, "bo-2": 6, "guard": 1}


def test_a_rosters_questions_are_answered_beside_its_grid(crew, window_of):
    roster = "Name,Type,Credits,Stash\nAna,PC,130,\nZoë,NPC,3,4\nParty Fund,,300,\nTotal,,433,\nPer player,,7,"
    gm = window_of(crew, size=PHONE)
    gm.go("Cast")
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": roster.encode("cp1252")}
    gm.page.locator(".drop input").set_input_files([file])
    gm.sees("stands under a total")
    gm.tap("Continue")
    gm.sees("Answer the questions above first.")
    gm.tap("'Zoë' (Western European)")
    gm.choose("role-D", "purse")
    gm.rest()
    gm.tap("No, leave it out")
    gm.sees("3 rows will be read.")
    gm.tap("Continue")
    gm.sees("2 characters and 1 fund found")
    gm.page.get_by_role("checkbox", name="Book the difference").check()
    gm.sees("who will have 130 cr")
    gm.front.locator(".previewed", has_text="Party Fund").get_by_label("Keep the coin hidden").check(), gm.rest()
    gm.tap("Import")
    assert crew.get("/players/zoe")["player"]["hidden"] and crew.get("/funds")["funds"][0]["hidden"]
    assert crew.purses() == {"ana": 130, "bo": 100, "cy": 100, "zoe": 7}
    assert (crew.get("/players/zoe")["player"]["npc"], crew.get("/funds")["funds"][0]["purse"]) == (True, 300)


def test_coins_of_another_currency_wait_for_a_rate(crew, window_of):
    gm = window_of(crew, size=PHONE)
    gm.go("Cast")
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": b"Name,Gold\nDi,12"}
    gm.page.locator(".drop input").set_input_files([file])
    gm.sees("What is 1 gp worth?")
    gm.page.get_by_label("1 gp is worth").fill("10")
    gm.page.keyboard.press("Tab")
    gm.sees("New, with 120 cr")
    gm.tap("Import")
    assert crew.purses()["di"] == 120


def test_the_gm_says_which_kind_a_file_is(crew, window_of):
    gm = window_of(crew, size=PHONE)
    gm.go("Cast")
    file = {"name": "party.csv", "mimeType": "text/csv", "buffer": b"Name,Credits,Date\nDi,12,in spring"}
    gm.page.locator(".drop input").set_input_files([file])
    gm.tap("This is a roster", "See how party.csv is read", "This is a money sheet", "This is a roster", "Import")
    assert crew.purses()["di"] == 12
