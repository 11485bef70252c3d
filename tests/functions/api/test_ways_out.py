"""The world lends as a fund does, and a refusal's advice can be followed."""

import pytest

from tests.harness import refusal


def debts(party):
    return {(row["debtor"], row["creditor"]): row["amount"] for row in party.rows("/debts")}


@pytest.mark.parametrize(("lender", "borrower"), [("world", "ana"), ("ana", "world")])
def test_the_world_lends_borrows_and_is_repaid(party, lender, borrower):
    loan = party.do("/loans", {"lender": lender, "borrower": borrower, "amount": 30})
    party.do("/repayments", {"debtor": borrower, "creditor": lender, "amount": 10})

    assert debts(party) == {(borrower, lender): 20}
    assert party.purses()["ana"] == (120 if lender == "world" else 80)
    assert loan["narration"] == ["The world lends Ana 30 cr" if lender == "world" else "Ana lends the world 30 cr"]
    assert party.get("/audit")["ok"]


def test_only_a_gm_lends_as_the_world(party):
    loan = {"lender": "world", "borrower": "ana", "amount": 30}
    for key in party.key_for("player", "ana"), party.do("/keys", {"role": "bot", "grants": ["rewards"]})["key"]:
        assert refusal(party.post("/loans", loan, key)) == (403, "forbidden")


def test_the_world_lends_a_buy_in_and_is_owed_a_fine(party):
    seats = [{"player": player, "lender": "world"} for player in ("ana", "bo")]
    party.do("/games", {"kind": "leviathan", "buy_in": 130, "players": seats, "start": True})
    party.do("/disputes", {"game": "g1", "accuser": "ana", "accused": "bo"})
    party.do("/disputes/d1/ruling", {"outcome": "upheld", "fine": {"amount": 7, "payee": "world"}})

    assert debts(party) == {("ana", "world"): 30, ("bo", "world"): 37}
    assert party.get("/audit")["ok"]


def test_an_estate_with_1999_debts_is_handed_over(party):
    ids = [f"{number:064}" for number in range(1997)]
    for start in range(0, len(ids), 200):
        some = ids[start : start + 200]
        party.do("/imports", {"characters": [{"id": each, "name": each[-4:]} for each in some]})
        party.do("/payments", {"from": some, "to": ["ana"], "each": 1, "on_credit": True})
    for creditor in "cy", "world":
        party.do("/debts", {"debtor": "ana", "creditor": creditor, "amount": 5})

    previewed = party.get("/players/ana/estate", heir="bo", died="true")["balances"]
    assert [row["net_worth"] for row in previewed if row["player"] in ("ana", "bo")] == [0, 2187]
    request = "/players/ana/estate", {"heir": "bo", "died": True}, None, "once"
    assert party.do(*request) == party.do(*request)
    after = party.rows("/debts", limit=1000)
    assert len(after) == 1999 and all("bo" in (row["debtor"], row["creditor"]) for row in after)
    party.do("/undo", {"seq": party.get("/undo")["undoes"]})


def test_an_import_that_a_games_undo_left_short_can_be_paid_back(party):
    party.do("/games", {"kind": "pot", "buy_in": 10, "players": ["ana", "bo"], "start": True})
    won = party.do("/games/g1/result", {"winners": ["ana"]})["seq"]
    party.do("/transfers", {"from": "ana", "to": "world", "amount": 110})
    sheet = party.do("/history", {"follows": 0, "rows": [{"account": "ana", "amount": 50, "memo": "", "date": ""}]})
    party.do("/games/g1/undo", {"seq": won})

    detail = party.post("/undo", {"seq": sheet["seq"]}).json()["detail"]
    assert detail.endswith("Make the opposite payment instead, on credit if the coin is spent.")
    party.do("/payments", {"from": ["ana"], "to": ["world"], "each": 50, "on_credit": True})
    assert debts(party) == {("ana", "world"): 20}
