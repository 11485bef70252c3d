"""Shops and jobs."""

import pytest

from sixone_domain.core import limits
from tests.harness import refusal

POTION = {"name": "Potion", "account": "world", "price": 20, "stock": 3, "category": "Gear"}
WORK = {"name": "Work", "account": "world", "price": 5, "pays": True, "per_day": 1}


@pytest.fixture
def ana(party):
    return party.key_for("player", "ana")


def take(party, key, offer, **more):
    return party.post(f"/offers/{offer}/take", {"player": "ana", **more}, key)


def test_a_player_buys_and_a_reversal_returns_the_stock(party, ana):
    party.do("/offers", POTION)
    bought = take(party, ana, "potion", count=2, price=20).json()

    assert (bought["offer"]["stock"], bought["proposal"], party.purses()["ana"]) == (1, None, 60)
    assert party.get("/players/ana/statement")["lines"][-1]["text"] == "Ana spends 40 cr: 2 × Potion"
    assert refusal(take(party, ana, "potion", count=2)) == (409, "out_of_stock")
    assert refusal(take(party, ana, "potion", price=19)) == (409, "moved_on")

    reversal = party.do(f"/entries/{bought['seq']}/reverse", {"reason": "Returned"})["seq"]
    assert (party.rows("/offers")[0]["stock"], party.purses()["ana"]) == (3, 100)
    party.do("/undo", {"seq": reversal})
    assert (party.rows("/offers")[0]["stock"], party.purses()["ana"]) == (1, 60)


def test_a_reversal_gives_no_stock_to_a_later_offer_with_the_same_id(party, ana):
    party.do("/offers", POTION)
    seq = take(party, ana, "potion").json()["seq"]
    party.do("/offers/potion", {"closed": True}), party.do("/offers", POTION)
    party.do(f"/entries/{seq}/reverse", {"reason": "Returned"})
    assert party.rows("/offers")[0]["stock"] == 3


def test_a_job_waits_for_approval_at_the_price_and_on_the_day_of_asking(party, ana):
    party.do("/offers", WORK)
    assert take(party, ana, "work").json()["proposal"]["text"] == "Ana asks to take 1 × Work, for 5 cr"
    assert refusal(take(party, ana, "work")) == (409, "limit_reached")
    assert refusal(take(party, ana, "work", approved=True)) == (403, "forbidden")
    party.do("/clock", {"from": 0, "days": 1}), party.do("/offers/work", {"price": 7})
    take(party, ana, "work")

    assert refusal(party.post("/proposals/p1/accept", key=party.key_for("player", "bo"))) == (403, "forbidden")
    party.do("/proposals/p1/accept"), party.do("/proposals/p2/accept")
    assert party.purses()["ana"] == 112
    assert party.rows("/offers", key=ana)[0]["left_today"] == {"ana": 0}


def test_a_job_without_approval_is_still_limited_and_an_undone_day_gives_no_more(party, ana):
    party.do("/offers", WORK | {"approval": False})
    assert take(party, ana, "work").status_code == 201
    party.do("/undo", {"seq": party.do("/clock", {"from": 0, "days": 1})["seq"]})
    assert (refusal(take(party, ana, "work")), party.purses()["ana"]) == ((409, "limit_reached"), 105)


def test_whoever_could_approve_trades_at_once(party):
    party.do("/offers", WORK)
    assert (take(party, None, "work").json()["proposal"], party.purses()["ana"]) == (None, 105)


def test_closing_or_undoing_an_offer_declines_those_who_wait(party, ana):
    made = party.do("/offers", WORK)["seq"]
    take(party, ana, "work")
    party.do("/undo", {"seq": party.do("/offers/work", {"closed": True})["seq"]})
    assert len(party.rows("/proposals")) == 1
    party.do("/undo", {"seq": made})
    assert party.rows("/proposals") == party.rows("/offers") == []


def test_the_dead_neither_buy_nor_sell(party, ana):
    party.do("/offers", POTION | {"account": "bo"}), party.do("/offers", POTION | {"name": "Rope"})
    party.do("/players/bo", {"status": "dead"})
    assert [offer["id"] for offer in party.rows("/offers")] == ["rope"]
    assert refusal(take(party, ana, "potion")) == (409, "wrong_phase")
    assert refusal(party.post("/offers/rope/take", {"player": "bo"})) == (409, "wrong_phase")


def test_a_player_offers_only_their_own_coin_and_cannot_fill_the_list(party, ana, monkeypatch):
    monkeypatch.setattr("sixone_domain.actions.rights.MAX_OFFERS_BY_PLAYERS", 1)
    assert refusal(party.post("/offers", WORK, ana)) == (403, "forbidden")
    party.do("/offers", WORK | {"account": "ana"}, ana)
    assert refusal(party.post("/offers", POTION | {"account": "ana"}, ana)) == (409, "limit_reached")
    assert limits.MAX_OFFERS_BY_PLAYERS * 30 < limits.MAX_OFFERS


def test_a_price_list_changes_prices_and_leaves_the_shelves_alone(party, ana):
    party.do("/offers", POTION), take(party, ana, "potion")
    prices = {"account": "world", "offers": [{"name": "potion", "price": 25}, {"name": "Rope", "price": 1}]}
    party.do("/price-lists", prices)

    assert [(offer["id"], offer["price"], offer["stock"]) for offer in party.rows("/offers")] == [
        ("potion", 25, 2),
        ("rope", 1, None),
    ]
    assert (
        refusal(party.post("/price-lists", prices)) == refusal(party.post("/offers", POTION)) == (409, "already_exists")
    )
