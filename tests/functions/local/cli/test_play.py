import os
import pty
import select
from contextlib import suppress
from dataclasses import replace

from sixone_domain.games import registry
from sixone_functions.local.cli import play, terminal, turns


def test_a_game_with_slips_a_loan_a_rollover_a_cheat_and_an_undo(table, party):
    table("pay cy world 95")
    opening = ["9", "", "ten", "10", "zed", "ana bo", "Cy", "ana", ""]
    first_deal = ["cheat", "cy 1 1", "6,6", "2 2", "dance", "7 7", "odds", "table", "3 4", "3 4", "3 4"]
    second_deal = ["y", "", "n", "", "6 6", "1 1", "cheat", "1", "3 4", "25", "Bo=3, Cy=9"]
    ending = ["1 6", "undo", "", "6 1", "5 5", "4 4", ""]
    ran = table.run("play", typed=opening + first_deal + second_deal + ending)
    assert ran.code == 0
    for slip in "Type 1 or 2", "amount 'ten'", "called 'zed'", "cannot cheat now", "neither dice", "from 1 to 6":
        assert slip in ran.err
    assert "Ana lends Cy 5 cr" in ran.out
    assert "Sleight of Hand 25 against Perception: Bo 3, Cy 9" in ran.out
    game = party.get("/games/g1")["game"]
    assert (game["winner"], game["deal"]) == ("ana", 2)
    assert party.purses() == {"ana": 115, "bo": 80, "cy": 0}


def test_play_stops_at_any_point_and_goes_on_from_there(table, party):
    table("add 'Guard 2' --npc")
    table("play", typed=["2", "1", "all", "leave cy", "y", "", "Guard 2 3 4"])
    assert party.get("/games/g1")["game"]["waiting_for"] == ["ana", "bo"]
    resumed = table("play", typed=["cheat bo", "1 1", "30", "4 4", "", ""])
    assert "Going on with game g1" in resumed
    assert [seat["total"] for seat in party.get("/games/g1")["game"]["seats"]][1:] == [4, None, 3]


def test_undoing_the_opening_ends_play(table, party):
    ran = table.run("play", typed=["1", "10", "undo", "y", "not read"])
    assert (ran.code, party.get("")["games"]) == (0, [])
    assert "not read" not in ran.err


def test_a_player_cannot_act_for_others_at_the_prompt(table, party):
    party.leviathan()
    ran = table.run(f"play --key {party.key_for('player', 'bo')} --campaign test", typed=["", "ana", "all", "quit"])
    assert (ran.code, party.get("/games/g1")["game"]["waiting_for"]) == (0, ["ana"])
    assert "cannot act for" in ran.err


def test_a_real_terminal_is_asked_which_player_and_shown_a_qr_code(table, party, spawn):
    party.do("/players", {"name": "Ana"})
    screen, device = pty.openpty()
    process = spawn(
        "invite Ana --address http://table.test", {"PYTHONUTF8": "1"}, stdin=device, stdout=device, stderr=device
    )
    os.close(device)
    os.write(screen, b"2\n")
    shown = b""
    with os.fdopen(screen, "rb", buffering=0) as terminal, suppress(OSError):  # Linux ends a terminal with an error
        while select.select([terminal], [], [], 60)[0] and (more := terminal.read(4096)):
            shown += more
    assert process.wait() == 0
    for part in "Which Ana?", "█ ▄▄▄▄▄ █", "http://table.test/#campaign=test&code=inv_":
        assert part in shown.decode()
    assert party.get("/keys")["invitations"][-1]["players"] == ["ana-2"]


def test_a_game_without_dice_is_played_at_the_prompt_or_by_commands(table, party):
    ran = table.run("play", typed=["pot", "10", "all", "", "odds", "zed", "ana, cy", ""])
    assert "knows no odds" in ran.out and "called 'zed'" in ran.err
    assert party.purses() == {"ana": 105, "bo": 90, "cy": 105}
    assert "Ana, Cy" in table("games")
    assert "sixone result" in table("open pot 5 ana bo --start")
    assert "Pot at table main, in play" in table("status")
    assert "Bo wins the pot of 10 cr" in table("result bo")


def test_a_game_without_tricks_offers_no_cheat(table, party, monkeypatch):
    book = registry.rulebooks()["sw5e"]
    monkeypatch.setattr(registry, "GAMES", (replace(book, info=book.info.model_copy(update={"tricks": []})),))
    game = party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})["game"]
    assert (game["actions"]["roll"], game["actions"]["cheat"]) == (["ana", "bo"], [])
    assert "has no tricks" in table.run("play", typed=["cheat", "quit"]).err


def test_a_pot_says_that_a_waiting_pool_is_not_in_it(table, party):
    party.abandon()
    table("open pot 1 ana cy --start")
    status = table("status")
    assert "pool 2 cr" in status and "20 cr waits at main for the next game of Leviathan Rising" in status
    assert "waits for a game of leviathan" in table("pools")


def meanwhile(monkeypatch, module, move):
    """Somebody else makes this move while the first prompt waits."""
    moves = [move]

    def prompt(question):
        if moves:
            moves.pop()()
        return terminal.prompt(question)

    monkeypatch.setattr(module, "prompt", prompt)


def test_dice_typed_for_a_player_whose_throw_came_in_meanwhile_are_dropped(table, party, monkeypatch):
    game = party.leviathan()
    meanwhile(monkeypatch, turns, lambda: party.roll(game, "ana", 2, 2))
    assert "Ana's throw is already in" in table.run("play", typed=["3 4", "quit"]).err
    assert party.get(game)["game"]["waiting_for"] == ["bo"]


def test_a_start_at_the_prompt_holds_only_for_the_seats_that_were_shown(table, party, monkeypatch):
    party.do("/games", {"kind": "pot", "buy_in": 1, "players": ["ana", "bo", "cy"]})
    meanwhile(monkeypatch, play, lambda: party.do("/games/g1/departures", {"player": "cy"}))
    assert "The seats have changed" in table.run("play", typed=["", "quit"]).err
