"""Funds, payments to many, reversals, nights, estates and archives, through the API."""

import pytest

from tests.harness import ADMIN_KEY, Party, bearer, refusal


@pytest.fixture(autouse=True)
def audited(party):
    yield
    assert party.get("/audit")["problems"] == []


def pay(party, source, target, key=None, **terms):
    return party.post("/payments", {"from": source, "to": target, **terms}, key)


def debts(party):
    return {(row["debtor"], row["creditor"]): row["amount"] for row in party.rows("/debts")}


def funds(party):
    return {row["id"]: row["purse"] for row in party.rows("/funds")}


def undo(party):
    party.do("/undo", {"seq": party.get("")["undoable"]})


def test_a_fund_is_spent_by_its_living_keepers_and_never_gambles_or_ranks(party):
    ana, bo, bot = party.key_for("player", "ana"), party.key_for("player", "bo"), party.key_for("bot")
    party.do("/funds", {"name": "Treasury", "purse": 50, "keepers": ["ana"]}), party.do("/funds", {"name": "Ana"})
    assert funds(party) == {"treasury": 50, "ana-2": 0}
    assert refusal(party.post("/players", {"name": "T", "id": "treasury"})) == (409, "already_exists")
    spend = {"from": "treasury", "to": "bo", "amount": 5}
    assert [party.post("/transfers", spend, key).status_code for key in (ana, bot, bo)] == [201, 201, 403]
    assert party.post("/transfers", spend | {"from": "ana-2"}, bot).status_code == 403
    party.do("/loans", {"lender": "treasury", "borrower": "cy", "amount": 10, "memo": "bail"}, ana)
    assert party.rows("/debts")[0]["origin"][0]["text"] == "Treasury lends Cy 10 cr: bail"
    assert refusal(party.post("/games", {"kind": "pot", "buy_in": 1, "players": ["treasury"]})) == (404, "not_found")
    for path in "/balances", "/leaderboard":
        assert {row["player"] for row in party.rows(path)} == {"ana", "bo", "cy"}
    assert party.get("/net-worth")["series"][0]["values"][-1] == 100
    party.do("/players/ana", {"status": "dead"})
    assert party.post("/transfers", spend, ana).status_code == 403


def test_spare_coins_move_round_and_an_undo_takes_its_turn_back(party):
    def split():
        return [event["amount"] for event in pay(party, ["world"], ["the party"], split=140).json()["events"]]

    party.do("/players", {"name": "Guard", "npc": True})
    assert [split(), split()] == [[47, 47, 46], [47, 46, 47]]
    undo(party)
    assert [split(), split()] == [[47, 46, 47], [46, 47, 47]]
    assert party.purses() == {"ana": 240, "bo": 240, "cy": 240, "guard": 0}


@pytest.mark.parametrize(
    ("source", "target", "terms", "purses", "treasury"),
    [
        (["world"], ["the party"], {"split": 140, "spare": "treasury"}, [146, 146, 146], 12),
        (["ana"], ["the party"], {"split": 11}, [92, 104, 104], 10),
        (["ana"], ["bo", "cy"], {"split": 11, "spare": "ana"}, [90, 105, 105], 10),
        (["the party", "ana"], ["treasury"], {"each": 5}, [95, 95, 95], 25),
        (["the party"], ["world"], {"split": 11, "spare": "treasury"}, [97, 97, 97], 8),
        (["bo", "cy"], ["ana"], {"split": 1}, [101, 99, 100], 10),
    ],
)
def test_each_form_of_payment_moves_what_its_preview_shows(party, source, target, terms, purses, treasury):
    party.do("/funds", {"name": "Treasury", "purse": 10})
    shown = party.post("/payments/preview", {"from": source, "to": target, **terms}).json()
    assert pay(party, source, target, **terms).json()["narration"] == shown["narration"]
    assert (list(party.purses().values()), funds(party)["treasury"]) == (purses, treasury)


def test_a_payment_needs_the_right_of_every_payer_and_a_clear_shape(party):
    ana = party.key_for("player", "ana")
    party.do("/funds", {"name": "Treasury", "purse": 10})
    for source, target, terms in (["the party"], ["world"], {}), (["world"], ["ana"], {}), (["ana", "bo"], ["cy"], {}):
        assert refusal(pay(party, source, target, ana, each=1, **terms)) == (403, "forbidden")
    assert pay(party, ["ana"], ["the party"], ana, split=4, spare="treasury").status_code == 201
    for source, target, terms in [
        (["ana", "bo"], ["the party"], {"each": 1}),
        (["ana"], ["bo", "bo"], {"each": 1}),
        (["ana"], ["ana"], {"each": 1}),
        (["ana"], ["bo"], {"each": 1, "split": 1}),
        (["ana"], ["bo"], {"each": 1, "spare": "cy"}),
    ]:
        assert refusal(pay(party, source, target, **terms)) == (422, "malformed")


def test_a_short_purse_refuses_the_whole_payment_or_owes_the_world_and_a_repeat_finds_the_party_anew(party):
    party.do("/transfers", {"from": "bo", "to": "world", "amount": 97})
    assert "Bo has 3 cr and needs 10 cr" in pay(party, ["the party"], ["world"], each=10).json()["detail"]
    week = pay(party, ["the party"], ["world"], each=10, on_credit=True, memo="upkeep", date="1 Ches").json()
    assert week["narration"][1] == "Bo spends 10 cr (paid 3, owes 7): upkeep (1 Ches)"
    party.do("/players/cy", {"status": "retired"})
    assert party.do(f"/entries/{week['seq']}/repeat", {"date": "11 Ches"})["narration"][0].endswith("upkeep (11 Ches)")
    assert (party.purses(), debts(party)) == ({"ana": 80, "bo": 0, "cy": 90}, {("bo", "world"): 17})

    party.do("/debts", {"debtor": "world", "creditor": "ana", "amount": 17, "memo": "a bounty"})
    assert "The world owes Ana 17 cr" in [row["text"] for row in party.rows("/debts")]
    assert "The world pays Ana 17 cr" in [row["text"] for row in party.get("/settlements")["payments"]]
    party.do("/transfers", {"from": "world", "to": "bo", "amount": 17})
    plan = party.rows("/settlements", "payments")
    assert [(row["payer"], row["payee"]) for row in plan] == [("bo", "world"), ("world", "ana")]
    party.do("/settlements", {"chains": [chain for row in plan for chain in row["chains"]]})
    assert (debts(party), party.purses()["ana"]) == ({}, 97)


def test_a_reversal_is_made_once_points_both_ways_and_turns_spent_coin_into_a_debt(party):
    seq = party.do("/transfers", {"from": "ana", "to": "bo", "amount": 60, "memo": "the Ferryman"})["seq"]
    for _ in range(60):
        party.do("/transfers", {"from": "bo", "to": "world", "amount": 2})
    path = f"/entries/{seq}/reverse"
    assert party.get(path)["debts"][0]["text"] == "Bo owes Ana 20 cr"
    reversal = party.do(path, {"reason": "wrong boat"})["seq"]
    assert (party.purses()["ana"], debts(party)) == (80, {("bo", "ana"): 20})
    assert [row["reversed_by"] for row in party.rows("/transactions", entry=seq)] == [reversal]
    assert party.get("/log", after=seq - 1)["entries"][0]["reversed_by"] == reversal
    assert party.get("/transactions", q="wrong BOAT")["transactions"][0]["reverses"] == seq
    undone = party.do("/transfers", {"from": "ana", "to": "cy", "amount": 1})["seq"]
    undo(party)
    for other in seq, reversal, 2, undone:
        assert refusal(party.post(f"/entries/{other}/reverse", {"reason": "again"})) == (409, "cannot_reverse")
    for nothing in 0, 999, "x":
        assert refusal(party.fetch(f"/entries/{nothing}/reverse")) == (404, "not_found")
    undo(party)
    assert party.get("/transactions", q="ferryman")["transactions"][0]["reversible"]
    party.do(path, {"reason": "after all"})


def test_every_entry_but_a_roll_names_its_sender_in_the_log_the_statement_and_the_exports(party):
    issued = party.do("/keys", {"role": "gm", "label": "Second GM"})
    party.do("/transfers", {"from": "world", "to": "ana", "amount": 500}, issued["key"])
    party.do("/keys/k2/label", {"label": "Somebody else"}), party.do("/keys/k2/revoke")
    party.do("/keys/k1/label", {"label": "First GM"}), party.leviathan()
    senders = [entry["by"] and entry["by"]["label"] for entry in party.rows("/log", "entries")]
    assert senders == ["admin", *["First GM"] * 4, "Second GM", *["First GM"] * 4, None, None, None]
    assert party.get("/accounts/world/statement")["lines"][-1]["by"] == {"key": "k2", "label": "Second GM"}
    assert party.get("/accounts/world/statement")["lines"][-1]["other"] == "ana"
    for name in "csv", "hledger":
        assert "Second GM (k2)" in party.fetch("/export", format=name).text
    assert '"by":{"key":"k2","label":"Second GM"}' in party.fetch("/export").text


def test_one_search_finds_by_words_account_and_dates_newest_first(party):
    for target, memo, date in (
        ("bo", "the ferryman’s fee", "3 Ches 1492"),
        ("cy", "Café", None),
        ("world", None, "4 Ches"),
    ):
        party.do("/transfers", {"from": "ana", "to": target, "amount": 1, "memo": memo, "date": date})

    def found(**query):
        return [row["seq"] for row in party.rows("/transactions", limit=2, **query)]

    today = party.get("/transactions")["transactions"][0]["time"][:10]
    assert found() == [7, 6, 5, 4, 3, 2]
    assert [found(q=words) for words in ("FERRYMAN's bo", "ches", "cafe", "kraken")] == [[5], [7, 5], [6], []]
    assert (found(account="cy"), found(since=today, until=today)[0], found(until="2020-01-01")) == ([6, 4], 7, [])
    assert refusal(party.fetch("/transactions", since="3 Ches")) == (422, "malformed")
    assert refusal(party.fetch("/transactions", account="zed")) == (404, "not_found")


def test_the_recap_runs_from_the_last_night_closed(party):
    party.do("/transfers", {"from": "world", "to": "ana", "amount": 5})
    closed = party.do("/nights", {"name": "The Bell"})["recap"]
    assert (closed["name"], closed["changes"][0]["change"]) == ("The Bell", 5)
    assert refusal(party.post("/nights")) == (409, "wrong_phase")
    assert (party.get("/recap")["changes"], party.get("/recap")["since"]) == ([], None)
    for source, target, amount in ("ana", "world", 20), ("world", "ana", 1), ("world", "ana", 9):
        party.do("/transfers", {"from": source, "to": target, "amount": amount})
    undo(party)
    recap = party.get("/recap")
    assert (recap["changes"][0]["change"], recap["undos"]) == (-19, 1)
    assert f"{recap['until'][:10]}: 0 games played. 1 entry was undone." in recap["text"]
    party.do("/nights"), undo(party)
    assert (party.get("/recap")["after"], len(party.rows("/nights"))) == (closed["seq"], 1)
    assert party.get("/recap", night=1) == closed


def test_a_night_can_be_closed_on_nothing_but_the_undo_of_an_earlier_nights_move(party):
    party.do("/games", {"kind": "leviathan", "buy_in": 10})
    bought = party.do("/games/g1/buy-ins", {"player": "ana"})
    party.do("/nights"), party.do("/transfers", {"from": "world", "to": "bo", "amount": 5}), undo(party)
    assert refusal(party.post("/nights")) == (409, "wrong_phase")
    party.do("/games/g1/undo", {"seq": bought["seq"]})
    assert [(row["player"], row["change"]) for row in party.do("/nights")["recap"]["changes"]] == [("ana", 10)]
    assert refusal(party.post("/nights")) == (409, "wrong_phase")


def test_an_heir_takes_the_purse_the_claims_and_the_debts(party):
    for debtor, creditor, amount in ("ana", "bo", 5), ("cy", "ana", 7), ("ana", "world", 3):
        party.do("/debts", {"debtor": debtor, "creditor": creditor, "amount": amount})
    assert refusal(party.post("/players/ana/estate", {"heir": "bo"})) == (409, "wrong_phase")
    assert party.get("/players/ana/estate", heir="bo", died="true")["balances"][1]["net_worth"] == 204
    assert party.do("/players/ana/estate", {"heir": "bo", "died": True})["player"]["status"] == "dead"
    assert (party.purses()["bo"], debts(party)) == (200, {("cy", "bo"): 7, ("bo", "world"): 3})
    assert refusal(party.post("/players/ana/estate", {"heir": "bo", "died": True})) == (409, "insufficient_funds")
    assert refusal(party.post("/players/cy/estate", {"heir": "ana", "died": True})) == (422, "malformed")


def test_an_archived_campaign_is_read_only_out_of_the_list_and_can_come_back(party):
    def listed(**query):
        return party.http.get("/v1/campaigns", params=query, headers=bearer(ADMIN_KEY)).json()["campaigns"]

    party.key_for("reader"), party.do("", {"name": "Old Tides", "archived": True})
    assert (listed(), listed(archived=True)) == ([], [{"id": "test", "name": "Old Tides", "archived": True}])
    for path, body in ("/players", {"name": "Di"}), ("", {"name": "New"}), ("/undo", {"seq": 4}):
        assert refusal(party.post(path, body)) == (409, "archived")
    party.do("/keys/k2/revoke"), party.do("", {"archived": False}), party.do("/players", {"name": "Di"})
    assert listed() == [{"id": "test", "name": "Old Tides"}]


def test_a_campaign_keeps_its_books_in_its_own_coins(party):
    coins = [{"symbol": "crown", "worth": 240}, {"symbol": "s", "worth": 12}, {"symbol": "d", "worth": 1}]
    own = Party(party.http, coins=coins, purse=520)
    assert own.get("/amounts", text="2 crown 3s 4d")["amount"] == 520
    assert own.rows("/balances")[0]["text"] == "Ana holds 2 crown 3 s 4 d"
    for wrong in coins[:2], [*coins, {"symbol": "D", "worth": 2}], [{"symbol": "1d", "worth": 1}]:
        made = party.http.post("/v1/campaigns", json={"name": "X", "coins": wrong}, headers=bearer(ADMIN_KEY))
        assert refusal(made) == (422, "malformed")


def test_a_number_in_a_search_is_matched_whole(party):
    for date in "3 Ches 1493", "13 Ches 1493", "30 Ches 1493", "03 Ches":
        party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1, "date": date})
    assert [row["date"] for row in party.rows("/transactions", q="3 ches")] == ["03 Ches", "3 Ches 1493"]


def test_a_reversal_needs_a_reason_and_says_whose_tab_moves(party):
    upkeep = party.do("/payments", {"from": ["ana"], "to": ["world"], "each": 105, "on_credit": True})["seq"]
    fare = party.do("/transfers", {"from": "bo", "to": "ana", "amount": 10})["seq"]
    party.do("/transfers", {"from": "ana", "to": "world", "amount": 8})
    assert refusal(party.post(f"/entries/{fare}/reverse", {"reason": "  "})) == (422, "malformed")
    assert [party.do(f"/entries/{seq}/reverse", {"reason": "a slip"})["narration"][1] for seq in (fare, upkeep)] == [
        "Reversed: 2 cr goes back from Ana to Bo; 8 cr is charged to Ana's tab with Bo",
        "Reversed: 100 cr goes back from the world to Ana; 5 cr is credited to Ana's tab with the world",
    ]


def test_a_game_in_an_archived_campaign_offers_no_action(party):
    game = party.leviathan()
    assert party.get(game)["game"]["actions"]["roll"] == ["ana"]
    party.do("", {"archived": True})
    assert not any(party.get(game)["game"]["actions"].values())
