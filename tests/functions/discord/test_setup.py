"""`sixone discord setup`, for a laptop and for a ledger at an address."""

import pytest

from sixone_functions.local.cli import terminal
from tests.apps.servers import live_ledger
from tests.functions.discord.stand_in import ADDRESS, BINDING, BOT_TOKEN, GM_ROLE, GUILD, SIDE_ROOM
from tests.harness import Party

ROLE = "--gm-role=Game Master"


@pytest.fixture
def party(sqlite_store):
    with live_ledger(sqlite_store) as (_, http):
        yield Party(http)


def remote(party, key=None):
    return f"--url={party.http.base_url}", f"--key={key or party.key}", f"--campaign={party.id}"


def test_a_gm_gets_from_a_token_to_a_balance(party, discord, sixone, tmp_path):
    discord.aim_at(party)
    done = sixone("discord", "setup", ROLE, f"--address={ADDRESS}/", *remote(party))
    assert done.exit_code == 0, done.output
    assert discord.endpoint == f"{ADDRESS}{party.url}/discord/interactions"
    assert BINDING.items() <= party.get("/keys")["discord"].items()
    assert BOT_TOKEN not in done.output + party.fetch("/export", format="backup").text
    assert not list(tmp_path.glob("*.discord"))

    gm = discord.member("the_gm", gm=True)
    gm.press(gm.run("join", character="Ana").posted, "Approve")
    assert gm.run("balance").told == "Ana holds 100 cr"
    party.leviathan()
    assert gm.press(gm.run("gamble").posted, "Roll").status == 202


def test_a_player_sees_only_a_handful_of_commands(party, discord, sixone):
    assert "allow their role" in sixone("discord", "setup", ROLE).output
    shown = {each["name"] for each in discord.commands if "default_member_permissions" not in each}
    assert shown == {"join", "balance", "debts", "history", "pay", "lend", "repay", "gamble", "shop", "more"}


def test_at_a_terminal_the_gm_installs_the_bot_and_picks_from_lists(party, discord, sixone, monkeypatch):
    discord.servers = {"1100000000000000008": "Book Club"} | discord.servers
    answers = iter(["", "2", "1"])
    monkeypatch.setattr(terminal, "interactive", lambda: True)
    monkeypatch.setattr(terminal, "prompt", lambda question: next(answers))
    done = sixone("discord", "setup")
    assert "scope=bot+applications.commands" in done.output and "integration_type=0" in done.output
    assert "Book Club" in done.output and "@everyone" not in done.output
    assert BINDING.items() <= party.get("/keys")["discord"].items()


def test_a_laptop_keeps_the_token_privately_until_its_last_campaign_is_unbound(party, discord, sixone, tmp_path):
    other, file = Party(party.http), tmp_path / "ledger.db.discord"
    discord.endpoint = "https://old-tunnel.example/v1/campaigns/test/discord/interactions"
    done = sixone("discord", "setup", ROLE, f"--campaign={party.id}")
    assert (done.exit_code, discord.endpoint) == (0, None) and "old-tunnel.example" in done.output
    assert BOT_TOKEN in file.read_text() and file.stat().st_mode & 0o777 == 0o600 and BOT_TOKEN not in done.output
    for again in ["--channel=#side-room"], []:
        assert sixone("discord", "setup", ROLE, *again, f"--campaign={other.id}").exit_code == 0
        assert other.get("/keys")["discord"]["channel"] == SIDE_ROOM
    sixone("discord", "unbind", f"--campaign={party.id}")
    assert BOT_TOKEN in file.read_text()
    sixone("discord", "unbind", f"--campaign={other.id}")
    assert BOT_TOKEN not in file.read_text()


def test_ids_still_serve_and_an_address_that_is_not_up_yet_can_be_pasted_later(party, discord, sixone, tmp_path):
    ids = [f"--{name.replace('_', '-')}={value}" for name, value in BINDING.items()]
    done = sixone("discord", "setup", *ids, f"--address={ADDRESS}")
    assert done.exit_code == 0 and "paste this" in done.output and f"{party.url}/discord/interactions" in done.output
    assert BOT_TOKEN not in (tmp_path / "ledger.db.discord").read_text()


def test_a_setup_that_fails_says_why_and_changes_nothing(party, discord, sixone, tmp_path):
    reader, before = party.key_for("reader"), party.get("")["seq"]
    for options, token, code, said in [
        ([ROLE], "wrong", 4, "refuses that token"),
        ([ROLE], "", 2, "SIXONE_DISCORD_TOKEN"),
        ([ROLE, "--guild=1100000000000000099"], BOT_TOKEN, 4, "add the application to the server"),
        ([ROLE, "--server=Elsewhere"], BOT_TOKEN, 2, "The Salt Marsh"),
        ([], BOT_TOKEN, 2, "Give --gm-role"),
        ([f"--gm-role={GUILD}"], BOT_TOKEN, 2, "stands for everyone"),
        ([ROLE, "--public-key=abc"], BOT_TOKEN, 2, "another public key"),
        ([ROLE, "--address=http://ledger.example"], BOT_TOKEN, 2, "https://HOST"),
        ([ROLE, *remote(party)], BOT_TOKEN, 2, "on the laptop"),
        ([ROLE, f"--address={ADDRESS}", *remote(party, reader)], BOT_TOKEN, 4, "GM"),
    ]:
        failed = sixone("discord", "setup", *options, token=token)
        assert (failed.exit_code, said in failed.output) == (code, True), failed.output
    discord.servers = {}
    assert "integration_type=0" in sixone("discord", "setup", ROLE).output
    assert (party.get("")["seq"], discord.commands, list(tmp_path.glob("*.discord"))) == (before, None, [])


def test_one_address_serves_several_campaigns_by_channel_and_by_server(party, discord, sixone):
    side, far = Party(party.http, purse=7), Party(party.http, purse=9)
    discord.servers["1100000000000000008"] = "Book Club"
    discord.aim_at(party)
    gm = discord.member("the_gm", gm=True)

    def set_up(campaign, *options):
        done = sixone("discord", "setup", f"--gm-role={GM_ROLE}", f"--address={ADDRESS}", *options, *remote(campaign))
        assert done.exit_code == 0, done.output

    def told(**place):
        balance = {"name": "balance", "options": [{"name": "character", "value": "ana"}]}
        return discord.interact(2, balance, gm.about, **place).told

    set_up(party, f"--server={GUILD}")
    set_up(side, f"--server={GUILD}")
    assert "played in the same place" in told()
    set_up(side, f"--server={GUILD}", "--channel=side-room")
    set_up(far, "--server=book club")
    assert (told(), told(guild_id="1100000000000000008")) == ("Ana holds 100 cr", "Ana holds 9 cr")
    assert told(channel_id=SIDE_ROOM) == told(channel_id="7", channel={"parent_id": SIDE_ROOM}) == "Ana holds 7 cr"
    assert SIDE_ROOM not in side.fetch("/export", format="jsonl").text and side.get("/audit")["ok"]
    party.do("/keys/discord/revoke")
    assert "No campaign is played in this channel" in told() and told(channel_id=SIDE_ROOM) == "Ana holds 7 cr"


def test_a_binding_is_listed_with_the_keys_until_it_is_ended(party, server, discord, sixone, tmp_path):
    asked = server.ana.run("pay", to="bo", amount="1").sent
    assert f"Discord server {BINDING['guild']}" in sixone("keys", *remote(party)).output
    assert "is unbound" in sixone("discord", "unbind", *remote(party)).output
    assert discord.deliver(asked)[0] == 401
    assert "Discord" not in sixone("keys", *remote(party)).output
    assert "not bound" in sixone("discord", "unbind", *remote(party)).output
    assert party.get("/audit")["ok"]
