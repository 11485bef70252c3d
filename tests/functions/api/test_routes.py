"""What the routes add to the rules: shortcuts, rights that depend on the body, previews and lists."""

import base64
import json
from itertools import accumulate

import pytest

from tests.harness import refusal


def test_one_request_opens_a_game_and_another_rolls_for_the_npcs(party):
    party.do("/players", {"name": "Guard", "npc": True, "purse": 10})

    opened = party.do("/games", {"kind": "leviathan", "buy_in": 10, "players": ["ana", "guard"], "start": True})
    rolled = party.do("/games/g1/auto-rolls", {"who": "npcs"})

    assert (opened["game"]["phase"], opened["game"]["pool"]) == ("initiative", 20)
    assert [(event["player"], event["source"]) for event in rolled["events"]] == [("guard", "ledger")]
    assert rolled["game"]["waiting_for"] == ["ana"]


@pytest.mark.parametrize(
    ("extra", "with_house_rule"),
    [
        ({"dice": {"black": 1, "red": 1}}, 201),
        ({"cheat": {"method": "nudge", "sleight": 0}}, 201),
        ({"cheat": {"method": "nudge", "perception": {}}}, 403),
        ({"cheat": {"method": "nudge", "onlookers": ["cy"]}}, 403),
    ],
)
def test_a_player_enters_dice_only_by_house_rule_and_never_perception(party, extra, with_house_rule):
    ana, strict = party.key_for("player", "ana"), party.leviathan()
    lenient = party.leviathan(table="side", house_rules={"players_enter_dice": True})

    assert party.post(f"{strict}/rolls", {"player": "ana", **extra}, ana).status_code == 403
    assert party.post(f"{lenient}/rolls", {"player": "ana", **extra}, ana).status_code == with_house_rule


def test_a_game_that_has_ended_keeps_its_rule_on_who_enters_dice(party):
    ana, game = party.key_for("player", "ana"), party.leviathan(house_rules={"players_enter_dice": True})
    party.do(f"{game}/void", {"reason": "Late"})

    late = party.post(f"{game}/rolls", {"player": "ana", "dice": {"black": 1, "red": 1}}, ana)

    assert refusal(late) == (409, "wrong_phase")


def test_summed_winnings_stop_at_the_largest_exact_figure(party, monkeypatch):
    monkeypatch.setattr("sixone_domain.reports.leaderboard.MAX_FIGURE", 25)
    party.do("/games", {"kind": "sw5e", "buy_in": 10, "players": ["ana", "bo"], "start": True})
    for player, face in ("ana", 4), ("bo", 1):
        party.do("/games/g1/rolls", {"player": player, "dice": {"faces": [face, face]}})

    for rows in party.get("/leaderboard")["leaderboard"], party.get("/recap")["changes"]:
        shown = [(row["winnings"], row["display"]["winnings"]) for row in rows if row["winnings"]]
        assert shown == [(25, "+30 cr"), (-25, "-30 cr")]


def test_a_game_says_what_each_key_may_do(party):
    game = party.leviathan()

    def may(key):
        return {action: to for action, to in party.get(game, key)["game"]["actions"].items() if to}

    assert may(party.key_for("reader")) == {}
    assert may(party.key_for("player", "bo")) == {"leave": ["bo"]}
    assert may(party.key_for("player", "ana")) == {"roll": ["ana"], "cheat": ["ana"], "leave": ["ana"]}
    assert may(party.key).keys() == {"roll", "cheat", "leave", "enter_dice", "auto_roll", "void"}


def test_previews_tell_what_will_happen_and_write_nothing(party):
    game = party.leviathan(["ana", "bo"], house_rules={"sacrifice": False})
    party.roll(game, "ana", 1, 1)
    last = party.roll(game, "bo", 3, 4)["seq"]

    undo = party.get("/undo")
    spent = party.do("/transfers", {"from": "ana", "to": "world", "amount": 110})["seq"]
    void = party.get(f"{game}/void")

    assert (undo["undoes"], spent) == (last, last + 1)
    assert "Ana wins the pool of 20 cr" in undo["cancels"]
    assert [(row["player"], row["purse"]) for row in undo["balances"]] == [("ana", 90)]
    assert [debt["text"] for debt in void["debts"]] == ["Ana owes Bo 10 cr"]
    assert party.do(f"{game}/void", {"reason": "preview"})["events"] == void["events"]


def test_the_log_shows_a_seal_to_its_player_and_to_everyone_once_it_is_opened(party):
    game, keys = party.leviathan(), [party.key_for("player", "ana"), party.key_for("player", "bo")]
    rolled = party.roll(game, "ana", 3, 4, cheat={"method": "nudge", "sleight": 22, "perception": {"bo": 9}})
    party.do(f"{game}/unseal", {"roll": 4})

    own, rivals = (party.get("/log", key, after=rolled["seq"] - 1)["entries"] for key in keys)

    assert own[0]["seals"] == rolled["seals"] == rivals[1]["opened"]
    assert rivals[0]["seals"] == []
    assert "Sleight of Hand 22 against Perception: Bo 9" in rolled["seals"][0]["text"]


def test_the_log_pages_and_filters_by_game(party):
    party.leviathan()
    party.leviathan(table="side")

    assert [entry["seq"] for entry in party.rows("/log", "entries", limit=5)] == list(range(1, 13))
    assert [entry["seq"] for entry in party.rows("/log", "entries", limit=3, game="g1")] == [5, 6, 7, 8]
    assert party.get("/log", after=99) == {"seq": 12, "next": None, "entries": []}


def test_a_statement_runs_across_pages_blocks_and_undos(party):
    for amount in range(1, 31):
        party.do("/transfers", {"from": "world", "to": "ana", "amount": amount})
        party.do("/undo", {"seq": party.do("/loans", {"lender": "ana", "borrower": "bo", "amount": 7})["seq"]})
    game = party.leviathan(["ana", "bo"])
    party.roll(game, "ana", 1, 1)
    party.roll(game, "bo", 3, 4)

    lines = party.rows("/players/ana/statement", "lines")

    assert [line["change"] for line in lines] == [100, *range(1, 31), -10, 20, -10]
    assert lines[-1]["purse"] == party.purses()["ana"] == 565
    assert party.rows("/players/ana/statement", "lines", limit=1) == lines


def test_a_statement_adds_up_when_a_move_is_undone_after_other_money_has_moved(party):
    game = "/games/" + party.do("/games", {"kind": "leviathan", "buy_in": 10})["game"]["id"]
    bought = party.do(f"{game}/buy-ins", {"player": "ana"})["seq"]
    party.do("/undo", {"seq": party.do("/transfers", {"from": "ana", "to": "cy", "amount": 10})["seq"]})
    party.do("/transfers", {"from": "ana", "to": "bo", "amount": 5})
    party.do(f"{game}/undo", {"seq": bought})

    lines = party.rows("/players/ana/statement", "lines")

    assert [(line["change"], line["purse"]) for line in lines] == [(100, 100), (-10, 90), (-5, 85), (10, 95)]
    assert [line["seq"] for line in lines if line["text"].endswith("(undone later)")] == [bought]
    assert sum(line["text"].endswith(f"(undo of entry {bought})") for line in lines) == 1
    assert [line["seq"] for line in lines if line["undone"]] == [bought]
    assert party.purses()["ana"] == 95
    assert party.rows("/players/ana/statement", "lines", limit=1) == lines


@pytest.mark.parametrize(
    ("moves", "shown"),
    [
        ("g1 g2 undo:g2 undo:g1", ""),
        ("g1 g2 undo:g1 undo:g2", "g1 g2 undo:g1 undo:g2"),
        ("g1 g2 undo:g1 pay undo:g2", "g1 g2 undo:g1 pay undo:g2"),
        ("g1 pay g2 undo:g2 undo:g1", "g1 pay undo:g1"),
    ],
)
def test_a_statement_pairs_an_undo_with_its_own_entry_whatever_the_size_of_a_page(party, moves, shown):
    for table in "main", "corner":
        party.do("/games", {"kind": "pot", "buy_in": 10, "table": table})
    seqs = {}
    for move in moves.split():
        if move == "pay":
            written = party.do("/transfers", {"from": "bo", "to": "ana", "amount": 1})
        elif (game := move.removeprefix("undo:")) in seqs:
            written = party.do(f"/games/{game}/undo", {"seq": seqs[game]})
        else:
            written = party.do(f"/games/{game}/buy-ins", {"player": "ana"})
        seqs[move] = written["seq"]

    lines = party.rows("/players/ana/statement", "lines")

    assert [line["seq"] for line in lines[1:]] == [seqs[move] for move in shown.split()]
    assert [line["purse"] for line in lines] == list(accumulate(line["change"] for line in lines))
    assert party.rows("/players/ana/statement", "lines", limit=1) == lines


def test_an_outside_id_stays_a_string_and_out_of_the_log(party):
    discord = "800356270543470622"
    party.do("/players/bo/outside-ids", {"outside_ids": {"discord": discord}})
    reader = party.key_for("reader")

    assert [found["id"] for found in party.rows("/players", key=reader, outside_id=f"discord:{discord}")] == ["bo"]
    assert party.get("/players/bo")["player"]["outside_ids"] == {"discord": discord}
    assert discord not in party.fetch("/players", reader).text + party.fetch("/log").text


def upload(party, name, text):
    return party.post("/imports/preview", {"files": [{"name": name, "content": base64.b64encode(text).decode()}]})


def bring_in(party, name, text):
    read = upload(party, name, text).json()["characters"]
    return read, party.do("/imports", {"characters": [each["character"] for each in read]})["players"]


def test_importing_again_keeps_the_purse_and_the_gms_correction(party):
    bring_in(party, "party.csv", b"name,purse,wis_mod,cha_mod\nDi,50,1,1\n")
    party.do("/players/di", {"sheet": {"wis_mod": 4}})

    [preview], [di] = bring_in(party, "party.csv", b"name,purse,wis_mod,cha_mod\nDi,999,2,2\n")

    assert (di["id"], di["purse"], di["sheet"]["wis_mod"], di["sheet"]["cha_mod"]) == ("di", 50, 4, 2)
    assert (preview["updates"], preview["sheet"]) == ("di", di["sheet"])
    assert preview["warnings"] == ["You set the WIS modifier to 4 by hand, so it stays."]
    assert preview["sources"]["wis_mod"] == "the GM's correction"


def test_a_renamed_foundry_actor_is_still_the_same_character(party):
    def actor(name):
        system = {"abilities": {key: {"value": 12} for key in ("dex", "int", "wis", "cha")}}
        return json.dumps({"_id": "abcdefgh12345678", "name": name, "type": "character", "system": system}).encode()

    _, [first] = bring_in(party, "actor.json", actor("Di"))
    _, [second] = bring_in(party, "actor.json", actor("Captain Di"))

    assert first["id"] == second["id"] == "di"


def test_a_bad_row_is_named(party):
    response = upload(party, "party.csv", b"name,purse\nDi,5\nEd,lots\n")

    assert refusal(response) == (422, "malformed")
    assert "line 3" in response.json()["detail"]


def test_odds_are_served_for_a_table_and_for_a_position(party):
    game = party.leviathan(["ana", "bo"])
    party.roll(game, "ana", 3, 4)

    assert party.get("/odds/leviathan", players=2)["rollover"] == pytest.approx(0.273422, abs=1e-6)
    assert party.get(f"{game}/odds")["leviathan"]["rollover"] == pytest.approx(5 / 36)
    assert [seat["worst_loss"] for seat in party.get("/odds/sw5e", players="ana,bo", rate=100)["seats"]] == [300, 300]
