"""One person stays one person, and an import does what its preview showed."""

import base64
import json

import pytest

from tests.functions.formats.characters.samples import bard
from tests.harness import Party, refusal

ACTOR = json.dumps(bard())
ROSTER = "Name,Gold,WIS,CHA\nBorís,5,14,8\nDi,7,10,10"


@pytest.fixture
def gold(party):
    return Party(party.http, cast=(), name="Gold", currency="gold")


def preview(party, *texts, **more):
    files = [{"name": f"file{n}", "content": base64.b64encode(text.encode()).decode()} for n, text in enumerate(texts)]
    return party.post("/imports/preview", {"files": files, **more}).raise_for_status().json()


def post(party, characters):
    return party.do("/imports", {"characters": [each["character"] for each in characters]})


def bring_in(party, *texts, **choices):
    before, shown = party.purses(), preview(party, *texts, choices=choices)["characters"]
    players = post(party, shown)["players"]
    for row, player in zip(shown, players, strict=True):
        assert (row["sheet"], row["updates"]) == (player["sheet"], player["id"] if player["id"] in before else None)
        assert (row["question"], player["purse"]) == (None, before.get(player["id"], row["purse"]))
    assert party.get("/audit")["problems"] == []
    return shown


@pytest.mark.parametrize("known", [False, True])
def test_an_actor_and_a_roster_that_names_her_are_one_character(gold, known):
    if known:
        bring_in(gold, ACTOR)
    for _ in range(2):
        boris, _ = bring_in(gold, ACTOR, ROSTER)
    assert gold.purses() == {"boris": 41_099, "di": 700}
    assert (boris["files"], boris["sheet"]["cha_mod"], boris["sheet"]["sleight_of_hand"]) == (["file0", "file1"], -1, 5)
    assert "The CHA modifier of -1 in file1 replaces the 3 in file0." in boris["warnings"]


def test_files_that_were_read_apart_are_previewed_together(gold):
    read = preview(gold, ACTOR)["read"] + preview(gold, ROSTER)["read"]
    assert [(row["name"], row["purse"]) for row in preview(gold, read=read)["characters"]] == [
        ("Borís", 41_099),
        ("Di", 700),
    ]


@pytest.mark.parametrize("with_ids", [True, False])
def test_an_app_that_joins_separate_previews_makes_no_twin(gold, with_ids):
    bring_in(gold, ACTOR)
    rows = preview(gold, ACTOR)["characters"] + preview(gold, ROSTER)["characters"]
    for row in () if with_ids else rows:
        row["character"].pop("id", None)
    post(gold, rows)
    assert gold.purses() == {"boris": 41_099, "di": 700}


def test_a_renamed_actor_and_a_roster_with_the_old_name_merge(gold):
    bring_in(gold, ACTOR)
    bring_in(gold, json.dumps(bard({"name": "The Bear"})), ROSTER)
    assert list(gold.purses()) == ["boris", "di"]


def test_another_actor_of_the_same_name_is_not_the_known_one(gold):
    bring_in(gold, ACTOR)
    bring_in(gold, ACTOR, json.dumps(bard({"_id": "other"})), namesakes={"Borís": "apart"})
    assert list(gold.purses()) == ["boris", "boris-2"]


def test_a_rosters_abilities_leave_the_training_that_an_actor_showed(gold):
    bring_in(gold, json.dumps(bard({"system.skills.prc.value": 1, "flags.dnd5e.observantFeat": True})))
    sheet = bring_in(gold, "Name,DEX,WIS\nBorís,14,14")[0]["sheet"]
    assert (sheet["sleight_of_hand"], sheet["perception"], sheet["passive_perception"]) == (5, 5, 20)


def test_apostrophes_and_spaces_do_not_make_another_name(gold):
    bring_in(gold, "Name,Gold\nK’Var,5")
    bring_in(gold, "Name,Gold\nk'var ,5")
    gold.do("/imports", {"characters": [{"name": "KʼVar", "purse": 9}]})
    assert gold.purses() == {"kvar": 500}
    assert [gold.get("/players", name=name)["players"][0]["id"] for name in ("K'Var", "K’Var")] == ["kvar", "kvar"]


@pytest.mark.parametrize(("answer", "purses"), [("same", [300]), ("apart", [300, 400])])
def test_two_rows_for_one_new_name_are_asked_about(gold, answer, purses):
    roster = "Name,Gold\nAna,3\nana ,4"
    assert [row["asks"] for row in preview(gold, roster)["characters"]] == ["namesakes", "namesakes"]
    for _ in range(2):
        bring_in(gold, roster, namesakes={"Ana": answer})
    assert list(gold.purses().values()) == purses


def test_one_row_for_two_namesakes_is_asked_about(gold):
    gold.do("/imports", {"characters": [{"name": "Guard"}, {"name": "Guard"}]})
    (row,) = preview(gold, "Name,Prof\nGuard,4")["characters"]
    assert (row["asks"], row["candidates"]) == ("updates", ["guard", "guard-2"])
    assert refusal(gold.post("/imports", {"characters": [row["character"]]})) == (409, "ambiguous_name")
    assert bring_in(gold, "Name,Prof\nGuard,4", updates={row["row"]: "guard-2"})[0]["updates"] == "guard-2"


def test_a_row_says_that_it_updates_the_dead_and_can_be_switched(gold):
    bring_in(gold, ACTOR)
    gold.do("/players/boris", {"status": "dead"})
    (row,) = preview(gold, ACTOR)["characters"]
    assert (row["updates"], row["status"]) == ("boris", "dead") and "is dead" in row["warnings"][0]
    bring_in(gold, ACTOR, updates={"1": None})
    assert bring_in(gold, ACTOR)[0]["updates"] == "boris-2"
    bring_in(gold, "Name,Prof\nStranger,5", updates={"1": "boris"})
    assert gold.purses() == {"boris": 41_099, "boris-2": 41_099}


def test_numbers_that_were_typed_for_a_new_character_are_protected(gold):
    gold.do("/players", {"name": "Borís", "sheet": {"wis_mod": 4}})
    sheet = bring_in(gold, ROSTER)[0]["sheet"]
    assert (sheet["wis_mod"], sheet["perception"], sheet["cha_mod"]) == (4, 4, -1)


def test_undoing_an_import_puts_back_the_outside_ids_but_not_a_later_link(gold):
    gold.do("/players", {"name": "Borís", "outside_ids": {"foundry": "old"}})
    seq = post(gold, preview(gold, ACTOR, "Name,Discord ID\nBorís,800356270543470622")["characters"])["seq"]
    gold.do("/players/boris/outside-ids", {"outside_ids": {"matrix": "@b"}})
    assert len(gold.get("/players/boris")["player"]["outside_ids"]) == 3
    gold.do("/undo", {"seq": seq})
    assert gold.get("/players/boris")["player"]["outside_ids"] == {"foundry": "old", "matrix": "@b"}
    assert gold.get("/audit")["problems"] == []


def test_the_largest_import_fits_in_one_preview(gold):
    headings = "Name,Gold,Silver,DEX,INT,WIS,CHA,Level,Gaming,Class,Total,Discord ID"
    roster = headings + "".join(f"\nGuard {n},1,2,10,11,12,13,4,yes,Bard,9,800356270543470622" for n in range(200))
    read = preview(gold, roster)["read"]
    assert len(post(gold, preview(gold, read=read * 2)["characters"])["players"]) == 200
    assert refusal(gold.post("/imports/preview", {"read": [*read, read[0] | {"name": "Di"}]})) == (413, "too_large")


def test_one_id_under_two_names_is_refused(party):
    twice = {"characters": [{"id": "ana", "name": "Ana"}, {"id": "ana", "name": "Di"}]}
    assert refusal(party.post("/imports", twice)) == (422, "malformed")


def test_a_group_actor_and_a_funds_row_are_funds_and_stay_one_each(gold):
    group = json.dumps({"name": "Tin Lantern", "type": "group", "system": {"currency": {"gp": 340}}, "items": []})
    funds = ["Party Fund", "The Treasury", "group’s kitty", "Ship funds (shared)", "Tin Lantern"]
    roster = "Name,Gold\n" + "\n".join(f"{name},1" for name in [*funds, "Kitty", "Fundin", "Party Pete"])
    for _ in range(2):
        post(gold, preview(gold, group, roster)["characters"])
    assert {fund["name"]: fund["purse"] for fund in gold.get("/funds")["funds"]} == {
        **dict.fromkeys(funds, 100),
        "Tin Lantern": 34_000,
    }
    assert list(gold.purses()) == ["kitty", "fundin", "party-pete"]
    assert gold.get("/audit")["problems"] == []


def test_the_gm_says_what_is_a_fund_and_an_undo_takes_it_back(gold):
    shown = preview(gold, "Name,Gold\nBank,1\nThe Heron,2", choices={"funds": {"bank": False, "The Heron": True}})
    seq = post(gold, shown["characters"])["seq"]
    assert (gold.purses(), gold.get("/funds")["funds"][0]["name"]) == ({"bank": 100}, "The Heron")
    gold.do("/undo", {"seq": seq})
    assert gold.get("/funds")["funds"] == []


@pytest.mark.parametrize("name", ["Riswynn (Dwarf Rogue)", "Riswynn Holderhek", "Riswyn", "Ríswynn", "Ris-wynn"])
def test_a_name_like_a_known_one_is_asked_about_once(gold, name):
    bring_in(gold, "Name,Gold\nRiswynn,5")
    (row,) = preview(gold, f"Name,Gold\n{name},5")["characters"]
    assert (row["asks"], row["candidates"]) == ("updates", ["riswynn"])
    bring_in(gold, f"Name,Gold\n{name},5", updates={"1": "riswynn"})
    bring_in(gold, f"Name,Gold\n{name},5")
    assert gold.purses() == {"riswynn": 500}


@pytest.mark.parametrize("texts", [["Name,Gold\nRiswynn (Rogue),5\nRiswynn,5"], ["Name\nAna", "Name\nAna Reed"]])
@pytest.mark.parametrize(("answer", "count"), [("same", 1), ("apart", 2)])
def test_like_names_in_one_import_are_asked_about(gold, texts, answer, count):
    first, second = preview(gold, *texts)["characters"]
    assert (first["asks"], second["asks"]) == (None, "namesakes")
    bring_in(gold, *texts, namesakes={second["name"]: answer})
    assert len(gold.purses()) == count


def test_names_that_differ_on_purpose_need_no_question(gold):
    bring_in(gold, "Name\nFili\nGuard 1\nAna\nAna Reed\nCook (day)\nCook (night)")
    bring_in(gold, "Name\nKili\nGuard 2\nBo Reed")
    assert len(gold.purses()) == 9


@pytest.mark.parametrize(("rate", "purse"), [(10, 125), (0, 0)])
def test_coins_of_another_currency_wait_for_a_rate(party, rate, purse):
    (row,) = preview(party, "Name,Gold\nDi,12.55")["characters"]
    assert (row["asks"], row["other_coins"]) == ("rates", {"gold": 1255})
    bring_in(party, "Name,Gold\nDi,12.55", rates={"gold": rate})
    assert party.purses()["di"] == purse


def test_importing_again_shows_each_difference_and_books_those_that_are_chosen(party):
    party.do("/funds", {"name": "Heron", "purse": 50})
    roster = "Name,Credits\nAna,130\nBo,70\nCy,100\nHeron,20"
    shown = preview(party, roster)["characters"]
    assert [row["difference"] and row["difference"]["amount"] for row in shown] == [30, -30, None, -30]
    post(party, shown)
    assert party.purses() == {"ana": 100, "bo": 100, "cy": 100}
    booked = preview(party, roster, choices={"book": ["1", "3", "4"]})["characters"]
    seq = post(party, booked)["seq"]
    assert (party.purses(), party.get("/funds")["funds"][0]["purse"]) == ({"ana": 130, "bo": 100, "cy": 100}, 20)
    assert not any(row["change"] for row in party.get("/recap", after=seq - 1)["changes"])  # It is on the sheets.
    again = party.post("/imports", {"characters": [row["character"] for row in booked]})
    assert refusal(again) == (409, "moved_on")
    party.do("/undo", {"seq": seq})
    assert (party.purses()["ana"], party.get("/audit")["problems"]) == (100, [])


def test_a_file_without_coins_has_no_difference_to_book(party):
    assert preview(party, "Name,Prof\nAna,3", choices={"book": ["1"]})["characters"][0]["difference"] is None


def test_a_hidden_purse_stays_out_of_the_public_log_when_its_difference_is_booked(party):
    post(party, preview(party, "Name,Type,Credits\nVex,NPC,7654321")["characters"])
    post(party, preview(party, "Name,Credits\nVex,8765432", choices={"book": ["1"]})["characters"])
    assert party.get("/players/vex")["player"]["purse"] == 8_765_432
    log = json.dumps(party.get("/log", key=party.key_for("reader")))
    assert "Vex" in log and not any(figure in log.replace(",", "") for figure in ("7654321", "8765432", "1111111"))
    assert party.get("/audit")["problems"] == []


def test_a_rosters_layout_is_remembered_until_it_is_undone(gold):
    def read(rows, **layout):
        text = "Postac,Type,Stash,Luck\nBorís,PC,5,1\nSmith,NPC,9,2\nJeder,,7,\n" + rows
        file = {"name": "cast.csv", "content": base64.b64encode(text.encode("cp1252")).decode()}
        return preview(gold, files=[file], layout=layout)

    columns = {"Postac": "name", "Stash": "gp", "Luck": "ignore"}
    first = read("", columns=columns, lines={"4": "skip"}, encoding="cp1252")
    gold.do(
        "/imports", {"characters": [each["character"] for each in first["characters"]], "remember": first["remember"]}
    )
    again = read("\nZoë,PC,3,4")
    assert [(each["name"], each["purse"]) for each in again["read"]] == [("Borís", 500), ("Smith", 900), ("Zoë", 300)]
    assert "stands under a row that you left out" in read("Rope,,1,")["questions"][0]["text"]
    assert gold.get("/audit")["problems"] == []
    gold.do("/undo", {"seq": gold.get("")["seq"]})
    assert read("")["questions"]
