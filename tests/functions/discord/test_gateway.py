"""A laptop on Discord's gateway, and the messages that it keeps up to date."""

import asyncio
import signal
import sys
from pathlib import Path
from subprocess import PIPE, STDOUT, Popen

from sixone_functions.discord import following
from sixone_functions.local import holding
from sixone_functions.local.bot import applications, connection
from sixone_functions.local.lanes import Asked, Lanes
from tests.functions.discord.gateway import IDENTIFY, PATIENCE, RESUME, gateway_of, until
from tests.functions.discord.stand_in import APPLICATION, BOT_TOKEN, typed
from tests.harness import bearer


def test_a_command_that_was_missed_in_a_break_is_made_only_if_discord_still_waits(laptop, discord):
    (party, server), gateway = laptop, discord.gateway

    def pay(amount, age):
        options = [{"name": "to", "value": "bo"}, {"name": "amount", "value": amount}]
        return discord.begin(2, typed("pay", options), server.ana.about, age=age)

    too_late = pay("50", age=900)
    discord.expire_tokens()
    gateway.drop()
    gateway.deliver(too_late)
    gateway.deliver(in_time := pay("5", age=900))
    assert gateway.handshakes == [IDENTIFY, RESUME]
    assert in_time.posted.text == "Ana pays Bo 5 cr" and party.purses()["ana"] == 95


def test_the_bot_waits_for_the_network_and_says_when_its_token_is_refused(bot, discord, tmp_path, monkeypatch):
    monkeypatch.setattr(connection, "RETRY_SECONDS", 0.01)
    file = tmp_path / "ledger.db.discord"
    applications.bind(file, "test", APPLICATION, BOT_TOKEN + "x")
    until(lambda: bot.said)
    discord.troubles = [400, 400]
    applications.bind(file, "test", APPLICATION, BOT_TOKEN)
    until(lambda: bot.said[2:])
    file.write_text(f"{BOT_TOKEN} and a slip of the hand")
    until(lambda: bot.said[3:])
    for said, words in zip(bot.said, ["refuses", "keeps trying", ": connected", "cannot be read"], strict=True):
        assert words in said and BOT_TOKEN not in said


def test_the_table_follows_moves_made_elsewhere_even_after_its_token_has_run_out(laptop, discord, monkeypatch):
    party, server = laptop
    table = server.gm.run("gamble", game="pot", stake="5").posted
    party.do("/games/g1/buy-ins", {"player": "ana"})
    until(lambda: "**Ana**" in table.text)
    monkeypatch.setattr(following, "TOKEN_SECONDS", 0)
    discord.expire_tokens()
    discord.troubles = [503]
    party.do("/games/g1/buy-ins", {"player": "bo"})
    until(lambda: "Start" in table.buttons)
    for _ in range(3):
        party.do("/undo", {"seq": party.get("")["undoable"]})
    until(lambda: (table.text, table.buttons) == ("This is no longer open.", {}))


def test_a_roll_wakes_the_screens_over_the_gateway_and_over_http(laptop, bot, discord, monkeypatch):
    party, server = laptop
    party.leviathan()
    table, news = server.ana.run("gamble").posted, f"{party.url}/news"
    monkeypatch.setattr(holding, "LOOK_SECONDS", 10 * PATIENCE)

    async def woken_by(member):
        def post(body, headers):
            asked = Asked("POST", f"{party.url}/discord/interactions", list(headers.items()), body)
            return asyncio.run_coroutine_threadsafe(held.answer(asked, forever), loop).result()[::2]

        held, forever, loop = holding.Holding(Lanes(bot)), asyncio.Event().wait, asyncio.get_running_loop()
        bot.on_write, discord.post = held.wake, post
        headers = bearer(party.key) | {"prefer": "wait=1", "if-none-match": party.fetch("/news").headers["ETag"]}
        poll = asyncio.create_task(held.answer(Asked("GET", news, list(headers.items()), b""), forever))
        assert not (await asyncio.wait([poll], timeout=0.2))[0]
        await asyncio.to_thread(member.press, table, "Roll")
        return (await asyncio.wait_for(poll, PATIENCE))[0]

    assert asyncio.run(woken_by(server.ana)) == 200
    discord.gateway = None
    assert asyncio.run(woken_by(server.bo)) == 200


def test_a_real_server_takes_up_a_setup_and_stops_cleanly(discord, sixone, tmp_path):
    assert sixone("new", "Salt Marsh").exit_code == sixone("add", "Ana", "--purse=50").exit_code == 0
    command = [Path(sys.executable).with_name("sixone"), "serve", "--port=0", f"--db={tmp_path / 'ledger.db'}"]
    with gateway_of(discord) as gateway, Popen(command, stdout=PIPE, stderr=STDOUT, text=True) as serving:
        try:
            assert any("Ctrl+C" in line for line in serving.stdout)
            assert sixone("discord", "setup", "--gm-role=Game Master").exit_code == 0
            assert gateway.connected.wait(PATIENCE)
            asked = discord.begin(2, typed("balance", []), discord.member("the_gm", gm=True).about)
            gateway.dispatch("INTERACTION_CREATE", asked.sent)
            until(lambda: asked.told == "Ana holds 50 cr")
        finally:
            serving.send_signal(signal.SIGINT)
        assert (serving.stdout.read(), serving.wait()) == ("Discord: connected.\n", 0)
