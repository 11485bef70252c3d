import pytest

from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.tables.grid import Window, grid_of
from sixone_functions.formats.tables.layout import Layout
from sixone_functions.formats.tables.questions import encoding_questions
from sixone_functions.formats.tables.read import read_tables
from sixone_functions.formats.tables.table import Kind
from sixone_functions.formats.tables.worksheet import chosen_tables, lay_out
from sixone_functions.formats.uploads import Allowance, Upload

KIND = Kind("a list", 1000, lambda cells: "Who" in cells)
NOTE = "# One\n|Who|x|x|\n|-|-|-|\n|a|1|2|\n|b|3|4|\n\n|Who|y|\n|-|-|\n|c|5|\n"


def laid_out(content, name="a.md", **told):
    layout = Layout(**told)
    upload = Upload(name, content, Allowance(), layout.encoding)
    tables = read_tables(upload, KIND)
    return upload, tables, lay_out(chosen_tables(tables, layout) or tables, KIND, layout)


def test_a_layout_names_tabs_lines_and_columns():
    upload, tables, [sheet] = laid_out(
        NOTE.encode(),
        sheets={"one": True},
        lines={"4-5": "skip", "One!5": "keep"},
        columns={"who": "name", "C": "size"},
    )
    grid = grid_of(upload, tables, [sheet], {}, Window())
    assert [(tab.name, tab.read) for tab in grid.tabs] == [("One", True), ("One (2)", False)]
    assert [(column.key, column.role) for column in grid.columns] == [
        ("Who", "name"),
        ("One!B", None),
        ("One!C", "size"),
    ]
    assert ([row.line for row in sheet.rows], sheet.kept, grid.rows[1].text) == ([5], {5}, "You left it out")


@pytest.mark.parametrize(
    ("told", "words"),
    [
        ({"sheets": {"Two": True}}, "no tab or table 'Two'. It has 'One'"),
        ({"columns": {"Whom": "name"}}, "no column 'Whom'"),
        ({"encoding": "base64"}, "cannot be read as 'base64'"),
    ],
)
def test_a_slip_in_a_layout_is_refused(told, words):
    with pytest.raises(Refusal, match=words):
        laid_out(NOTE.encode(), **told)


def test_a_guessed_encoding_is_asked_about_until_it_is_given():
    content = "Who\nBorís\nZoë\n".encode("cp1252")
    upload, _, [sheet] = laid_out(content, "a.csv")
    [question] = encoding_questions(upload, [row.cells[0] for row in sheet.rows])
    assert question.answers[0].label == "'Borís' (Western European)"
    upload, _, [sheet] = laid_out(content, "a.csv", **question.answers[0].sets["layout"])
    assert (sheet.rows[1].cells, encoding_questions(upload, ["Zoë"])) == (["Zoë"], [])
