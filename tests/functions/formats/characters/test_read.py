import io
import json
import subprocess
import sys
import zipfile

import pytest
import yaml
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from sixone_domain.core.refusal import Refusal
from sixone_functions.formats.characters.model import Told
from sixone_functions.formats.characters.read import read_characters
from tests.functions.formats.characters.samples import FIXTURES, PARTY, bard, read, sample, workbook

BOOK = workbook(Party=[["Name", "Gold", "WIS"], ["Bo", 2.5, 14]])
SHEET = "xl/worksheets/sheet1.xml"
WIDE = b'<row><c r="XFD1"/></row>'


def with_sheet(change):
    packed = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(BOOK)) as old, zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as new:
        for name in old.namelist():
            new.writestr(name, change(old.read(name)) if name == SHEET else old.read(name))
    return packed.getvalue()


def roster(count):
    return ("name\n" + "\n".join(f"Guard {number}" for number in range(count))).encode()


def test_two_hundred_characters_are_the_most_in_a_file():
    assert len(read("a.csv", roster(200))) == 200
    with pytest.raises(Refusal, match="at most 200 characters") as refused:
        read("a.csv", roster(201))
    assert refused.value.code == "too_large"


@pytest.mark.parametrize(
    ("name", "content", "copies", "limit"),
    [
        ("a.xlsx", with_sheet(lambda xml: xml + b" " * 3_000_000), 4, "bytes in workbooks"),
        ("a.xlsx", BOOK, 21, "20 workbooks"),
        ("a.csv", b"name" + b"," * 199 + b"x\nBo", 11, "2,000 headings"),
        ("a.md", b"|name|\n|Bo|\n" + b"\n|a|\n" * 150, 2, "200 sheets and tables"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_limits_hold_for_a_request_as_a_whole(name, content, copies, limit):
    assert len(read(name, content)) == 1
    with pytest.raises(Refusal, match=f"one request may have at most .*{limit}"):
        read_characters([(name, content)] * copies, None, Told())


LAUGHS = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}]\n" for n in range(40))
REFUSED = {
    "the file is empty": ("a.csv", b""),
    "a.pdf: this kind of file cannot be read": ("a.pdf", "%PDF-1.7\nName"),
    "a.xml: this kind of file cannot be read": ("a.xml", "<?xml version='1.0'?><root/>"),
    "a.docx: this kind of file cannot be read": ("a.docx", b"PK\x03\x04\0\0word/document.xml"),
    "Foundry VTT, D&D Beyond, Roll20, Pathbuilder 2e or the sw5e.com builder": ("a.json", '{"name": "Bo", "level": 3}'),
    "make the character public": ("a.json", '{"success": false, "message": "Unauthorized", "data": {}}'),
    "a.png: this kind of file cannot be read": ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"),
    "old or password-protected": ("a.xls", b"\xd0\xcf\x11\xe0"),
    "at most 5 MB": ("a.csv", b"x" * 5_000_001),
    "over 1,000 rows": ("a.csv", roster(5000)),
    "line 2, column 1: this is not valid JSON": ("a.json", '{"name": "Bo",\n'),
    "json: it is nested too deeply": ("a.json", "[" * 100_000),
    "yml: it is nested too deeply": ("a.yml", "[" * 100 + "]" * 100),
    "aliases written out": ("a.yml", LAUGHS),
    "line 1, column 7: this is not valid YAML": ("a.yml", "name: !!python/name:os.getpid"),
    "yml: this is not valid YAML": ("a.yml", "name: !!bool maybe"),
    "10,000,000 bytes in workbooks": ("a.xlsx", with_sheet(lambda xml: xml + b" " * 10_000_000)),
    "2,000,000 cells": ("a.xlsx", with_sheet(lambda xml: xml.replace(b"<sheetData>", b"<sheetData>" + WIDE * 200))),
    "not a readable xlsx": ("a.xlsx", with_sheet(lambda xml: b'<!DOCTYPE x [<!ENTITY a "b">]>' + xml)),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_read_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        read(*REFUSED[cause])


def test_heavy_libraries_wait_for_a_file_that_needs_them():
    program = (
        "import sys; from sixone_functions.formats.characters.read import Told, read_characters;"
        "read_characters([('a.csv', b'name\\nBo')], None, Told());"
        "print({'openpyxl', 'markdown_it'} & set(sys.modules))"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "set()"


def gives_commands_or_a_refusal(name, content):
    try:
        characters = read(name, content)
    except Refusal as refusal:
        assert refusal.detail.startswith(name) and refusal.detail.isprintable()
    else:
        assert characters and all(each.command().model_dump_json() and each.model_dump_json() for each in characters)


def spliced(content):
    scraps = st.binary(max_size=4) | st.text('0123456789,;|"\n-+.:&*![]{}<>@ ', max_size=4).map(str.encode)
    return st.builds(
        lambda start, length, scrap: content[:start] + scrap + content[start + length :],
        st.integers(0, len(content)),
        st.integers(0, 8),
        scraps,
    )


def paths_in(value, prefix=""):
    for key, child in value.items() if isinstance(value, dict) else enumerate(value):
        if isinstance(key, str):
            yield prefix + key
        if isinstance(child, dict | list):
            yield from paths_in(child, f"{prefix}{key}.")


FUZZ = settings(max_examples=100, deadline=None, database=None)
formulas = st.lists(st.sampled_from([*"019.+-*/(), d", "@prof", "@abilities.wis.mod", "max(", "floor("])).map("".join)
keys = st.sampled_from(
    ["abilities.int.value", "skills.slt.bonuses.check", "skills.prc.ability", "attributes.prof", "tools.dice.value"]
)
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8) | formulas,
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.sampled_from(["value", "type"]), inner),
    max_leaves=4,
)
SAMPLES = {
    "a.csv": PARTY.encode(),
    "a.json": json.dumps(bard()).encode(),
    "a.yml": yaml.safe_dump(bard()).encode(),
    "a.xlsx": BOOK,
    "a.md": (FIXTURES / "notes.md").read_bytes(),
}


@pytest.mark.parametrize("name", SAMPLES)
@seed(1)
@FUZZ
@given(data=st.data())
def test_a_damaged_file_never_crashes(name, data):
    gives_commands_or_a_refusal(name, data.draw(spliced(SAMPLES[name]) | st.binary()))


@seed(2)
@settings(FUZZ, max_examples=60)
@given(spliced(zipfile.ZipFile(io.BytesIO(BOOK)).read(SHEET)))
def test_a_damaged_sheet_never_crashes(xml):
    gives_commands_or_a_refusal("a.xlsx", with_sheet(lambda _: xml))


@pytest.mark.parametrize("name", ["bard", "beyond", "roll20", "builder"])
@seed(3)
@FUZZ
@given(data=st.data())
def test_a_character_of_any_shape_never_crashes(name, data):
    path = data.draw(st.sampled_from(list(paths_in(sample(name)))))
    gives_commands_or_a_refusal("a.json", json.dumps(sample(name, {path: data.draw(values)})))


@seed(4)
@FUZZ
@given(st.lists(st.fixed_dictionaries({"key": keys, "mode": st.integers(0, 6), "value": formulas}), max_size=4))
def test_any_effect_never_crashes(changes):
    gives_commands_or_a_refusal("a.json", json.dumps(bard({"effects": [{"changes": changes}]})))


@seed(5)
@FUZZ
@given(
    st.lists(
        st.sampled_from(["purse", "GP", "WIS", "INT", "wis score", "level", "npc", "perception", "DEX", "total", ""]),
        unique=True,
    ),
    st.lists(st.text("0123456789+-−.,() gpk/", max_size=7) | st.text(max_size=4), max_size=4),
)
def test_any_cells_never_crash(headings, cells):
    gives_commands_or_a_refusal("a.csv", ";".join(["name", *headings]) + "\n" + ";".join(["Bo", *cells]))
