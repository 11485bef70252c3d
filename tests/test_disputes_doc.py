"""The commands of docs/gm/disputes.md run, and the vectors and code of docs/internals/dice.md match the ledger's."""

import json
import re
import shlex
from hashlib import sha256

from typer.testing import CliRunner

from sixone_domain.fairness.dice import SeededDice, derive
from sixone_events.seals import Attempt, Seal, digest, seed_hash
from sixone_functions.local.cli import build
from tests.harness import CAST, ROOT

GUIDE = (ROOT / "docs/gm/disputes.md").read_text(encoding="utf-8")
PAGE = (ROOT / "docs/internals/dice.md").read_text(encoding="utf-8")
SEED, SEED_HASH = re.findall(r"^\| (?:Seed|Its hash) \| `(\w+)` \|$", PAGE, re.MULTILINE)
GAME = SEED, "test", "g1"


def block(language):
    return "".join(re.findall(f"```{language}\n(.*?)```", PAGE, re.DOTALL))


def from_the_page(name):
    exec(block("python"), functions := {})
    return functions[name]


def vectors(third_column):
    rows = re.findall(rf"^\| (\d+) \| `(\S+)` \| {third_column} \| (\d+) \| (\d+) \|$", PAGE, re.MULTILINE)
    return [(int(roll), purpose, *map(json.loads, rest)) for roll, purpose, *rest in rows]


def test_the_seed_has_the_stated_hash():
    assert seed_hash(SEED) == sha256(SEED.encode()).hexdigest() == SEED_HASH


def test_fair_dice_show_the_stated_faces():
    rows, die = vectors('`(".*")`'), from_the_page("die")

    assert len(rows) == 7
    for *asked, face in rows:
        assert derive(*GAME, *asked) == die(*GAME, *asked) == face


def test_loaded_dice_show_the_stated_faces():
    rows, loaded_die = vectors(r"(\d)"), from_the_page("loaded_die")

    assert len(rows) == 3
    for roll, purpose, favoured, chance, face in rows:
        assert SeededDice(*GAME, roll, "").draw(purpose, 6, favoured, chance) == face
        assert loaded_die(*GAME, roll, purpose, "", favoured, chance) == face


def test_the_page_and_the_ledger_agree_beyond_the_vectors():
    die, loaded_die = from_the_page("die"), from_the_page("loaded_die")
    for roll in range(128):
        salt, favoured = chr(roll), roll % 6 + 1
        assert derive(*GAME, roll, "sleight", salt, 20) == die(*GAME, roll, "sleight", salt, 20)
        loaded = SeededDice(*GAME, roll, salt).draw("red", 6, favoured, 30)
        assert loaded == loaded_die(*GAME, roll, "red", salt, favoured, 30)


def test_the_seal_has_the_stated_text_and_hash():
    text, stated = block("text").split()
    draws = {colour: derive(*GAME, 4, colour, "", 6) for colour in ("black", "red")}

    assert Seal(pad="f" * 64, sender="k2", attempt=Attempt(), draws=draws).text() == text
    assert digest(text) == sha256(text.encode()).hexdigest() == stated


def test_the_commands_take_a_cheat_from_accusation_to_proof(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("SIXONE_DB", str(tmp_path / "ledger.db"))
    app = build()

    def run(command):
        result = CliRunner().invoke(app, shlex.split(command)[1:])
        assert result.exit_code == 0, (command, result.output)
        return result.output

    before = ["new Test", *(f"add {name} --purse 100" for name in CAST), "open leviathan 10 Ana Bo Cy --start"]
    before += ["roll Ana 6 6", "roll Bo 1 1", "roll Cy 1 1", "roll Ana 3 4 --cheat nudge --sleight 25"]
    for command in before:
        run(f"sixone {command}")
    said = {command: run(command) for command in re.findall(r"^sixone .*", GUIDE, re.MULTILINE)}

    assert said["sixone case d1 --private"].startswith("# PRIVATE")
    assert "PRIVATE" not in said["sixone case d1"]
    assert "the GM sent a cheat in Ana's name on roll 4" in said["sixone case d1"]
    assert "Ana is fined 20 cr, payable to Bo" in said["sixone rule d1 upheld --fine 20 --dry-run"]
    assert "A character tried to cheat on 1 roll" in " ".join(said["sixone verify log.jsonl"].split())
    (check,) = re.findall(r"^sixone verify .*", said["sixone case d1"], re.MULTILINE)
    run("sixone export jsonl")
    run(check)
