"""Whatever a release stored opens whole. Every figure follows from the rulebook and the typed dice."""

import sqlite3
from contextlib import closing

import pytest

from tests.release.programs import RELEASES, released, today

pytestmark = pytest.mark.release


def play(program, lines):
    for line in lines.strip().splitlines():
        program.sixone(line)


def net_worths(program):
    return {row["player"]: row["net_worth"] for row in program.json("balances")["balances"]}


def seat_three_players(program):
    program.sixone("new Tides")
    for name in "Ana", "Bo", "Cy":
        program.sixone(f"add {name} --purse 100 --set wis_mod=2")


@pytest.mark.parametrize("commit", RELEASES)
def test_its_ledger_keys_and_backup_are_played_on_and_audited(commit, tmp_path):
    release, later = released(commit, tmp_path), today(tmp_path)
    old, new = release.using(SIXONE_DB="old.db"), later.using(SIXONE_DB="old.db")
    seat_three_players(old)
    key = old.json("invite bo --address http://127.0.0.1")["key"]
    play(
        old,
        """
        open leviathan 10 ana bo cy --start --rule loaded_chance=100
        roll ana 6 6
        roll bo 2 1
        roll cy 2 2
        roll ana --cheat loaded_dice --favours 6,1 --sleight 20 --perception bo=5
        open sw5e 10 ana bo --start
        roll ana 6 --game g2
        """,
    )
    with old.serving("old.db") as (_, http):
        for _ in range(50):
            loot = {"from": "world", "to": "cy", "amount": 1}
            http.post("/v1/campaigns/tides/transfers", json=loot).raise_for_status()
    play(old, "roll bo 3 4 --game g1 \n undo --yes \n export backup old.backup")
    with closing(sqlite3.connect(old.folder / "old.db")) as db:
        assert db.execute("SELECT COUNT(*) FROM views").fetchone()[0], "The release must have stored views."
    kept, admin_key = receipt(old), (old.folder / "old.db.key").read_text().strip()

    new.sixone(f"audit --key={admin_key}")
    new.sixone("export backup same.backup")
    assert (new.folder / "same.backup").read_bytes() == (old.folder / "old.backup").read_bytes()
    finish_both_games(new, key, kept)

    restored = later.using(SIXONE_DB="restored.db")
    restored.sixone(f"verify old.backup --receipt {kept}")
    restored.sixone("restore old.backup")
    assert receipt(restored) == kept
    finish_both_games(restored, key, kept)


def finish_both_games(program, key, kept):
    rolled = program.json(f"roll bo --game g1 --key {key} --campaign tides")
    assert rolled["events"][0]["dice"] == {"black": 6, "red": 1}, "The loaded dice are still on the table."
    play(
        program,
        """
        roll cy 3 4 --game g1
        roll ana 3 3 --game g1
        roll bo 5 5 --game g1
        roll bo 2 --game g2
        unseal --game g1
        audit
        """,
    )
    assert net_worths(program) == {"ana": 130, "bo": 70, "cy": 150}, "Bo wins g1, with Cy first out, and Ana wins g2."
    for format in "jsonl", "backup":
        program.sixone(f"export {format} later.{format} --force")
        program.sixone(f"verify later.{format} --receipt {kept}")


def receipt(program):
    return "{seq}:{hash}".format_map(program.json("receipt"))
