"""Games, played with the table message's buttons."""

from contextlib import closing

import pytest

from sixone_domain.games.registry import rulebooks
from sixone_functions.stores.sqlite import SqliteStore
from tests.functions.discord.stand_in import bound_server
from tests.harness import Party, api_over, http_to
from tools.recording import seeded_entropy

ONE_ROLL = [("callback", 7), ("follow-up", "private")]
SECRETS = ("tried", "Sleight", "first throw")


def game_of(party, game="g1"):
    return party.get(f"/games/{game}")["game"]


def seated(server, kind, join):
    table = server.gm.run("gamble", game=kind, stake="5 cr").posted
    for member in server.ana, server.bo, server.cy:
        server_saw = member.press(table, join)
        assert server_saw.steps == [("inline", 7)], server_saw.told
    server.gm.press(table, "Start")
    return table


def sleight(party, **bonuses):
    for player, bonus in bonuses.items():
        party.do(f"/players/{player}", {"sheet": {"sleight_of_hand": bonus}})


@pytest.mark.parametrize(
    ("kind", "join", "cheat"), [("Leviathan", "Buy in", "Cheat: Nudge a die"), ("sw5e", "Join", "Cheat: Roll twice")]
)
def test_three_members_play_a_game_with_an_unseen_cheat_and_a_catch(party, server, kind, join, cheat):
    sleight(party, ana=50, bo=-50)
    table, heard, shown = seated(server, kind, join), {"ana": "", "bo": "", "cy": ""}, ""
    while (game := game_of(party))["waiting_for"]:
        player = game["waiting_for"][0]
        rolled = getattr(server, player).press(table, cheat if player != "cy" and cheat in table.buttons else "Roll")
        assert rolled.steps == ONE_ROLL
        heard[player] += rolled.told
        shown += table.text
    assert game["phase"] == "finished" and "Roll" not in table.buttons
    assert "Nobody saw it" in heard["ana"] and "saw it" in heard["bo"] and "tried no trick" in heard["cy"]
    assert "catches Bo cheating" in shown and not any(secret in shown for secret in SECRETS)
    server.cy.fill(server.cy.press(table, "Accuse"), accused="ana", reason="too lucky")
    assert "Cy accuses Ana over game g1: too lucky" in table.text
    rolls = [entry for entry in party.rows("/log", "entries") if entry["seals"]]
    assert len(rolls) == game["rolls"] == "".join(heard.values()).count("tried")
    assert party.get("/audit")["ok"]


@pytest.mark.parametrize(("bonus", "worked"), [(50, True), (-20, False)])
def test_for_the_channel_an_unseen_cheat_is_an_honest_roll_message_for_message(discord, tmp_path, bonus, worked):
    """Two ledgers have the same seed, and the cheat leaves the faces as they fell in the other."""

    def seen(label):
        with closing(SqliteStore(tmp_path / f"{label[:4]}.db")) as store:
            party = Party(http_to(api_over(store, entropy=seeded_entropy())))
            server = bound_server(party, discord)
            sleight(party, ana=bonus)
            for watcher in "bo", "cy":
                party.do(f"/players/{watcher}", {"sheet": {"perception": -50}})
            party.leviathan()
            table = server.ana.run("gamble").posted
            rolled = server.ana.press(table, label)
            (seal,) = party.rows("/log", "entries")[-1]["seals"]
            assert rolled.told == seal["text"]
            return (rolled.status, rolled.steps, rolled.answer), seal["contents"]["verdict"]

    (honest, no_verdict), (cheated, verdict) = seen("Roll"), seen("Cheat: Nudge a die")
    assert honest == cheated
    assert (no_verdict, verdict["worked"], verdict["accuser"]) == (None, worked, None)


def test_a_members_roll_is_their_own_under_fair_dice(party, server):
    party.leviathan(house_rules={"fair_dice": True})
    server.ana.press(server.ana.run("gamble").posted, "Roll")
    (seal,) = party.rows("/log", "entries")[-1]["seals"]
    assert (seal["role"], seal["contents"]["own_salt"]) == ("player", True)
    assert party.get("/audit")["ok"]


def test_a_gm_rolls_for_others_and_no_seal_comes_out(party, server):
    party.do("/players/cy", {"npc": True})
    party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo", "cy"], "start": True})
    table = server.gm.run("gamble").posted
    for label, rolls in ("Roll for the NPCs", 1), ("Roll for everyone", 3):
        assert server.gm.press(table, label).steps == [("inline", 7)]
        assert game_of(party)["rolls"] == rolls and not any(secret in table.text for secret in SECRETS)


def test_a_gm_names_a_pots_winners(party, server):
    table = seated(server, "pot", "Buy in")
    server.gm.fill(server.gm.press(table, "Name the winners"), winners=["ana", "cy"])
    assert "Ana and Cy win" in table.text and party.purses() == {"ana": 103, "bo": 95, "cy": 102}


def test_a_hand_of_poker_has_raises_a_fold_and_a_side_pot(party, server):
    party.do("/transfers", {"from": "cy", "to": "world", "amount": 85})
    party.do("/players", {"name": "Di", "purse": 100})
    server.link("di", di := server.stranger)
    ana, bo, cy, gm = server.ana, server.bo, server.cy, server.gm
    table = gm.run("gamble", game="pot", stake="5", name="Poker").posted
    for member in ana, bo, cy, di:
        member.press(table, "Buy in")
    gm.press(table, "Start")
    assert "Poker: The game is on" in table.text and "Call" not in table.buttons

    ana.fill(ana.press(table, "Bet or raise"), amount="10")
    assert "**Bo** put in 5 cr, 10 cr to call" in table.text
    before_the_raise = table.buttons
    bo.fill(bo.press(table, "Bet or raise"), amount="30 cr")
    assert "stakes have changed" in di.press(table, "Call", before_the_raise).told
    cy.press(table, "Call")
    assert "**Cy** all in for 15 cr, so their main pot is 50 cr" in table.text
    di.fill(di.press(table, "Fold"), player="di")
    assert "**Di** folded" in table.text and "Di has folded" in di.press(table, "Call").told
    ana.press(table, "Call")
    assert ana.press(table, "Call").told == "Ana has nothing to call."

    assert ana.press(table, "Share the pot").told.startswith("You may not")
    sharing = gm.press(table, "Share the pot")
    assert sharing.fields["shares"]["value"] == "Ana: \nBo: \nCy: "
    assert "the pot holds 90 cr" in gm.fill(sharing, shares="Cy: 50").told
    assert "as in Ana: 30" in gm.fill(sharing, shares="Cy 90").told
    gm.fill(sharing, shares="Ana: \nBo: 40 cr\n\ncy:50")
    assert party.purses() == {"ana": 65, "bo": 105, "cy": 50, "di": 95} and party.get("/audit")["ok"]


@pytest.mark.parametrize("kind", rulebooks())
def test_only_a_gm_runs_a_table_and_a_stranger_only_refreshes_it(party, server, kind):
    party.do("/games", {"kind": kind, "buy_in": 1, "players": ["ana", "bo"]})
    table, for_gms = server.ana.run("gamble").posted, ("Start", "Roll for everyone", "Name the winners")
    for _ in "before the start", "after it":
        before = party.get("")["seq"]
        for label in table.buttons.keys() - {"Refresh"}:
            assert server.stranger.press(table, label).told.startswith("You have no character")
        (label,) = table.buttons.keys() & for_gms
        assert server.ana.press(table, label).told.startswith("You may not")
        assert server.stranger.press(table, "Refresh").steps == [("inline", 7)]
        assert party.get("")["seq"] == before
        server.gm.press(table, label)


def test_a_stale_button_or_form_is_refused_by_its_stage(party, server):
    table = seated(server, "leviathan", "Buy in")
    stale, leaving = table.buttons, server.ana.press(table, "Leave")
    party.do("/games/g1/auto-rolls")
    before = party.get("")["seq"]
    for refused in server.ana.press(table, "Roll", stale), server.ana.fill(leaving, player="ana"):
        assert "has moved on" in refused.told and refused.steps == [("inline", 4)]
    assert party.get("")["seq"] == before
    server.ana.press(table, "Refresh")
    server.ana.fill(server.ana.press(table, "Leave"), player="ana")
    assert "Ana leaves game g1" in table.text


def test_the_rules_say_why_a_member_cannot_move(party, server):
    party.leviathan()
    table = server.bo.run("gamble").posted
    assert server.bo.press(table, "Cheat: Nudge a die").told == "Bo cannot roll now. The game is waiting for Ana."


def test_a_member_with_two_characters_chooses_and_a_repeat_does_not_move_the_other(party, server, discord):
    server.link("cy", server.ana)
    table = server.gm.run("gamble", game="sw5e", stake="1").posted
    chosen = server.ana.fill(server.ana.press(table, "Join"), player="cy")
    discord.repeat(chosen)
    assert [seat["player"] for seat in game_of(party)["seats"]] == ["cy"]
    server.ana.press(table, "Join")
    assert [seat["player"] for seat in game_of(party)["seats"]] == ["cy", "ana"]


def test_a_table_tells_nothing_of_another_game_that_the_same_death_ended(party, server):
    main, corner = party.leviathan(("ana", "cy")), party.leviathan(("bo", "cy"), table="corner")
    party.roll(main, "ana", 6, 6), party.roll(corner, "bo", 6, 6)
    table = server.gm.run("gamble", table="main").posted
    party.do("/players/cy", {"status": "dead"})
    server.gm.press(table, "Refresh")
    assert "Ana wins" in table.text and "Bo" not in table.text


def test_several_open_games_are_told_apart_by_table(server):
    assert "No game is open" in server.ana.run("gamble").told
    for table in "main", "back room":
        server.gm.run("gamble", game="pot", stake="1", table=table)
    assert "g1 at main, g2 at back room" in server.ana.run("gamble").told
    assert "Game g2" in server.ana.run("gamble", table="back").posted.text


@pytest.mark.parametrize("kind", rulebooks())
def test_a_table_of_32_long_names_fits(party, server, kind):
    cast = [{"id": f"{seat:02}" * 32, "name": "*🦑" * 100, "purse": 10**9} for seat in range(32)]
    party.do("/imports", {"characters": cast})
    ids = [each["id"] for each in cast]
    party.do("/games", {"kind": kind, "buy_in": 10**6, "table": "_" * 200, "players": ids[1:]})
    table = server.gm.run("gamble").posted
    server.gm.fill(server.gm.press(table, next(iter(table.buttons))), player=ids[0])
    server.gm.press(table, "Start")
    while "Roll for everyone" in table.buttons:
        server.gm.press(table, "Roll for everyone")
    if "Name the winners" in table.buttons:
        server.gm.fill(server.gm.press(table, "Name the winners"), winners="\n".join(ids))
    assert game_of(party)["phase"] in ("finished", "buying_in")
    assert len(set(table.body["embeds"][0]["description"].splitlines())) == 32
    assert "more in the books" in server.gm.run("balance").told


def test_a_pot_says_that_a_waiting_pool_is_not_in_it(party, server):
    party.abandon()
    table = str(server.gm.run("gamble", game="pot", stake="1 cr").posted)
    assert "pool 0 cr" in table and "20 cr waits at main for the next game of Leviathan Rising" in table


def test_a_later_deal_starts_without_somebody_who_could_pay_only_if_the_gm_names_them(party, server):
    for name, purse in ("Di", 100), ("Ed", 10):
        party.do("/players", {"name": name, "purse": purse})
    game = party.leviathan(players := ("ana", "bo", "cy", "di", "ed"))
    for player in players:
        party.roll(game, player, 3, 4)
    for player in "ana", "bo":
        party.do(f"{game}/buy-ins", {"player": player})

    asked = server.gm.press(server.gm.run("gamble").posted, "Start")

    assert [each["value"] for each in asked.fields["without"]["options"]] == ["cy", "di"]
    assert "still waits for Di" in server.gm.fill(asked, without="cy").told
    assert party.get(game)["game"]["phase"] == "buying_in"
    server.gm.fill(asked, without=["cy", "di"])
    assert party.get(game)["game"]["waiting_for"] == ["ana", "bo"]


def test_an_abandoned_game_shows_the_pool_that_waits(party, server):
    party.abandon()
    table = server.gm.run("gamble", game="pot", stake="1 cr", table="other").posted
    server.gm.press(table, "Refresh", {"Refresh": "table g1 g1.abandoned refresh"})
    assert "abandoned" in table.text and "20 cr waits at main" in table.text and "pool 0" not in table.text


def test_a_form_that_comes_back_blank_is_not_answered_with_another(party, server):
    table = seated(server, "pot", "Buy in")
    assert "nothing was done" in server.ana.fill(server.ana.press(table, "Bet or raise"), amount=" ").told


def test_a_game_that_is_opened_twice_asks_first(party, server):
    server.gm.run("gamble", game="sw5e", stake="1")
    asked = server.gm.run("gamble", game="sw5e", stake="1")
    assert "Game g1" in asked.told and len(party.get("")["games"]) == 1
    assert "Game g2" in server.gm.agree(asked).posted.text
