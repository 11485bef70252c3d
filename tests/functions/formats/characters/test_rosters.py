import csv
import io
import json

import pytest

from sixone_domain.books.coins import Coins
from sixone_domain.core.refusal import Refusal
from sixone_events.values import Coin, Sheet, SheetPatch
from tests.functions.formats.characters.samples import FIXTURES, PARTY, bard, look, read, workbook

ROWS = list(csv.reader(io.StringIO(PARTY)))


def commands(name, content):
    return [character.command() for character in read(name, content)]


def saved(rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows(rows)
    return text.getvalue()


def test_a_roster_gives_each_number_and_its_cell():
    boris, tzel, kira = read("party.csv", PARTY)
    assert (boris.name, boris.purse, boris.currency, boris.npc, boris.warnings) == ("Borís", 1500, "credits", False, [])
    assert boris.sheet == Sheet(
        int_mod=2,
        wis_mod=-1,
        cha_mod=4,
        proficiency_bonus=3,
        gaming_set="expertise",
        sleight_of_hand=7,
        perception=-1,
        passive_perception=9,
    )
    assert boris.sources["wis_mod"] == "9 at line 2, column 4 ('WIS'): (9 - 10) / 2, rounded down"
    assert (tzel.npc, tzel.sheet.passive_perception, kira.name) == (True, 20, "Kira, the Bold")


def test_the_command_holds_only_what_the_file_gave():
    (command,) = commands("a.csv", "name,purse,wis_mod,cha_mod,perception\nBo,5,3,,4")
    assert (command.purse, command.npc) == (5, None)
    assert command.sheet == SheetPatch(wis_mod=3, perception=4, passive_perception=14)


@pytest.mark.parametrize(
    ("text", "checks"),
    [
        ("Name,DEX,WIS\nBo,18,16", (4, 3, 13)),
        ("Name,DEX mod,WIS,Sleight,Perception\nBo,4,16,,", (4, 3, 13)),
        ("Name,DEX,WIS,Sleight,Perception\nBo,18,16,+7,+5", (7, 5, 15)),
        ("Name,WIS,Passive Perception\nBo,12,16", (0, 6, 16)),
        ("Name,Perception\nBo,+3 (18)", (0, 3, 18)),
    ],
)
def test_a_check_without_a_column_follows_from_the_other_numbers(text, checks):
    sheet = read("a.csv", text)[0].sheet
    assert (sheet.sleight_of_hand, sheet.perception, sheet.passive_perception) == checks


@pytest.mark.parametrize(
    ("text", "purses", "doubts"),
    [
        ('Name,Gold\nAna,"1,250"\nBo,"12,400.50"', [125_000, 1_240_050], 0),
        ("Name;Gold\nAna;1,250\nBo;3,5", [125, 350], 1),
        ("Name;Gold\nAna;1.250\nBo;3,5", [125_000, 350], 0),
        ("Name;Gold\nAna;1,250", [125_000], 1),
        ("Name,Platinum\nAna,1.125\nBo,2.5", [1125, 2500], 0),
        ("Name,Money\nAna,150g 23s\nBo,+5gp", [15_230, 500], 0),
        ("Name,Credits\nAna,10k\nBo,1.5k cr", [10_000, 1500], 0),
        ("Name,CP,SP,EP,GP,PP,Total (GP equiv.)\nAna,3,5,0,12,1,22.53", [2253], 0),
        ("Name,Gold,Silver,Total\nAna,2,5,9", [250], 1),
        ("Name,G,S,C\nAna,1,2,3", [123], 0),
        ("Name,Gold,Silver\nAna,10,-3", [970], 1),
        ("Name,Starting gold,Gold on hand\nAna,10,3", [300], 1),
    ],
)
def test_money_is_read_as_people_write_it(text, purses, doubts):
    characters = read("a.csv", text)
    assert ([each.purse for each in characters], len(characters[0].warnings)) == (purses, doubts)


def test_a_roster_is_read_in_a_campaigns_own_coins_and_gold_is_not_converted():
    coins = Coins.own([Coin(symbol="gold mark", worth=240), Coin(symbol="£", worth=20), Coin(symbol="bit", worth=1)])
    (ana,) = read("a.csv", "Name,Gold Marks,Cash (£),Bits\nAna,1,2,3", coins)
    bo, cy = read("a.csv", "Name,Money\nBo,2 gold marks 5 bits\nCy,4 gp", coins)
    assert (ana.purse, bo.purse, cy.purse, ana.warnings + bo.warnings) == (283, 485, 0, [])
    assert cy.other_coins == {"gold": 400}
    assert read("a.json", json.dumps(bard()), coins)[0].purse == 0
    assert "It could be 'Coins: gold mark' or" in look("a.csv", "Name,Money\nBo,2", coins, layout={}).questions[0].text
    assert read("a.csv", "Name,Money\nBo,2", coins, layout={"columns": {"Money": "£"}})[0].purse == 40


@pytest.mark.parametrize("heading", ["Party Member Name", "characterName", "Your character's name", "Who", "Nom"])
def test_names_are_found_under_many_headings(heading):
    (character,) = read("a.csv", f"{heading},Role,Gold,Item name,Item 1 weight\nAna ,Scout,5,rope,10")
    assert (character.name, character.purse) == ("Ana", 500)
    assert character.warnings == ["Not used: column B ('Role'), column D ('Item name'), column E ('Item 1 weight')."]


def test_a_discord_id_is_kept_as_text_and_one_that_a_spreadsheet_rounded_is_not():
    rows = [["Name", "Discord ID"], ["Ana", "800356270543470622"], ["Bo", 800356270543470622]]
    characters = read("a.xlsx", workbook(Party=rows)) + read("a.csv", "Name,Discord ID\nCy,800356270543470000")
    assert [each.outside_ids for each in characters] == [{"discord": "800356270543470622"}, {}, {}]
    assert all("not a whole Discord id" in each.warnings[0] for each in characters[1:])


def test_the_roster_of_a_markdown_note_is_read_as_it_is_shown():
    characters = read("notes", (FIXTURES / "notes.md").read_bytes(), layout={"sheets": {"Purses": True}})
    assert [(each.name, each.purse) for each in characters] == [
        ("Borís", 920),
        ("T'Zel", 30_000),
        ("Kira", 400),
        ("Di", 0),
    ]
    assert characters[0].warnings == [
        "Line 19 is struck out, and is left out.",
        "Line 20 is a total, and is left out.",
    ]


@pytest.mark.parametrize(
    "remark",
    [
        "* after the heist",
        "Note: Bo owes Ana, and Cy",
        "Total gold,9",
        "Party total:,9",
        "[1] see log",
        "Total party gold,9",
        "Gold total,9",
        "Итого,9",
    ],
)
def test_a_remark_or_a_total_is_no_character(remark):
    characters = read("a.csv", f"Name,Gold\nAna*,4\nAverage Joe,5\n{remark}")
    assert [each.name for each in characters] == ["Ana", "Average Joe"] and "Line 4" in characters[0].warnings[0]


def test_a_heading_is_no_slip_if_its_cells_hold_something_else():
    (ana,) = read("a.csv", "Name,WIS,God,Discord\nAna,15,Tyr,ana#1234")
    assert ana.warnings == ["Not used: column C ('God'), column D ('Discord')."]


@pytest.mark.parametrize(
    "cell", ["[[PCs/Ana#Stats]]", "[[Party#PCs\\|Ana]]", "[[#Ana]]", "![[ana.png\\|40]] Ana", "![[a.JPG]] [[Ana]]"]
)
def test_a_wiki_link_gives_only_the_name(cell):
    assert read("a.md", f"| Name | Gold |\n|-|-|\n| {cell} | 4 |")[0].name == "Ana"


def test_the_headings_of_a_character_sheet_are_understood():
    headings = "Name,Class & Level,Total Gold,Sleight of Hand (Dex),Perception (Wis),Pass. Perception,WIS Save"
    (command,) = commands("a.csv", f"{headings}\nBo,Rogue 3,5,+7,+4,19,+2")
    assert (command.purse, command.sheet) == (500, SheetPatch(sleight_of_hand=7, perception=4, passive_perception=19))


SAVED = {
    "semicolons": saved(ROWS, ";"),
    "excel's hint": "sep=;\n" + saved(ROWS, ";"),
    "unicode text": saved(ROWS, "\t").encode("utf-16"),
    "marked utf-8": PARTY.encode("utf-8-sig"),
    "no-break spaces": PARTY.replace("the Bold", "the\xa0Bold"),
    "old mac lines": PARTY.replace("\n", "\r"),
    "title and blanks": saved([["Characters"], ["Friday, late"], [], ROWS[0], [""] * 11, *ROWS[1:]], ";"),
    "fenced": f"```\n{PARTY}```",
    "margins": saved([["", *row, ""] for row in ROWS], ","),
    "lower case": saved([[cell.lower() for cell in ROWS[0]], *ROWS[1:]], ","),
    "repeated headings and totals": saved([*ROWS[:2], ROWS[0], *ROWS[2:], ["Total", "1750"]], ","),
    "totals that are not last": saved([*ROWS[:2], ["Subtotal", "9"], *ROWS[2:], ["Total", "9"], ["Average", "3"]], ","),
    "a column each": saved(zip(*ROWS, strict=True), ","),
    "a blank corner": saved(zip(["", *ROWS[0][1:]], *ROWS[1:], strict=True), ","),
    "markdown": "\n".join(" | ".join(row) for row in [ROWS[0], ["---"] * 11, *ROWS[1:]]),
    "xlsx": workbook(Notes=[["Rumours"]], Party=[[int(c) if c.isdigit() else c for c in row] for row in ROWS]),
}


@pytest.mark.parametrize("way", SAVED)
def test_however_it_was_saved_the_result_is_the_same(way):
    assert commands("party", SAVED[way]) == commands("party.csv", PARTY)


@pytest.mark.parametrize(
    "name",
    [
        "Анна",
        "דוד",
        "Ana™",
        "Büroausgaben",
        "T'Zel",
        "Kira✧Kira",
        "李",
        "a\\b <i>",
        "=1+1",
        "@everyone",
        "x;  y:z",
        "007",
        "N/A",
    ],
)
def test_names_stay_text(name):
    assert read("a.csv", saved([["name", "purse"], [name, 1]], ","))[0].name == name


@pytest.mark.parametrize(
    ("text", "campaign", "purse", "warning"),
    [
        ("name,purse\nBo,430", None, 430, "names no coin"),
        ("name,purse\nBo,430", "credits", 430, None),
        ("name,purse\nBo,430", "gold", 43_000, None),
        ("name,purse\nBo,4 gp 3 sp", None, 430, None),
        ("name,Money\nBo,4", "gold", 400, None),
        ("name;Gold\nBo;2,5", None, 250, None),
        ("name,Purse (GP)\nBo,4", "gold", 400, None),
        ("name,PP,GP,EP,SP,CP\nBo,1,410,1,4,9", "gold", 42_099, None),
        ('name,Credits\nBo,"1,500"', "credits", 1500, None),
        ("name,Gold,npc\nBo,n/a,no", "gold", 0, "gives no money"),
    ],
)
def test_the_coin_comes_from_the_cell_the_heading_or_the_campaign(text, campaign, purse, warning):
    (character,) = read("a.csv", text, campaign)
    assert character.purse == purse
    assert [warning in each for each in character.warnings] == ([True] if warning else [])


@pytest.mark.parametrize(
    ("text", "abilities", "wis_mod"),
    [
        ("name,Wisdom\nBo,14", None, 2),
        ("name,WIS\nBo,+3", None, 3),
        ("name,WIS,INT\nBo,3,−1", None, 3),
        ("name,WIS\nBo,14 (+2)", None, 2),
        ("name,WIS\nBo,+2 (14)", None, 2),
        ("name,WIS score\nBo,3", "modifiers", -4),
        ("name,WIS Mod.\nBo,3", "scores", 3),
        ("name,WIS,WIS mod\nBo,14,3", None, 3),
        ("name,WIS\nBo,3", "scores", -4),
        ("name,WIS\nBo,3", "modifiers", 3),
    ],
)
def test_scores_are_told_from_modifiers(text, abilities, wis_mod):
    assert read("a.csv", text, abilities=abilities)[0].sheet.wis_mod == wis_mod


def test_familiar_columns_that_a_sheet_lacks_are_named_and_skipped():
    (character,) = read("a.csv", "Player,Character,Class,Level,#Debts\nsomeone,Bo,Rogue,9,many")
    assert (character.name, character.sheet.proficiency_bonus) == ("Bo", 4)
    assert character.warnings == ["Not used: column A ('Player'), column C ('Class')."]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,WIS\nBo,3", r"line 1, column 2 \('WIS'\): is 3 a score or a modifier\?"),
        ("name,WIS,INT\nBo,14,-1", "a score or a modifier"),
        ("name,purse,wisdon\nBo,1,2", r"line 1, column 3 \('wisdon'\): what does this column hold"),
        ("foo,bar\nBo,1", "no column is headed Name"),
        ("name,purse\nBo,1\n\nCy,lots", r"line 4, column 2 \('purse'\): Cannot read the amount 'lots'"),
        ('name,notes,purse\nBo,"a\nb",1\nCy,,-5', "line 4, column 3 .* negative"),
        ("name,purse\nBo,1,500", "column 3: .*'500'. It has no heading"),
        ("name,gold\nBo,1.500", "point can be read two ways; write 1500 gp or 1.5 gp"),
        ("name;gold\nAna;2,5\nBo;2.5\nCy;1,250", "both decimal commas and decimal points"),
        ("name,purse\n,5", "line 2: .* needs a name"),
        ("name,GP,gold\nBo,1,1", "column 3 .*could be 'Coins: gp'"),
        ("name,GP,PP\nBo,1,14", "'Coins: pp' or 'Passive Perception'"),
        ("name,prof\nBo,-1", "proficiency bonus cannot be -1"),
        ("name,WIS\nBo,45", "not an ability score"),
        ("name,WIS\nBo,14 (+3)", "does not give the modifier"),
        ("name,gaming_set\nBo,sometimes", "none, proficient or expertise"),
        ('name,purse\n"Bo,1\nCy,2', "line 2: check the quotation marks"),
        ("Name,Qty,Value (gp)\nRope,1,5", "'Qty'.: what does"),
        ("name,purse\n", "no characters"),
    ],
)
def test_a_refusal_names_the_line_the_column_and_the_cause(text, message):
    with pytest.raises(Refusal, match=f"^a.csv.*{message}"):
        read("a.csv", text)


def test_a_spreadsheets_float_noise_is_not_a_fraction_of_a_coin():
    assert read("a.xlsx", workbook(Party=[["Name", "Gold"], ["Bo", 0.1 + 0.2]]))[0].purse == 30


def test_a_formula_without_a_saved_result_is_not_taken_for_a_blank():
    with pytest.raises(Refusal, match=r"a.xlsx, sheet 'Party', line 2, column 2 .*=1\+1"):
        read("a.xlsx", workbook(Party=[["Name", "Gold"], ["Bo", "=1+1"]]))
