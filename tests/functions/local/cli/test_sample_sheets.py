"""Sheets that are not in this repository. SIXONE_SHEET_SAMPLES names their folder, which has an expected.json."""

import json
import os
import shlex
from pathlib import Path

import pytest

if not os.environ.get("SIXONE_SHEET_SAMPLES"):
    pytest.skip("SIXONE_SHEET_SAMPLES is not set", allow_module_level=True)
FOLDER = Path(os.environ["SIXONE_SHEET_SAMPLES"])
EXPECTED = json.loads((FOLDER / "expected.json").read_bytes())


@pytest.fixture
def run(sixone):
    for line in "new Test --currency gold", "add 'Ilka Thorn' --id ilka", "add 'Odo Brack' --id odo":
        sixone(line)
    return lambda command, file, *options: sixone.run(shlex.join([command, str(FOLDER / file), *options]))


@pytest.mark.parametrize("answered", [False, True])
@pytest.mark.parametrize("file", EXPECTED)
def test_a_sample_is_right_or_asks_and_is_right_once_answered(sixone, run, file, answered):
    sample = EXPECTED[file]
    ran = run("import-history", file, "--yes", *sample["options"], *(sample.get("answers", []) if answered else []))
    if ran.code and "answers" in sample and not answered:
        assert (ran.code, sixone.seq()) == (2, 3) and "?" in ran.err
    else:
        assert (ran.code, sixone.purses()) == (0, sample["purses"])


def test_a_mended_running_total_is_asked_about(sixone, run):
    run("import-history", "running-total.csv", "--yes")
    assert run("import-history", "running-total-mended.csv", "--yes").code == 2
    run("import-history", "running-total-mended.csv", "--yes", "--changed", "correct")
    assert sixone.purses()["ilka"] == 8000
