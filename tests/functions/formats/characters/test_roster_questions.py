"""A roster is read rightly, or it raises a question, and is then read rightly once that is answered."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.tables.questions import answered
from tests.functions.formats.characters.samples import look, read, workbook

TWO = "Name,Gold\nAna,10\nBo,4\n"
BOTH = {"Ana": 1000, "Bo": 400}


def settle(name, content, choose, **told):
    """Answer each question as `choose` says, and return what is read and the questions."""
    told, asked = {"layout": {}, **told}, []
    while (found := look(name, content, "gold", **told)).questions:
        assert not found.read and len(asked) < 20
        asked.append(question := found.questions[0])
        label = choose(question)
        told = answered(told, next(each.sets for each in question.answers if label in each.label))
    return found.read, asked


def purses(readings):
    return {each.name: each.purse for each in readings}


@pytest.mark.parametrize(
    ("text", "cause", "answer", "result"),
    [
        (TWO + "Total,14\nPer player,7", "stands under a total", "No", BOTH),
        (TWO + "Razem,14\nEach,7", "the sum of the rows", "No", BOTH),
        (TWO + "Per player,7", "may be a share", "No", BOTH),
        (TWO + "\nJeder,7", "may be a share", "No", BOTH),
        ("Name,Gold,Status\nAna,10,\nBo,4,\nCy,3,dead", "is marked 'dead'", "No", BOTH),
        (TWO + "Cy,14", "the sum of the rows", "Yes", BOTH | {"Cy": 1400}),
        (TWO + "Total before tax,20", "may be a total", "No", BOTH),
        (TWO + "\nGems not included", "reads like a note", "No", BOTH),
        (TWO + "Ana owes the ferryman,3", "reads like a note", "No", BOTH),
        (TWO + "Cy", "nothing but a name", "Yes", BOTH | {"Cy": 0}),
        (TWO + "\nItem,Qty\nRope,2", "another table", "Leave out", BOTH),
        (TWO + "Cy,lots", "'lots'", "Leave it out", BOTH),
        ("Name,Gold\nCy,3\n\nCharacter,Gold,Prof\nAna,10,2\nBo,4,2", "another table", "The later", BOTH),
        ("Name,Gold,Stash\nAna,9,1\nBo,4,", "'Stash'", "Purse", BOTH),
        ("Name,Gold,Cash\nAna,9,1\nBo,4,", "'Cash'", "Purse", BOTH),
        ("Name,Gold,Luck,Kills\nAna,10,1,2\nBo,4,3,4", "'Luck'", "None of the 2", BOTH),
        ("Name,Total\nAna,10\nBo,4", "'Total'", "Purse", BOTH),
        ("Name,Gold,PP\nAna,10,14\nBo,4,9", "'PP'", "Passive", BOTH),
        ("Name,Gold,Perception\nAna,10,14\nBo,4,12", "'Perception'", "Passive", BOTH),
        ("Name,Gold,CR\nAna,10,5\nBo,4,1", "'CR'", "Not used", BOTH),
        ("Postać,Gold\nAna,10\nBo,4", "Which has the names", "column A", BOTH),
        ("Name,Gold,Date\nAna,10,May\nBo,4,June", "a money sheet", "roster", BOTH),
    ],
)
def test_a_doubt_is_a_question_and_its_answer_settles_it(text, cause, answer, result):
    found, asked = settle("a.csv", text, lambda _: answer)
    assert cause in asked[0].text and purses(found) == result
    with pytest.raises(Refusal, match=cause):
        read("a.csv", text, "gold")


@pytest.mark.parametrize(
    ("encoding", "name"), [("cp1252", "Borís"), ("cp1251", "Анна Рид"), ("cp932", "田中太郎"), ("cp1250", "Łucja")]
)
def test_a_name_that_rests_on_a_guessed_encoding_is_confirmed(encoding, name):
    found, asked = settle("a.csv", f"Name,Gold\n{name},41".encode(encoding), lambda _: name)
    assert (purses(found), [each.kind for each in asked]) == ({name: 4100}, ["encoding"])


def test_an_encoding_that_no_name_rests_on_needs_no_question():
    assert purses(read("a.csv", "Name,Gold,Class\nAna,1,Rôdeur".encode("cp1252"))) == {"Ana": 100}


@pytest.mark.parametrize(("answer", "names"), [("All", ["Ana", "Bo"]), ("'Rivals'", ["Bo"])])
def test_a_second_tab_like_the_first_is_asked_about(answer, names):
    tabs = {"Party": [["Name", "Gold", "WIS"], ["Ana", 1, 12]], "Rivals": [["Name", "Gold"], ["Bo", 2]]}
    found, asked = settle("a.xlsx", workbook(**tabs, Places=[["Name"], ["Waterdeep"]]), lambda _: answer)
    assert (list(purses(found)), len(asked)) == (names, 1)


def test_a_tab_of_payments_beside_the_roster_is_not_read():
    book = workbook(Log=[["Date", "Character", "Gold"], ["May", "Ana", 5]], Party=[["Name", "Gold"], ["Ana", 1]])
    found = look("a.xlsx", book, "gold")
    assert (purses(found.read), found.may_be_a_money_sheet) == ({"Ana": 100}, True)


def test_a_name_that_the_campaign_knows_is_not_doubted():
    assert purses(look("a.csv", TWO + "Cy,14\nDi", "gold", known={"cy", "di"}).read) == BOTH | {"Cy": 1400, "Di": 0}


@pytest.mark.parametrize(
    "text",
    [
        "Name,Type\nAna,PC\nBo,NPC",
        "Name,PC/NPC\nAna,pc\nBo,npc (ally)",
        "Name,PC?\nAna,yes\nBo,no",
        "Name,NPC\nAna,\nBo,x",
        "Name,Played by\nAna,somebody\nBo,NPC",
    ],
)
def test_a_column_says_who_is_an_npc(text):
    assert [bool(each.npc) for each in read("a.csv", text)] == [False, True]


def test_a_note_that_speaks_of_an_npc_makes_nobody_one():
    assert read("a.csv", "Name,Notes\nAna,NPC contact in the docks")[0].npc is None


def test_a_column_says_what_is_a_fund():
    assert [each.fund for each in read("a.csv", "Name,Kind,Gold\nBank,NPC,1\nThe Heron,Fund,3")] == [False, True]


def test_the_grid_shows_each_role_and_each_fate():
    grid = look("a.csv", "Party\nName,Gold,Luck\nAna,10,1\nTotal,10\nEach,5", "gold", layout={}).grid
    assert [column.role for column in grid.columns] == ["name", "gp", None]
    assert [row.fate for row in grid.rows] == ["left_out", "heading", "new", "left_out", "question"]
    assert grid.rows[2].text == "10 gp"


def test_a_roster_without_headings_is_read_by_letters_and_a_wrong_role_is_refused():
    layout = {"headings": 0, "columns": {"A": "name", "B": "sp"}}
    assert purses(read("a.csv", "Ana,100\nBo,40", layout=layout)) == BOTH
    with pytest.raises(Refusal, match="'glod' is no role"):
        read("a.csv", TWO, layout={"columns": {"Gold": "glod"}})


@seed(6)
@settings(max_examples=100, deadline=None, database=None)
@given(
    st.dictionaries(st.sampled_from(["Ana", "Bo Marsh", "Cy the Bold", "T'Zel"]), st.integers(1, 9), min_size=2),
    st.sampled_from(["Gold", "Purse", "Loot", "Total"]),
    st.sampled_from(["", "Total", "Everyone", "Party"]),
    st.sampled_from(["", "Per player,3", "Counted after the heist", "* rounded", "\nItem,Qty\nRope,2"]),
    st.booleans(),
)
def test_whatever_surrounds_a_roster_it_is_right_once_answered(party, heading, total, below, titled):
    lines = [*(["Our purses", ""] if titled else []), f"Name,{heading}", *(f"{n},{gp}" for n, gp in party.items())]
    if total:
        lines += [f"{total},{sum(party.values())}", below]
    elif not below.startswith("Per"):
        lines += [below]

    def truthfully(question):
        if question.kind == "column":
            return "Purse"
        if "another table" in question.text:
            return "Leave out"
        return "Yes" if lines[question.line - 1].split(",")[0] in party else "No"

    found, _ = settle("a.csv", "\n".join(lines), truthfully)
    assert purses(found) == {name: 100 * gold for name, gold in party.items()}
