"""Inputs that break dice bots, loot sheets and bill splitters, sent through the API.

Others of this kind are beside their code: amounts in domain/test_currency.py, ids and imports in
functions/api/test_routes.py, unseen cheats in test_secrecy.py, preflights in apps/test_cors.py, large logs and views in
functions/stores/test_contract.py, and disordered stream records in functions/lambdas/test_projector.py.
"""

import base64
import csv
import io
import json
import re
from contextlib import suppress
from copy import copy
from hashlib import sha256

import pytest

from sixone_events.values import MAX_AMOUNT, MAX_FIGURE
from sixone_functions.stores.protocol import StoreFailed
from tests.faults.network import Clock, store_behind
from tests.faults.tables import Rejected, Tables
from tests.harness import Party, api_over, http_to, refusal

NAMES = ("Büroausgaben", "Borís", "T'Zel", "Kira✧Kira", "李", "a\\b <i>", "=1+1", "@everyone", "x;  y:z")


@pytest.fixture
def gold(sqlite_store):
    """Ana, Bo and Cy with 10 gp each."""
    return Party(http_to(api_over(sqlite_store)), purse=1000, currency="gold")


def handler_beside(party, store):
    """The same campaign through a second handler, which is warm."""
    other = copy(party)
    other.http = http_to(api_over(store))
    other.get("")
    return other


def preview(party, name, text):
    return party.post(
        "/imports/preview", {"files": [{"name": name, "content": base64.b64encode(text.encode()).decode()}]}
    )


def worths(party):
    return {row["player"]: row["net_worth"] for row in party.rows("/balances")}


def test_typed_coins_reach_the_books_exactly(gold):
    typed = {"1ep 1sp 1cp": 61, "410gp 1ep 4sp 9cp": 41_099, "10GP": 1000, "2.5 gp": 250, "2,5 gp": 250, "430cp": 430}
    roster = "name;purse\n" + "".join(f"P{number};{amount}\n" for number, amount in enumerate(typed))
    read = preview(gold, "party.csv", roster).json()["characters"]
    gold.do("/imports", {"characters": [each["character"] for each in read]})

    balances = gold.rows("/balances")[3:]
    assert [row["purse"] for row in balances] == list(typed.values())
    assert balances[-1]["display"]["purse"] == "4 gp 3 sp"


@pytest.mark.parametrize(
    ("roster", "named"),
    [
        ("name;purse\nDi;5\nEd;0.001 gp", "line 3, column 2.*whole number of cp"),
        ("name;purse\nDi;5\nEd;-5", "line 3, column 2.*negative"),
        ("name;purse\nDi;5\nEd;1e3", "line 3, column 2.*exponent"),
        ("name;purse\nDi;5\nEd;5 zorkmids", "line 3, column 2.*'zorkmids' is not a coin"),
        ("name;purse\nDi;5\nEd;1.500 gp", "line 3, column 2.*two ways"),
        ("name;purse;wisdon\nDi;5;1", "line 1, column 3 .'wisdon'.: what does this column hold"),
    ],
)
def test_a_roster_with_one_fault_names_it_and_gives_no_character(gold, roster, named):
    answer = preview(gold, "party.csv", roster)

    assert refusal(answer) == (422, "malformed") and re.search(named, answer.json()["detail"])
    assert list(gold.purses()) == ["ana", "bo", "cy"]


def test_an_import_with_one_bad_character_writes_nobody(party):
    answer = party.post("/imports", {"characters": [{"name": "Di"}, {"id": "world", "name": "Ed"}]})

    assert refusal(answer) == (409, "already_exists")
    assert list(party.purses()) == ["ana", "bo", "cy"]


def test_blank_coins_count_as_none_with_a_warning(gold):
    actor = {"name": "Di", "type": "character", "system": {"currency": {"gp": None, "sp": "", "cp": 1}}}
    actor["system"]["abilities"] = {ability: {"value": 10} for ability in ("dex", "int", "wis", "cha")}

    (read,) = preview(gold, "di.json", json.dumps(actor)).json()["characters"]

    assert read["purse"] == 1 and any("gp" in warning for warning in read["warnings"])


def test_the_same_coins_cannot_be_staked_at_two_tables_at_once(gold, sqlite_store):
    for table in "front", "back":
        gold.do("/games", {"kind": "leviathan", "buy_in": 1000, "table": table})
    other = handler_beside(gold, sqlite_store)  # it still believes that Ana has her 10 gp

    gold.do("/games/g1/buy-ins", {"player": "ana"})

    assert refusal(other.post("/games/g2/buy-ins", {"player": "ana"})) == (409, "insufficient_funds")
    assert [(pool["table"], pool["amount"]) for pool in other.rows("/pools")] == [("front", 1000)]


def test_a_roll_sent_twice_with_one_key_is_one_entry_with_the_same_dice(party, sqlite_store):
    rolls = f"{party.leviathan()}/rolls"
    other = handler_beside(party, sqlite_store)

    first, second = (each.do(rolls, {"player": "ana"}, idempotency_key="tap") for each in (party, other))

    assert first["events"][0]["source"] == "ledger"
    assert (second["events"], second["hash"]) == (first["events"], party.get("")["hash"])


def test_a_roll_sent_from_two_phones_is_accepted_once(party, sqlite_store):
    rolls, phones = f"{party.leviathan()}/rolls", [party.key_for("player", "ana") for _ in range(2)]
    other = handler_beside(party, sqlite_store)

    first = party.do(rolls, {"player": "ana"}, phones[0], "one")

    assert refusal(other.post(rolls, {"player": "ana"}, phones[1], "two")) == (409, "not_your_turn")
    assert party.get("")["seq"] == first["seq"]


def last_roll(party):
    """A game that Bo is about to lose, with the roll that does it."""
    game = party.leviathan(["ana", "bo"])
    party.roll(game, "ana", 4, 4)
    return f"{game}/rolls", {"player": "bo", "dice": {"black": 1, "red": 6}}


def test_a_store_that_fails_during_a_payout_has_moved_nothing(party, sqlite_store, monkeypatch):
    def fail(*entry):
        raise StoreFailed("The disk is full.")

    roll, before = last_roll(party), (party.get(""), party.purses())
    monkeypatch.setattr(sqlite_store, "append", fail)

    assert refusal(party.post(*roll)) == (503, "store_failed")
    for handler in party, handler_beside(party, sqlite_store):
        assert (handler.get(""), handler.purses()) == before


def test_a_payout_whose_answer_was_lost_is_reported_by_the_retry_and_paid_once(monkeypatch):
    tables, deaf = Tables(), False

    def serve(operation, request):
        if not deaf:
            return tables.serve(operation, request)
        if operation == "TransactWriteItems":
            with suppress(Rejected):
                tables.serve(operation, request)
        raise Rejected("InternalServerError", 500)

    monkeypatch.setattr("botocore.endpoint.time", Clock())
    party = Party(http_to(api_over(store_behind(serve), pause=lambda seconds: None)), house_rules={"sacrifice": False})
    roll = last_roll(party)

    deaf = True
    assert refusal(party.post(*roll, idempotency_key="last")) == (503, "unavailable")
    deaf = False
    retry = party.post(*roll, idempotency_key="last")

    assert (retry.headers["Idempotent-Replayed"], retry.json()["game"]["winner"]) == ("true", "ana")
    assert party.purses() == {"ana": 110, "bo": 90, "cy": 100}


def test_stakes_that_could_pass_what_javascript_counts_are_refused_before_play(party):
    sheet = {"int_mod": 5, "proficiency_bonus": 20, "gaming_set": "expertise"}
    party.do("/imports", {"characters": [{"name": f"p{n}", "sheet": sheet if n < 16 else {}} for n in range(32)]})
    game = {"kind": "sw5e", "buy_in": MAX_AMOUNT, "players": [f"p{n}" for n in range(32)], "start": True}
    party.do("/games", game), party.do("/games", game)

    assert refusal(party.post("/games", game)) == (409, "limit_reached")
    assert refusal(party.post("/games", game | {"buy_in": MAX_FIGURE + 1})) == (422, "malformed")
    assert [party.do(f"/games/{game}/auto-rolls")["game"]["phase"] for game in ("g1", "g2")] == ["finished"] * 2
    assert MAX_AMOUNT < max(map(abs, worths(party).values())) < MAX_FIGURE


def test_a_retired_namesake_can_come_back_and_a_name_then_fits_both(party):
    party.do("/players", {"name": "Guard", "purse": 1})
    party.do("/players/guard", {"status": "retired"})
    party.do("/players", {"name": "Guard", "purse": 2})
    party.do("/players/guard", {"status": "active"})

    found = party.rows("/players")[3:]
    assert [(guard["id"], guard["purse"]) for guard in found] == [("guard", 1), ("guard-2", 2)]
    assert party.get("/players", name="guard")["players"] == found
    again = party.post("/imports", {"characters": [{"name": "Guard"}]})
    assert refusal(again) == (409, "ambiguous_name") and "guard, guard-2" in again.json()["detail"]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_stays_text_in_the_hash_the_file_name_the_spreadsheet_and_the_recap(sqlite_store, name):
    party = Party(http_to(api_over(sqlite_store)), cast=[name], name=name)
    (player,) = party.rows("/players")
    paid = party.do("/transfers", {"from": "world", "to": player["id"], "amount": 5})
    export, recap = party.fetch("/export"), party.get("/recap")["text"]
    cells = [row["narration"] for row in csv.DictReader(io.StringIO(party.fetch("/export", format="csv").text))]

    lines = export.content.splitlines(keepends=True)
    assert player["name"] == json.loads(lines[1])["events"][0]["player"]["name"] == name
    assert export.content.isascii() and sha256(lines[-1]).hexdigest() == paid["hash"]
    assert re.fullmatch(r'attachment; filename="[a-z0-9-]+\.jsonl"', export.headers["Content-Disposition"])
    assert "'" * (name[0] in "=@") + f"{name} joins the campaign" in cells
    assert "@everyone" not in recap and not re.search(r"(?<!\\)<i>", recap)
    assert f"{' '.join(name.split())}: +5 cr" in " ".join(re.sub(r"\\(.)", r"\1", recap).replace("\u200b", "").split())


def test_swapped_dice_that_ended_a_game_are_undone_and_stay_in_the_log(party):
    rolls, mistake = last_roll(party)
    before = party.purses()
    ended = party.do(rolls, mistake)
    assert {"knocked_out", "payout", "game_ended"} < {event["type"] for event in ended["events"]}
    assert party.purses() == {"ana": 100, "bo": 100, "cy": 100} != before  # the sacrifice gave Bo his stake back

    party.do("/undo", {"seq": ended["seq"]})
    game = party.do(rolls, {"player": "bo", "dice": {"black": 6, "red": 1}})["game"]

    assert party.purses() == before
    assert (game["round"], game["pool"], [seat["status"] for seat in game["seats"]]) == (2, 20, ["in", "in"])
    assert party.get("/log", after=ended["seq"] - 1)["entries"][0]["events"] == ended["events"]


def test_voiding_a_game_whose_debt_was_repaid_is_previewed_and_restores_every_net_worth(party):
    party.do("/games", {"kind": "sw5e", "buy_in": 50, "players": ["ana", "bo"], "start": True})
    for player, face in ("ana", 4), ("bo", 1):
        party.do("/games/g1/rolls", {"player": player, "dice": {"faces": [face, face]}})
    party.do("/transfers", {"from": "world", "to": "bo", "amount": 50})
    party.do("/repayments", {"debtor": "bo", "creditor": "ana", "amount": 50})
    party.do("/transfers", {"from": "ana", "to": "world", "amount": 220})

    foreseen = party.get("/games/g1/void")["debts"]
    party.do("/games/g1/void", {"reason": "Misdeal"})

    assert (
        [debt["text"] for debt in foreseen] == [debt["text"] for debt in party.rows("/debts")] == ["Ana owes Bo 120 cr"]
    )
    assert worths(party) == {"ana": 100 - 220, "bo": 100 + 50, "cy": 100}


def test_paying_one_line_of_the_plan_leaves_the_others(party):
    party.do("/players", {"name": "Di", "purse": 100})
    for lender, borrower, amount in ("ana", "bo", 30), ("bo", "cy", 20), ("di", "cy", 7), ("ana", "di", 2):
        party.do("/loans", {"lender": lender, "borrower": borrower, "amount": amount})
    first, paid, *rest = party.rows("/settlements", "payments")

    party.do("/settlements", {"chains": paid["chains"]})

    assert rest and party.rows("/settlements", "payments") == [first, *rest]
