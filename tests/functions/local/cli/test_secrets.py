"""Hidden accounts and secret payments, on the command line."""

import stat

import pytest

from tests.harness import api_over, serving


@pytest.fixture
def gm(table):
    table("add Vex --npc --purse 7301"), table("add Barkeep --npc --no-hidden --purse 12")
    table("fund Cult --hidden --purse 500")
    return table


@pytest.fixture
def as_player(gm, party, sqlite_store):
    with serving(api_over(sqlite_store)) as url:
        keys = {player: party.key_for("player", player) for player in ("ana", "bo")}
        yield lambda player, line: gm(f"{line} --url {url} --campaign {party.id} --key {keys[player]}")


def test_a_rival_sees_no_hidden_figure_and_repays_someone_unknown(gm, as_player):
    assert "Everyone else would see:\n  Ana gains 50 cr" in gm("pay vex ana 50 --memo bribe --dry-run")
    gm("pay vex ana 50 --memo bribe"), gm("lend cult bo 40")
    assert "In secret: Ana pays Cy 5 cr: hush" in as_player("ana", "pay ana cy 5 --memo hush --secret")
    assert "In secret: Vex pays Ana 50 cr: bribe" in as_player("ana", "log")
    assert "Everyone else sees: Ana gains 50 cr" in gm("log") and "Cult (hidden)" in gm("balances")

    as_player("bo", "repay bo 'someone unknown' 15")
    commands = "players", "balances", "debts", "log", "transactions", "settle", "leaderboard", "recap", "flows"
    seen = "".join(as_player("bo", command) for command in commands)

    assert "Bo owes someone unknown 25 cr" in seen and "Vex (NPC, hidden)" in seen and "12 cr" in seen
    assert not [word for word in ("bribe", "hush", "Cult", "7,301", "7,251", "None") if word in seen]
    gm("reveal vex --yes")
    assert "Vex pays Ana 50 cr: bribe" in as_player("bo", "transactions")


def test_a_gm_is_warned_of_a_short_purse_and_of_the_secrets_in_an_export(gm, as_player, tmp_path):
    assert "Vex could lose" in gm("open sw5e 5000 ana vex")
    file, own = tmp_path / "gm.journal", tmp_path / "bo.journal"
    assert "every hidden account" in gm.run(f"export hledger {file}").err
    assert "Keep it from the players" in file.read_text() and stat.S_IMODE(file.stat().st_mode) == 0o600
    assert "private" not in as_player("bo", f"export hledger {own}") and "Cult" not in own.read_text()


@pytest.mark.parametrize(("option", "hidden"), [("", ["Imp"]), ("--no-hidden", []), ("--hidden", ["Imp", "Di"])])
def test_an_import_says_who_will_be_hidden(table, tmp_path, option, hidden):
    (roster := tmp_path / "roster.csv").write_text("Name,Credits,NPC\nImp,5,yes\nDi,6,no\n")
    told = table(f"import {roster} {option}")
    assert [player["name"] for player in table.json("players")["players"] if player.get("hidden")] == hidden
    assert [name for name in ("Imp", "Di") if f"{name}, hidden" in told] == hidden
