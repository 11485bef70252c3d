"""Under `fair_dice` the seed lets nobody pick a die, and a verifier counts what it could not prove."""

import json
import re
from collections import Counter
from contextlib import closing
from random import Random

import pytest

from sixone_domain.fairness import sealer
from sixone_functions.integrity.audit_file import verify
from sixone_functions.service.composing import Entropy
from sixone_functions.stores.sqlite import SqliteStore
from tests.domain.table import Table
from tests.harness import ADMIN_KEY, ROOT, Party, api_over, bearer, http_to, refusal

GAME = {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo", "cy", "guard"], "start": True}


def seated(store, **rules):
    dice = Random(1)
    party = Party(http_to(api_over(store, entropy=Entropy(lambda: dice.randbytes(32).hex()))), house_rules=rules)
    party.do("/players", {"name": "Guard", "npc": True})
    keys = {"player": party.key_for("player", "ana", "guard"), "bot": party.key_for("bot"), "gm": party.key}
    party.do("/games", GAME)
    return party, keys


def salts(party, keys, *rolls):
    bodies = [({"player": player, "salt": salt}, keys[role]) for role, player, salt in rolls]
    return [party.do("/games/g1/rolls", *body)["events"][0]["salt"] for body in bodies]


def report(party, folder):
    (folder / "log").write_bytes(party.fetch("/export").content)
    return verify(folder / "log")


def test_only_a_players_own_key_chooses_a_salt_and_it_goes_into_every_later_one(tmp_path):
    def play(name, chosen, anas):
        with closing(SqliteStore(tmp_path / name)) as store:
            party, keys = seated(store, fair_dice=True)
            rolls = ("gm", "bo", chosen), ("player", "ana", anas), ("bot", "cy", chosen), ("player", "guard", chosen)
            used = salts(party, keys, *rolls)
            assert chosen not in party.fetch("/export").text
            return used

    first, tried_again, other_salt = play("a", "zzz", "mine"), play("b", "yyy", "mine"), play("c", "zzz", "else")
    assert first == tried_again and first[1] == "mine"
    assert [one == other for one, other in zip(first, other_salt, strict=True)] == [True, False, False, False]


def test_the_documented_salt_is_the_one_used_even_after_an_undo(sqlite_store, tmp_path):
    party, keys = seated(sqlite_store, fair_dice=True)
    used = salts(party, keys, ("gm", "bo", None), ("player", "ana", "mine"))
    party.do("/undo", {"seq": party.get("")["seq"]})
    used += salts(party, keys, ("player", "ana", None), ("gm", "cy", None), ("gm", "guard", None))
    assert (report(party, tmp_path).unchecked_rolls, report(party, tmp_path).unshared_rolls) == (5, 0)
    seed = party.do("/games/g1/unseal")["game"]["seed"]

    exec(
        "".join(re.findall(r"```python\n(.*?)```", (ROOT / "docs/internals/dice.md").read_text(), re.DOTALL)),
        manual := {},
    )
    fixed = [manual["fixed_salt"](seed, "test", "g1", number, used[: number - 1]) for number in range(1, 6)]
    assert used == [fixed[0], "mine", *fixed[2:]]
    checked = report(party, tmp_path)
    assert (checked.ok, checked.unchecked_rolls, checked.unshared_rolls) == (True, 0, 1)


@pytest.mark.parametrize(
    ("name", "lie", "fault"),
    [
        ("fixed_salt", lambda *_: "ab" * 16, "a salt that no player chose"),
        ("may_choose_salt", lambda *_: True, "had no right to choose"),
    ],
)
def test_a_host_that_picks_a_salt_is_found_out_once_the_game_is_unsealed(
    sqlite_store, tmp_path, monkeypatch, name, lie, fault
):
    party, keys = seated(sqlite_store, fair_dice=True, unseal_at_end=True)
    with monkeypatch.context() as lying:
        lying.setattr(sealer, name, lie)
        salts(party, keys, ("gm", "guard", "picked"))
    assert report(party, tmp_path).ok
    party.do("/games/g1/auto-rolls")
    (problem,) = report(party, tmp_path).problems
    assert fault in problem.detail


def test_without_the_rule_any_salt_is_used_and_the_unshared_are_counted(sqlite_store, tmp_path):
    party, keys = seated(sqlite_store, fair_dice=False)
    assert salts(party, keys, ("gm", "bo", "x"), ("player", "ana", "y"), ("player", "guard", "z")) == ["x", "y", "z"]
    party.do("/games/g1/auto-rolls"), party.do("/games/g1/unseal")
    assert report(party, tmp_path).unshared_rolls == 3


def test_a_game_that_unseals_at_its_end_opens_its_last_roll_too_and_names_who_typed_what(sqlite_store, tmp_path):
    party, keys = seated(sqlite_store, unseal_at_end=True)
    party.do("/games/g1/rolls", {"player": "ana", "cheat": {"method": "reroll", "sleight": 30, "faces": [4, 4]}})
    assert report(party, tmp_path).unchecked_rolls == 1
    last = party.do("/games/g1/auto-rolls")
    opened = party.get("/log", keys["bot"], after=last["seq"] - 1)["entries"][0]["opened"]
    assert last["game"]["seed"] and [seal["roll"] for seal in opened] == [1, 2, 3, 4]
    assert opened[0]["text"].startswith("In Ana's name, the GM's key tried a second roll")
    assert opened[0]["sent"] == "Sent by the GM, who typed in Sleight of Hand and the second throw"
    checked = report(party, tmp_path)
    assert (checked.ok, checked.seals, checked.unchecked_rolls, checked.typed_rolls) == (True, 4, 0, 1)
    assert refusal(party.post("/undo", {"seq": last["seq"]})) == (409, "cannot_undo")
    assert json.loads(opened[0]["sealed"])["role"] == "gm"


def test_a_preview_says_that_a_game_would_be_unsealed_and_gives_neither_seed_nor_seal(sqlite_store):
    party, keys = seated(sqlite_store, unseal_at_end=True)
    party.do("/games/g1/rolls", {"player": "ana", "cheat": {"method": "reroll", "sleight": 30}})
    party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})

    def previews(key):
        ruling = party.post("/disputes/d1/ruling/preview", {"outcome": "upheld", "void": True}, key)
        return [party.fetch("/games/g1/void", key), ruling]

    assert {answer.status_code for role in ("player", "bot") for answer in previews(keys[role])} == {403}
    shown = [answer.text for answer in previews(keys["gm"])]
    party.do("/games/g1/void", {"reason": "again"})
    seed = party.get("/games/g1")["game"]["seed"]
    assert all("Game g1 is unsealed" in text and seed not in text and "reroll" not in text for text in shown)


@pytest.mark.parametrize(("fair", "least", "most"), [(False, 0.6, 1), (True, 0, 0.3)])
def test_a_drawn_saving_turn_leaves_no_signature(fair, least, most):
    table, blacks = Table(ana=100, bo=100, house_rules={"fair_dice": fair}), Counter()
    table.leviathan("ana", "bo")
    for _ in range(40):
        while (
            roll := table.roll("ana", method="nudge", sleight=20, perception={})[0]
        ).dice == table.seal().verdict.natural:
            table.undo()
        blacks[roll.dice.black] += 1
        table.undo()
    assert least < blacks[1] / blacks.total() <= most


def test_a_new_campaign_has_fair_dice_unless_it_says_otherwise(sqlite_store):
    http = http_to(api_over(sqlite_store))
    for number, (rules, fair) in enumerate([(None, True), ({"sacrifice": False}, True), ({"fair_dice": False}, False)]):
        body = {"name": f"Crew {number}", "house_rules": rules}
        made = http.post("/v1/campaigns", json=body, headers=bearer(ADMIN_KEY))
        assert made.json()["campaign"]["house_rules"]["fair_dice"] is fair
