"""A case file claims no more and no less than its seals show, and keeps what was ruled on."""

import pytest

from tests.functions.api.test_case_files import NUDGE, accuse, markdown
from tests.harness import refusal

LOADED = {"method": "loaded_dice", "sleight": 30, "perception": {}}


def finding(party):
    return party.get("/disputes/d1")["finding"]


def survive(party, game, *players):
    for player in players:
        party.roll(game, player, 1, 1)


def test_a_ruled_case_keeps_its_finding_and_sets_later_rolls_seals_and_fines_apart(party):
    game = party.leviathan()
    party.roll(game, "ana", 3, 4, cheat=NUDGE)
    accuse(party)
    before = finding(party)
    party.do("/disputes/d1/ruling", {"outcome": "dismissed", "fine": {"amount": 3}})
    survive(party, game, "bo", "cy")
    party.roll(game, "ana", 3, 4, cheat=NUDGE)
    assert party.get("/disputes/d1")["later_finding"] is None
    accuse(party, roll=7)
    party.do("/disputes/d2/ruling", {"outcome": "upheld", "fine": {"amount": 5}})
    for roll in 4, 7:
        party.do(f"{game}/unseal", {"roll": roll})
    case, (ruled_on, since) = party.get("/disputes/d1"), markdown(party).split("## Since the ruling")

    assert case["finding"] == before and before.startswith("Still sealed: roll 4.")
    assert "in Ana's name on roll 4, unseen" in case["later_finding"]
    assert [roll["number"] for roll in case["rolls"] if roll["disputed"]] == [4]
    assert [roll["number"] for roll in case["rolls"] if roll["after_ruling"]] == [5, 6, 7]
    assert [effect["after_ruling"] for effect in case["effects"]] == [True, True]
    assert [(line["dispute"], line["after_ruling"]) for line in case["money"][-2:]] == [("d1", False), ("d2", True)]
    assert "In another dispute, d2: Ana is fined 5 cr" in since and "Bo is fined 3 cr" in ruled_on
    assert "nudge" in since and "nudge" not in ruled_on and "trick" not in ruled_on


@pytest.mark.parametrize(("cheat", "start"), [("ana", "Ana threw roll 7"), ("bo", "The seals show no trick by Ana")])
def test_one_open_seal_does_not_rule_out_loaded_dice_and_an_unsealed_game_names_them(party, cheat, start):
    game = party.leviathan()
    for player in "ana", "bo", "cy":
        party.roll(game, player, 1, 1, **({"cheat": LOADED} if player == cheat else {}))
    party.roll(game, "ana", 6, 1)
    accuse(party, roll=7)
    party.do(f"{game}/unseal", {"roll": 7})
    case = party.get("/disputes/d1")
    assert case["finding"].startswith("The open seals cannot clear Ana.") and case["still_sealed"] == [4, 5, 6]

    party.do(f"{game}/void", {"reason": "Enough"}), party.do(f"{game}/unseal")
    case, source = party.get("/disputes/d1"), {"ana": 4, "bo": 5}[cheat]
    assert case["finding"].startswith(start) and case["still_sealed"] == []
    assert case["finding"].endswith(f"in {cheat.title()}'s name, brought in on roll {source}.")
    assert f"Thrown with the loaded dice of roll {source}" in markdown(party)


def test_the_rolls_of_an_earlier_deal_do_not_bear_on_a_case(party):
    game = party.leviathan(("ana", "bo"))
    party.roll(game, "ana", 3, 4), party.roll(game, "bo", 3, 4)
    for path, body in ("buy-ins", {"player": "ana"}), ("buy-ins", {"player": "bo"}), ("start", {}):
        party.do(f"{game}/{path}", body)
    while (view := party.get(game)["game"])["phase"] == "initiative":
        party.roll(game, waiting := view["waiting_for"][0], *((6, 6) if waiting == "ana" else (1, 1)))
    number = party.roll(game, "ana", 1, 1)["events"][0]["number"]
    accuse(party, roll=number)

    assert party.get("/disputes/d1")["still_sealed"] == [number]


@pytest.mark.parametrize(
    ("held", "more"), [(0, ""), (1, " The key that sent it is not the first that was issued for Ana.")]
)
@pytest.mark.parametrize("revoked", [None, "k2", "k3"])
def test_only_a_players_key_shows_that_the_player_cheated(party, held, more, revoked):
    keys = [party.key_for("player", "ana") for _ in range(2)]
    party.do("/players/ana", {"sheet": {"sleight_of_hand": 30}})
    game = party.leviathan()
    party.do(f"{game}/rolls", {"player": "ana", "cheat": {"method": "nudge"}}, keys[held])
    if revoked:
        party.do(f"/keys/{revoked}/revoke")
    accuse(party), party.do(f"{game}/unseal", {"roll": 4})

    seen = " The GM has seen the key that sent it."
    assert finding(party) == f"The seals show that Ana tried to cheat on roll 4, unseen.{more}{seen}"


def test_marking_a_character_as_an_npc_does_not_hide_who_sent_the_cheat(party):
    party.roll(game := party.leviathan(), "ana", 3, 4, cheat=NUDGE)
    party.do("/players/ana", {"npc": True}), accuse(party), party.do(f"{game}/unseal", {"roll": 4})

    assert finding(party) == "The seals show that the GM sent a cheat in Ana's name on roll 4, unseen."


@pytest.mark.parametrize(
    ("cheat", "end"),
    [
        ({}, "and it turned Black 3, Red 4 into Black 1, Red 4, which survives round 1"),
        ({"sleight": 30, "turn": {"black": 2, "red": 5}}, "into Black 2, Red 5, which fails round 1"),
        ({"sleight": 15}, "but it was fumbled, and left Black 3, Red 4, which fails round 1"),
        ({"sleight": 5}, "Bo saw it, so the throw of Black 3, Red 4 did not count"),
        (LOADED, "favour Black 6, Red 1 went in. They showed Black 3, Red 4, which fails round 1"),
    ],
)
def test_a_seal_gives_the_dice_that_counted(party, cheat, end):
    assert party.roll(party.leviathan(), "ana", 3, 4, cheat=NUDGE | cheat)["seals"][0]["text"].endswith(end)


def test_a_nudge_that_cannot_save_the_roll_is_not_said_to_have_worked(party):
    game = party.leviathan(("ana", "bo"))
    for _ in range(5):
        party.roll(game, "ana", 6, 1), party.roll(game, "bo", 6, 1)
    (seal,) = party.roll(game, "ana", 3, 3, cheat=NUDGE | {"perception": {}})["seals"]

    assert seal["text"].endswith("but it changed nothing, and left Black 3, Red 3, which fails round 6")


@pytest.mark.parametrize("typed", [None, [1, 2], [4, 4]])
def test_an_sw5e_seal_gives_the_throw_that_was_not_kept(party, typed):
    party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})
    first, cheat = [3, 4] if typed else [4, 4], {"method": "reroll", "sleight": 30, "faces": typed}
    (seal,) = party.do("/games/g1/rolls", {"player": "ana", "dice": {"faces": first}, "cheat": cheat})["seals"]

    for one, other in first, typed or seal["contents"]["draws"].values():
        assert f"{one} and {other}" in seal["text"]
    assert ("changed nothing" in seal["text"]) == (typed != [4, 4])


def test_a_rulings_preview_is_what_the_ruling_does_and_writes_nothing(party):
    party.roll(party.leviathan(), "ana", 1, 1), accuse(party)
    ruling = {"outcome": "dismissed", "fine": {"amount": 95}}
    preview = party.post("/disputes/d1/ruling/preview", ruling).json()
    written = party.do("/disputes/d1/ruling", ruling)

    assert (preview["events"], preview["seq"] + 1) == (written["events"], written["seq"])
    assert preview["narration"][1] == "Bo is fined 95 cr, payable to Ana; paid 90, owes 5"
    assert refusal(party.post("/disputes/d1/ruling/preview", ruling)) == (409, "wrong_phase")


def test_refusals_at_a_table_tell_namesakes_apart(party):
    party.do("/players", {"id": "other", "name": "Ana", "purse": 100})
    game = party.leviathan()
    party.do("/games", {"kind": "pot", "buy_in": 1, "table": "b", "players": ["ana", "bo"], "start": True})
    party.do("/games", {"kind": "pot", "buy_in": 1, "table": "c", "players": ["other"]})
    charge = {"game": "g1", "accuser": "bo", "accused": "other"}
    for path, body in (
        *((path, {"player": "other"}) for path in (f"{game}/rolls", f"{game}/departures", "/games/g3/buy-ins")),
        ("/games/g2/result", {"winners": ["other"]}),
        ("/disputes", charge),
        ("/disputes", charge | {"roll": 1}),
    ):
        assert party.post(path, body).json()["detail"].startswith("Ana (other) ")
