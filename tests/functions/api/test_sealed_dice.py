"""The games that are still sealed, the requests to see them, and the rolls that somebody else sent for a player."""

from sixone_functions.api.routes import dice

GAME = {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True}


def played(party):
    game = party.do("/games", GAME)["game"]["id"]
    party.do(f"/games/{game}/auto-rolls")
    return game


def listed(party, **query):
    return [(game["id"], game["rolls"], game["ended"]) for game in party.get("/sealed-games", **query)["games"]]


def test_a_night_lists_its_sealed_games_even_one_that_began_long_before(party):
    played(party)
    party.do("/games", GAME), party.do("/games/g2/rolls", {"player": "ana"})
    for _ in range(60):
        party.do("/transfers", {"from": "cy", "to": "bo", "amount": 1})
    first = party.do("/nights")
    assert listed(party) == [("g2", 1, False), ("g1", 2, True)]
    party.do("/games/g2/rolls", {"player": "bo"})
    party.do(f"/games/{played(party)}/unseal")
    party.roll(party.leviathan(), "ana", 3, 4)

    assert listed(party, after=first["seq"]) == [("g2", 2, True)]
    recap = party.get("/recap")
    assert [recap["dice"][kind] for kind in ("sealed", "unsealed", "physical")] == [1, 2, 4]
    assert recap["dice"]["text"].startswith("Not checked yet. Nobody can check 1 roll until")
    assert "**Still sealed**\n- Game g2" in recap["text"]

    party.do("/games/g1/unseal")
    closed = party.get("/recap", night=1)
    assert (closed["dice"]["sealed"], [game["id"] for game in closed["sealed_games"]]) == (1, ["g2"])


def test_everyone_sees_whether_the_gm_answered(party):
    game, bo, reader = played(party), party.key_for("player", "bo"), party.key_for("reader")

    def seen():
        return [request["text"] for request in party.get(f"/games/{game}", reader)["game"]["dice_requests"]]

    party.do("/proposals", {"action": "unseal", "body": {"game": game}}, bo)
    assert seen() == ["Bo asked to see the dice, and the GM has not answered yet"]
    party.do("/proposals/p1/decline")
    assert seen() == ["Bo asked to see the dice, and the GM said no"]
    assert seen()[0] in party.get("/recap", reader)["text"]
    party.do(f"/games/{game}/unseal")
    assert (seen(), listed(party)) == ([], [])


def test_only_a_player_learns_who_else_rolled_for_them(party, monkeypatch):
    ana, second, bo = (party.key_for("player", name) for name in ("ana", "ana", "bo"))
    for game, key in enumerate((ana, second, party.key), 1):
        party.do("/games", GAME)
        cheat = {"cheat": {"method": "reroll", "sleight": 30}} if key == party.key else {}
        party.do(f"/games/g{game}/rolls", {"player": "ana"} | cheat, key)
        party.do(f"/games/g{game}/rolls", {"player": "bo"}, bo)
    monkeypatch.setattr(dice, "MAX_SEARCHED", 3)

    def told(key):
        return [(roll["game"], roll["sender"], roll["cheat"]) for roll in party.rows("/rolls-by-others", "rolls", key)]

    assert told(ana) == [("g2", "a key for Ana that the GM has seen", False), ("g3", "the GM", True)]
    assert told(bo) == told(party.key_for("bot", "ana")) == told(party.key_for("reader")) == []


def test_a_card_games_case_file_does_not_mention_dice(party):
    party.do("/games", {"kind": "pot", "name": "Poker", "buy_in": 5, "players": ["ana", "bo"], "start": True})
    party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "ana"})
    text = party.fetch("/disputes/d1", format="markdown").text.lower()
    assert "recorded only the money" in text
    assert [word for word in ("dice", "roll", "seed", "seal") if word in text] == []
