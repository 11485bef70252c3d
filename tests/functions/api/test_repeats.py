"""A repeat leaves out the dead and the retired, and is made once for each date."""

import pytest

from tests.harness import Party, api_over, http_to, refusal

PAID = 409, "already_paid"


def upkeep(party, **terms):
    body = {"from": ["ana", "bo", "cy"], "to": ["world"], "memo": "upkeep", "date": "3 Ches"} | (terms or {"each": 5})
    return f"/entries/{party.do('/payments', body)['seq']}/repeat"


@pytest.mark.parametrize("status", ["dead", "retired"])
@pytest.mark.parametrize(
    ("terms", "purses"),
    [
        ({"each": 5}, {"ana": 90, "bo": 95, "cy": 90}),
        ({"split": 31, "spare": "bo"}, {"ana": 74, "bo": 89, "cy": 75}),
        ({"from": ["world"], "to": ["ana", "bo"], "each": 5}, {"ana": 110, "bo": 105, "cy": 100}),
    ],
)
def test_those_who_are_gone_neither_pay_nor_are_paid(party, status, terms, purses):
    path = upkeep(party, **terms)
    party.do("/players/bo", {"status": status})

    assert party.get(path)["left_out"] == ["bo"]
    party.do(path, {"date": "13 Ches"})
    assert party.purses() == purses
    assert party.get("/audit")["ok"]


@pytest.mark.parametrize("sides", [{"from": "bo", "to": "ana"}, {"from": "ana", "to": "bo"}])
def test_a_payment_with_nobody_left_on_one_side_is_refused(party, sides):
    seq = party.do("/transfers", sides | {"amount": 5})["seq"]
    party.do("/players/bo", {"status": "dead"})

    refused = party.post(f"/entries/{seq}/repeat")
    assert refusal(refused) == (409, "wrong_phase") and "Bo is dead" in refused.json()["detail"]


def test_a_date_is_paid_once_unless_the_repeat_says_again(party):
    path = upkeep(party)
    first = party.do(path, {"date": "13 Ches"}, idempotency_key="one")["seq"]
    party.do("/players/cy", {"status": "dead"}), party.do("/nights")

    assert party.do(path, {"date": "13 Ches"}, idempotency_key="one")["seq"] == first
    assert party.get(path, date="13 Ches")["already_paid"] == first
    for source in path, f"/entries/{first}/repeat":
        for date in "13 Ches", "13  ches", "3 Ches":
            assert refusal(party.post(source, {"date": date})) == PAID
    party.do(path, {"date": "13 Ches", "again": True})
    assert party.purses() == {"ana": 85, "bo": 85, "cy": 90}
    assert party.get("/audit")["ok"]


@pytest.mark.parametrize("typed", [{"on_credit": True}, {"from": ["cy", "ana", "bo"]}, {"memo": "Upkeep"}])
def test_a_date_that_was_paid_by_hand_is_paid(party, typed):
    path = upkeep(party)
    upkeep(party, each=5, date="13 Ches", **typed)
    assert refusal(party.post(path, {"date": "13 Ches"})) == PAID


def test_a_transfer_and_a_payment_between_the_same_two_are_the_same(party):
    path = upkeep(party, **{"from": ["ana"], "split": 5})
    party.do("/transfers", {"from": "ana", "to": "world", "amount": 5, "memo": "upkeep", "date": "13 Ches"})
    assert refusal(party.post(path, {"date": "13 Ches"})) == PAID


def test_a_date_stays_paid_however_many_payments_follow(party):
    path = upkeep(party)
    for day in range(501):
        party.do("/transfers", {"from": "world", "to": "ana", "amount": 1, "date": f"day {day}"})
    assert refusal(party.post(path, {"date": "3 Ches"})) == PAID


def test_a_payment_with_the_same_memo_and_date_and_other_terms_is_another(party):
    path = upkeep(party)
    upkeep(party, each=6, date="13 Ches")
    assert party.get(path, date="13 Ches")["already_paid"] is None


def test_without_a_date_it_is_paid_once_a_night(party):
    party.do(path := upkeep(party))
    assert refusal(party.post(path)) == PAID
    party.do("/nights"), party.do(path)
    assert party.purses()["ana"] == 85


def test_an_undone_or_reversed_repeat_leaves_its_date_unpaid(party):
    path, body = upkeep(party), {"date": "13 Ches"}
    party.do("/undo", {"seq": party.do(path, body)["seq"]})
    reversal = party.do(f"/entries/{party.do(path, body)['seq']}/reverse", {"reason": "early"})

    assert party.get(path, **body)["already_paid"] is None
    party.do("/undo", {"seq": reversal["seq"]})
    assert refusal(party.post(path, body)) == PAID


def test_of_two_gms_who_race_only_one_pays(sqlite_store, monkeypatch):
    party, other = Party(http_to(api_over(sqlite_store))), http_to(api_over(sqlite_store))
    path, key, append = upkeep(party), party.key_for("gm"), sqlite_store.append

    def overtaken(*args, **options):
        monkeypatch.setattr(sqlite_store, "append", append)
        won = other.post(party.url + path, json={"date": "13 Ches"}, headers={"Authorization": f"Bearer {key}"})
        assert won.status_code == 201
        return append(*args, **options)

    monkeypatch.setattr(sqlite_store, "append", overtaken)
    assert refusal(party.post(path, {"date": "13 Ches"})) == PAID
    assert party.purses()["ana"] == 90


@pytest.mark.parametrize(
    ("other", "twice"),
    [
        ({"from": ["the party"], "each": 5}, True),
        ({"from": ["group:all"], "split": 15}, True),
        ({"from": ["the party"], "each": 6}, False),
        ({"from": ["ana", "bo"], "split": 15}, False),
    ],
)
def test_the_same_people_under_another_name_are_the_same_payment(party, other, twice):
    party.do("/groups", {"name": "All", "members": ["cy", "bo", "ana"]})
    path = upkeep(party)
    party.do("/payments", {"to": ["world"], "memo": "upkeep", "date": "13 Ches"} | other)
    assert refusal(party.post(path, {"date": "13 Ches"})) == (PAID if twice else (201, None))
