import pytest
from pydantic import ValidationError

from sixone_events.all_commands import BY_ACTION
from sixone_events.seals import Attempt


@pytest.mark.parametrize("amount", [0, -5, 10**12 + 1, 5.0, True, "5", None])
def test_an_amount_is_a_whole_number_in_range(amount):
    with pytest.raises(ValidationError, match="amount"):
        BY_ACTION["lend"].model_validate({"lender": "ana", "borrower": "bo", "amount": amount})


@pytest.mark.parametrize(
    ("action", "body", "words"),
    [
        ("transfer", {"from": "ana", "to": "ana", "amount": 1}, "from and to must differ"),
        ("lend", {"lender": "ana", "borrower": "ana", "amount": 1}, "must differ"),
        ("buy_in", {"player": "ana", "lender": "ana"}, "must differ"),
        ("pass_debt", {"debtor": "ana", "creditor": "bo", "new_creditor": "ana"}, "must differ"),
        ("pass_debt", {"debtor": "ana", "creditor": "bo", "new_debtor": "bo"}, "must differ"),
        ("pass_debt", {"debtor": "ana", "creditor": "bo"}, "new_creditor or new_debtor"),
        ("accuse", {"game": "g1", "accuser": "ana", "accused": "ana"}, "must differ"),
        ("settle", {"chains": [{"players": ["ana", "ana"], "amount": 1}]}, "must differ"),
        ("start", {"now": True}, "now"),
        ("add_player", {"name": " \n"}, "name"),
        ("add_player", {"name": "\ud800"}, "name"),
        ("add_player", {"name": "Ana", "id": "ana\n"}, "id"),
        ("add_player", {"name": "Ana", "id": "pool:main"}, "id"),
        ("add_player", {"name": "Ana", "sheet": {"proficiency_bonus": -1}}, "proficiency_bonus"),
        ("link_player", {"outside_ids": {"discord": 800356270543470622}}, "discord"),
        ("roll", {"player": "ana", "salt": "é"}, "salt"),
        ("roll", {"player": "ana", "salt": "x" * 65}, "salt"),
        ("issue_key", {"role": "player"}, "needs player"),
        ("issue_key", {"role": "reader", "player": "ana"}, "takes no player"),
        ("rule", {"outcome": "duel"}, "needs a winner"),
        ("rule", {"outcome": "upheld", "loser_died": True}, "belong to a duel"),
        ("change_house_rules", {"loaded_chance": 101}, "loaded_chance"),
    ],
)
def test_a_malformed_command_names_its_fault(action, body, words):
    with pytest.raises(ValidationError, match=words):
        BY_ACTION[action].model_validate(body)


@pytest.mark.parametrize(
    ("cheat", "words"),
    [
        ({"turn": {"black": 6}}, "needs dice and cheat.sleight"),
        ({"turn": {}, "sleight": 20}, "name black, red or both"),
        ({"perception": {"bo": 1}, "onlookers": ["cy"]}, "not both"),
        ({"favours": {"black": 6, "red": 1}}, "favours"),
    ],
)
def test_a_malformed_nudge_names_its_fault(cheat, words):
    with pytest.raises(ValidationError, match=words):
        Attempt.model_validate({"dice": {"black": 3, "red": 4}, "cheat": {"method": "nudge", **cheat}})
