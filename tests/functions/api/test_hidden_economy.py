"""Requests, offers and schedules that involve a hidden account are told to their own sides, and to nobody else."""

import pytest


@pytest.fixture
def keys(party):
    party.do("/players", {"name": "Smith", "npc": True, "purse": 50})
    party.do("/funds", {"name": "Cult", "hidden": True})
    party.do("/groups", {"name": "Lodgers", "members": ["ana"]})
    return party.key_for("player", "ana"), party.key_for("player", "bo"), party.key_for("reader")


def confided(party, key):
    return party.rows("/log", "entries", key)[-1].get("confided", [])


def test_the_asker_is_told_what_they_asked_and_the_answer(party, keys):
    ana, bo, _ = keys
    asked = party.do("/proposals", {"action": "transfer", "body": {"from": "smith", "to": "ana", "amount": 3}}, ana)
    assert (asked["confided"], confided(party, bo)) == (["Ana asks that Smith pays Ana 3 cr"], [])
    party.do("/proposals/p1/decline", {"reason": "He is away"})
    (answer,) = confided(party, ana)
    assert answer.startswith("Declined: Ana asked that Smith pays Ana 3 cr") and "He is away" in answer
    assert confided(party, bo) == []


@pytest.mark.parametrize(("payers", "seen"), [("the party", [1, 1, 0]), ("group:lodgers", [1, 0, 0])])
def test_a_schedule_is_shown_to_all_whom_it_charges(party, keys, payers, seen):
    party.do("/schedules", {"name": "Rent", "every": 7, "payment": {"from": [payers], "to": ["smith"], "each": 1}})
    assert [len(party.rows("/schedules", key=key)) for key in keys] == seen


def test_only_the_payer_hears_that_a_payment_was_skipped(party, keys):
    ana, bo, _ = keys
    for name, payer, payee in ("Tithe", "ana", "cult"), ("Wage", "smith", "bo"):
        party.do("/schedules", {"name": name, "every": 1, "payment": {"from": [payer], "to": [payee], "each": 500}})
    party.do("/clock", {"from": 0, "days": 1})
    (skipped,) = confided(party, ana)
    assert "Tithe" in skipped and "Cult" not in skipped
    assert confided(party, bo) == []


def test_a_hidden_purse_is_never_said_to_pay_without_approval(party, keys):
    made = party.do("/offers", {"name": "Ore", "account": "smith", "price": 2, "pays": True, "approval": False})
    assert made["narration"] == ["New offer: Smith pays 2 cr for Ore; needs approval"]


def test_an_asker_can_preview_money_but_no_hidden_purse_and_nothing_else(party, keys):
    def tried(action, body, if_accepted=True):
        return party.post("/previews", {"action": action, "body": body, "if_accepted": if_accepted}, keys[0])

    bill = {"from": ["the party"], "to": ["ana"], "split": 30}
    purses = {each["player"]: each["purse"] for each in tried("pay_many", bill).json()["balances"]}
    assert purses == {"ana": 120, "bo": 90, "cy": 90}
    beyond = tried("transfer", {"from": "smith", "to": "ana", "amount": 51}).json()
    assert ([each["player"] for each in beyond["balances"]], beyond["warnings"]) == (["ana"], [])
    assert tried("transfer", {"from": "cult", "to": "ana", "amount": 1}).status_code == 404
    party.leviathan()
    refused = (
        tried("pay_many", bill, False),
        tried("unseal", {"game": "g1"}),
        tried("pass_days", {"from": 0, "days": 1}),
    )
    assert [each.status_code for each in refused] == [403] * 3
