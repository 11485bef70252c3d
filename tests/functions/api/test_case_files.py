import re
import subprocess
from hashlib import sha256

import pytest
from markdown_it import MarkdownIt

from sixone_domain.fairness.dice import derive
from sixone_domain.reports import case_file
from sixone_functions.api import routing
from tests.harness import Party, api_over, http_to, refusal

NUDGE = {"method": "nudge", "sleight": 25, "perception": {"bo": 12, "cy": 7}}
HOSTILE = "@everyone <img src=x onerror=alert(1)> [a](http://b.example) | `c` **d**\n# e\n```"


def accuse(party, accused="ana", accuser="bo", **more):
    return party.do("/disputes", {"game": "g1", "accuser": accuser, "accused": accused, **more})


def markdown(party, key=None, **query):
    answer = party.fetch("/disputes/d1", key, format="markdown", **query)
    assert answer.headers["content-type"] == "text/markdown; charset=utf-8"
    return answer.text


def opened(case):
    return [roll["number"] for roll in case["rolls"] if roll["opened"]]


@pytest.fixture
def nudged(party):
    """Ana turns a seven into a five on roll 4, wins, and is accused."""
    game = party.leviathan()
    party.roll(game, "ana", 3, 4, cheat=NUDGE)
    party.roll(game, "bo", 3, 4)
    party.roll(game, "cy", 2, 5)
    accuse(party, roll=4, reason="Her sleeve")
    return party


def sw5e(party, cheat, first=1):
    """At a rate of 100 on d4s: Bo rolls 2, Cy 3, and Ana cheats."""
    for player in "ana", "bo", "cy":
        party.do(f"/players/{player}", {"sheet": {"wis_mod": 1}})
    party.do("/games", {"kind": "sw5e", "buy_in": 100, "players": ["ana", "bo", "cy"], "start": True})
    party.do("/games/g1/rolls", {"player": "ana", "dice": {"faces": [first]}, "cheat": {"method": "reroll", **cheat}})
    party.do("/games/g1/rolls", {"player": "bo", "dice": {"faces": [2]}})
    return lambda: party.do("/games/g1/rolls", {"player": "cy", "dice": {"faces": [3]}})


def gains(case):
    return {row["player"]: (row["gain"], row["gain_without"]) for row in case["payouts_without"]["differences"]}


def test_even_the_gm_gets_the_public_view_unless_they_ask(nudged):
    case = nudged.get("/disputes/d1")

    assert (case["private"], case["effects"], case["seed"]) == (False, [], None)
    assert opened(case) == []
    assert case["finding"].startswith("Still sealed: roll 4.")
    assert not re.search("PRIVATE|nudge", markdown(nudged))


@pytest.mark.parametrize(
    ("holder", "rolls"),
    [
        (("gm",), [1, 2, 3, 4, 5, 6]),
        (("player", "ana"), [1, 4]),
        (("player", "bo"), [2, 5]),
        (("bot", "ana"), []),
        (("reader",), []),
    ],
)
def test_the_private_view_adds_the_callers_own_seals_and_says_so(nudged, holder, rolls):
    key = nudged.key_for(*holder)
    case, text = nudged.get("/disputes/d1", key, view="private"), markdown(nudged, key, view="private")

    assert opened(case) == rolls
    assert case["private"] == text.startswith("# PRIVATE") == ("Do not share" in text.splitlines()[-1]) == bool(rolls)
    assert ("nudge" in text) == (4 in rolls)


def test_unsealing_shows_everyone_the_checks_and_the_dice_without_the_cheat(nudged):
    nudged.do("/games/g1/unseal", {"roll": 4})
    case = nudged.get("/disputes/d1", nudged.key_for("reader"))
    (roll,) = (roll for roll in case["rolls"] if roll["disputed"])
    (effect,) = case["effects"]

    assert (opened(case), case["private"], roll["matches"]) == ([4], False, True)
    assert roll["opened"]["contents"]["verdict"]["perception"] == {"bo": 12, "cy": 7}
    assert (effect["dice"], effect["without"]) == ({"black": 1, "red": 4}, {"black": 3, "red": 4})
    assert effect["text"].endswith("Without it the dice show Black 3, Red 4, which fails round 1")
    assert roll["by"] == {"key": "k1", "label": ""}
    assert case["finding"] == (
        "The seals show that the GM sent a cheat in Ana's name on roll 4, unseen. "
        "They do not show whether Ana asked for it."
    )
    assert "who typed in the dice, Sleight of Hand and Perception" in markdown(nudged)


def test_an_honest_player_is_cleared_of_tricks_but_not_of_physical_dice(nudged):
    accuse(nudged, "bo", "cy")
    nudged.do("/games/g1/unseal")
    case = nudged.get("/disputes/d2", view="private")

    assert not case["private"]
    assert case["finding"] == "The seals show no trick by Bo on roll 5. They cannot vouch for physical dice."


def test_the_ruling_and_its_money_are_there_until_they_are_undone(nudged):
    ruling = nudged.do("/disputes/d1/ruling", {"outcome": "upheld", "fine": {"amount": 150}, "void": True})
    case = nudged.get("/disputes/d1")

    assert (case["ruling"], case["phase"], case["dispute"]["status"]) == (ruling["narration"], "void", "upheld")
    assert [case["money"][-1][field] for field in ("source", "target", "amount", "debt")] == ["ana", "bo", 100, 50]
    nudged.do("/undo", {"seq": ruling["seq"]})
    case = nudged.get("/disputes/d1")
    assert (case["ruling"], case["phase"]) == ([], "finished")
    assert [line["amount"] for line in case["money"]] == [10, 10, 10, 30, 10]


def test_every_hash_is_that_of_a_line_in_the_public_log(nudged):
    case, lines = nudged.get("/disputes/d1"), nudged.fetch("/export").content.splitlines(keepends=True)
    cited = case["steps"] + case["rolls"] + case["money"]

    assert len(cited) == 14
    assert [row["hash"] for row in cited] == [sha256(lines[row["seq"] - 1]).hexdigest() for row in cited]
    assert case["receipt"] == f"{len(lines)}:{sha256(lines[-1]).hexdigest()}"


def test_the_commands_in_the_markdown_print_the_committed_hashes(nudged, program):
    program("sha256sum")
    nudged.do("/games/g1/unseal")
    case, commands = nudged.get("/disputes/d1"), re.findall(r"^printf .*", markdown(nudged), re.MULTILINE)
    printed = [subprocess.check_output(command, shell=True, text=True).split()[0] for command in commands]

    assert printed == [case["seed_hash"], case["rolls"][3]["seal"]]


def test_loaded_dice_are_set_against_fair_ones_once_the_seed_is_public(party):
    game = party.leviathan(house_rules={"loaded_chance": 100, "fair_dice": False})
    cheat = {"method": "loaded_dice", "sleight": 30, "favours": {"black": 3, "red": 4}}
    party.do(f"{game}/rolls", {"player": "ana", "cheat": cheat})
    party.do(f"{game}/rolls", {"player": "bo", "salt": "pepper"})
    party.roll(game, "cy", 3, 4)
    for path, body in ("buy-ins", {"player": "ana"}), ("buy-ins", {"player": "bo"}), ("start", {}), ("auto-rolls", {}):
        party.do(f"{game}/{path}", body)  # a new deal, with the fair dice back
    accuse(party)
    party.do(f"{game}/void", {"reason": "Enough"})
    before = party.get("/disputes/d1", view="private")["effects"]
    seed = party.do(f"{game}/unseal")["game"]["seed"]
    after = party.get("/disputes/d1")["effects"]

    def fair(roll, salt):
        return {colour: derive(seed, party.id, "g1", roll, colour, salt, 6) for colour in ("black", "red")}

    assert [(effect["roll"], effect["cheat_roll"], effect["without"]) for effect in before] == [
        (roll, 4, None) for roll in (4, 5, 6)
    ]
    assert [effect["without"] for effect in after] == [fair(4, ""), fair(5, "pepper"), None]
    assert all(effect["dice"] == {"black": 3, "red": 4} for effect in after)


def test_an_undone_cheat_is_listed_but_changes_nothing(party):
    game = party.leviathan()
    party.do("/undo", {"seq": party.roll(game, "ana", 3, 4, cheat={"method": "loaded_dice", "sleight": 30})["seq"]})
    party.roll(game, "ana", 1, 1)
    accuse(party)
    case = party.get("/disputes/d1", view="private")

    assert [(roll["undone"], roll["disputed"]) for roll in case["rolls"][3:]] == [(True, False), (False, True)]
    assert case["effects"] == []


def test_sw5e_payouts_without_the_cheat_come_once_it_is_public_and_the_game_is_settled(party):
    finish = sw5e(party, {"sleight": 20, "faces": [4]})
    accuse(party)
    assert party.get("/disputes/d1", view="private")["payouts_without"] is None
    finish()
    assert party.get("/disputes/d1")["payouts_without"] is None
    party.do("/games/g1/unseal", {"roll": 1})
    case = party.get("/disputes/d1")

    assert gains(case) == {"ana": (200, -200), "bo": (-200, 0), "cy": (0, 200)}
    assert "- Ana would have owed Cy 200 cr" in markdown(party)


def test_a_caught_sw5e_cheat_would_have_played_their_first_throw(party):
    sw5e(party, {"sleight": 1}, first=4)()
    assert (
        party.get("/disputes/d1")["finding"]
        == "Ana was caught cheating on roll 1. Whose key sent that roll is still sealed."
    )
    party.do("/disputes/d1/ruling", {"outcome": "upheld", "void": True})
    party.do("/games/g1/unseal")

    assert gains(party.get("/disputes/d1")) == {"ana": (-200, 200), "bo": (0, -200), "cy": (200, 0)}
    case = party.get("/disputes/d1")
    assert case["payouts_without"]["after_ruling"]
    assert case["later_finding"].endswith("It was the GM who sent the cheat in Ana's name.")


def test_a_long_game_is_cut_short_but_keeps_the_disputed_roll(nudged, monkeypatch):
    monkeypatch.setattr(case_file, "MAX_CASE_ROWS", 1)
    case = nudged.get("/disputes/d1")

    assert ([roll["number"] for roll in case["rolls"]], case["left_out"]) == ([4], 5 + 4 + 2)
    assert "leaves out 11" in markdown(nudged)


@pytest.mark.parametrize("form", ["json", "markdown"])
def test_a_file_too_large_for_lambda_is_refused(nudged, monkeypatch, form):
    monkeypatch.setattr(routing, "MAX_ANSWER", 1000)

    assert refusal(nudged.fetch("/disputes/d1", format=form)) == (413, "too_large")


def test_hostile_text_adds_no_markup(sqlite_store):
    http = http_to(api_over(sqlite_store))

    def tags(text):
        party = Party(http, cast=())
        for player in "ana", "bo", "cy":
            party.do("/players", {"id": player, "name": f"{text} {player}", "purse": 100})
        party.roll(party.leviathan(table=text, church=text), "ana", 3, 4, cheat=NUDGE)
        accuse(party, reason=text)
        party.do("/disputes/d1/ruling", {"outcome": "upheld", "note": text, "void": True})
        return re.findall(r"<[^>]*>", MarkdownIt().enable("table").render(markdown(party, view="private")))

    assert tags(HOSTILE) == tags("Plain")


def test_a_dispute_that_is_unknown_or_undone_is_not_found(nudged):
    nudged.do("/undo", {"seq": nudged.get("/undo")["undoes"]})

    for path in "/disputes/d1", "/disputes/d2", "/disputes/%00":
        assert refusal(nudged.fetch(path)) == (404, "not_found")
    assert refusal(nudged.fetch("/disputes/d1", format="pdf")) == (422, "malformed")


def test_a_game_shows_only_its_own_seed_when_a_death_also_ends_another(party):
    for table, players, unsealed in ("main", ["ana", "cy"], False), ("corner", ["bo", "cy"], True):
        rules = {"unseal_at_end": unsealed}
        body = {"kind": "leviathan", "buy_in": 1, "table": table, "players": players, "house_rules": rules}
        game = "/games/" + party.do("/games", body | {"start": True})["game"]["id"]
        party.roll(game, players[0], 6, 6), party.roll(game, "cy", 1, 1), party.roll(game, players[0], 6, 1)
    party.do("/players/cy", {"status": "dead"})
    sealed, unsealed = (party.get(f"/games/{game}")["game"] for game in ("g1", "g2"))

    assert (sealed["phase"], sealed["seed"]) == ("finished", None)
    assert sha256(unsealed["seed"].encode()).hexdigest() == unsealed["seed_hash"]
