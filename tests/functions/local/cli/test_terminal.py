import io
import os
import re
import sys

import pytest

HOSTILE = "[bold]:smile:[/x] \x1b]0;t\x07\x9b2J\u202e\r\n{0}"
SHOWN = r"[bold]:smile:[/x] \x1b]0;t\x07\x9b2J\u202e\r\n{0}"


@pytest.mark.parametrize("on_a_terminal", [False, True])
def test_users_text_stays_text(table, party, monkeypatch, on_a_terminal):
    party.do("/players", {"id": "x", "name": HOSTILE, "purse": 100})
    party.do("/loans", {"lender": "x", "borrower": "ana", "amount": 5})
    party.leviathan(("x", "bo"), table=HOSTILE)
    party.do("/disputes", {"game": "g1", "accuser": "bo", "accused": "x", "reason": HOSTILE})
    monkeypatch.setenv("COLUMNS", "500")
    monkeypatch.setattr(sys.stdout, "isatty", lambda: on_a_terminal)
    plain = (
        "players",
        "balances",
        "debts",
        "settle",
        "pools",
        "log",
        "status",
        "disputes",
        "undo --dry-run",
        "pay zed x 1",
    )
    for line in *plain, "play", "recap", "case d1", "balances --json":
        ran = table.run(line, typed=["quit"])
        printed = re.sub(r"\x1b\[[0-9;]*m", "", ran.out + ran.err)
        assert printed.replace("\n", "").isprintable(), line
        assert SHOWN in printed or line not in plain, line


@pytest.mark.parametrize("line", ["players", "balances", "debts", "statement ana", "transactions", "leaderboard"])
def test_a_table_in_a_pipe_fits_100_columns_and_cuts_nothing(table, party, line):
    party.do("/players", {"id": "x", "name": "Ж" * 200, "purse": 987_654_321})
    party.do("/loans", {"lender": "x", "borrower": "ana", "amount": 123_456_789, "memo": "for the boat " * 70})
    printed = table(line)
    assert max(map(len, printed.splitlines())) <= 100
    assert printed.count("Ж") % 200 == 0 and "Ж" in printed and "…" not in printed
    assert re.search("123,456,789|864,197,532|987,654,321", printed)


def test_an_ascii_terminal_gets_escapes_in_straight_columns(table, party, monkeypatch):
    party.do("/players", {"name": "李 Borís"})
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(screen := io.BytesIO(), "ascii"))
    table("balances")
    lines = screen.getvalue().decode("ascii").splitlines()
    assert lines[-1].startswith(r"\u674e Bor\xeds")
    assert len(set(map(len, lines))) == 1


def test_a_closed_pipe_ends_a_command_quietly(spawn):
    reader, writer = os.pipe()
    os.close(reader)
    process = spawn("odds leviathan", stdout=writer)
    os.close(writer)
    assert (process.communicate()[1], process.returncode) == ("", 141)


def test_help_loads_nothing_heavy(spawn):
    out, err = spawn("--help", {"PYTHONPROFILEIMPORTTIME": "1"}).communicate()
    assert ("Watch an evening" in out, "typer" in err.split()) == (True, True)
    assert not {"boto3", "openpyxl"} & set(err.split())


def test_the_shell_completes_commands_and_choices(sixone, monkeypatch):
    monkeypatch.setenv("_SIXONE_COMPLETE", "complete_bash")
    for words, offered in ("sixone bal", "balances"), ("sixone export hl", "hledger"):
        monkeypatch.setenv("COMP_WORDS", words)
        monkeypatch.setenv("COMP_CWORD", str(words.count(" ")))
        assert sixone("").split() == [offered]
