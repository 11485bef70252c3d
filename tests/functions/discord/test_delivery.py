"""Signatures, the binding, repeats, deferrals and failures."""

import json
import subprocess
import sys
import time
from functools import partial
from types import SimpleNamespace

import pytest
from nacl.signing import SigningKey

from sixone_events.commands import LinkPlayer
from sixone_functions.discord import courier, dispatch, following, interactions, replies, rest
from sixone_functions.discord.dispatch import reply_to as real_reply_to
from sixone_functions.discord.interaction import PRESS, Interaction
from sixone_functions.lambdas import wiring
from sixone_functions.local.gateway import invoke
from sixone_functions.service.composing import Order
from sixone_functions.stores.protocol import Unavailable
from tests.functions.discord.stand_in import BINDING, GM_ROLE, GUILD
from tests.functions.lambdas.test_projector import deliver, record
from tests.harness import ADMIN_KEY, Party, api_over, bearer, refusal
from tools.recording import signed

PING = b'{"type": 1}'


def ping(party, headers, body=PING):
    return party.http.post(f"{party.url}/discord/interactions", content=body, headers=headers)


def test_a_ping_is_answered_only_with_a_fresh_signature_of_the_bound_application(party, server):
    now = int(time.time())
    answer = ping(party, good := signed(PING, now))
    assert (answer.status_code, answer.json(), answer.headers["Content-Type"]) == (200, {"type": 1}, "application/json")
    for bad in [
        bearer(ADMIN_KEY),
        signed(b'{"type": 2}', now),
        signed(PING, now, SigningKey(b"1" * 32)),
        signed(PING, now - 400),
        signed(PING, now + 400),
        good | {"X-Signature-Timestamp": str(now - 1)},
        good | {"X-Signature-Timestamp": "soon"},
        *(good | {"X-Signature-Ed25519": signature} for signature in ("", "zz", "00", "00" * 64)),
    ]:
        assert refusal(ping(party, bad)) == (401, "unauthorized")
    assert refusal(ping(Party(party.http), good)) == (401, "unauthorized")


@pytest.mark.parametrize("body", [b"[", b"{}", b'{"type": 2}', b'{"type": 2, "id": "1", "member": 7}'])
def test_a_signed_body_that_is_no_interaction_is_malformed(party, server, body):
    assert refusal(ping(party, signed(body, int(time.time())), body)) == (422, "malformed")


@pytest.mark.parametrize("change", [{"guild_id": "9"}, {"guild_id": None}, {"application_id": "9"}])
def test_another_server_gets_nothing_even_with_the_same_role(party, server, discord, change):
    loot = {"name": "loot", "options": [{"name": "amount", "value": "9"}]}
    assert "only in the server" in discord.interact(2, loot, server.gm.about, **change).told
    assert party.purses()["ana"] == 100


@pytest.mark.parametrize("change", [{"guild": None}, {"guild": 7}, {"gm_role": GUILD}, {"public_key": "abc"}])
def test_a_bad_binding_is_refused(party, change):
    assert refusal(party.post("/discord", BINDING | change)) == (422, "malformed")


def test_binding_again_shuts_out_the_old_role_and_undo_passes_over_it(party, server):
    paid = party.do("/transfers", {"from": "ana", "to": "bo", "amount": 1})
    party.do("/discord", BINDING | {"gm_role": "9"})
    party.do("/undo", {"seq": paid["seq"]})
    assert "may not" in server.gm.run("loot", amount="9").told


def test_the_log_names_the_member_and_only_a_backup_has_any_id(party, server):
    server.ana.about["nick"] = "Ana of\nthe Marsh"
    server.ana.run("pay", to="bo", amount="5")
    party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True})
    server.ana.press(server.ana.run("gamble").posted, "Roll")
    paid, _, rolled = party.rows("/log", "entries")[-3:]
    assert paid["by"] == rolled["seals"][0]["by"] == {"key": "discord", "label": "Ana of the Marsh"}
    assert rolled["by"] is None
    party.do("/games/g1/auto-rolls")
    party.do("/games/g1/unseal")
    reads = [party.fetch(path).text for path in ("/log", "/transactions", "/players/ana/statement")]
    reads += [party.fetch("/export", format=name).text for name in ("jsonl", "csv", "hledger")]
    for private in server.ana.id, GUILD, GM_ROLE:
        assert private not in "".join(reads) and private in party.fetch("/export", format="backup").text
    assert party.get("/audit")["ok"]


def test_a_repeat_pays_once_even_if_its_name_has_come_to_mean_another(party, server, discord):
    paid = server.ana.run("pay", to="b", amount="60")
    party.do("/players/bo", {"name": "Zed"})
    party.do("/players", {"name": "B"})
    assert json.loads(discord.deliver(paid.sent)[1])["data"]["content"] == "Ana pays Bo 60 cr"
    assert party.purses() == {"ana": 40, "bo": 160, "cy": 100, "b": 0}


def test_a_member_who_is_unlinked_while_their_payment_is_on_its_way_pays_nothing(party, server, monkeypatch):
    def unlinked_first(visit):
        ledger, unlink = visit.call.ledger, LinkPlayer(outside_ids={"discord": None})
        ledger.submit(party.id, Order(unlink, "ana"))
        return real_reply_to(visit)

    monkeypatch.setattr(dispatch, "reply_to", unlinked_first)
    assert "changed just now" in server.ana.run("pay", to="bo", amount="5").told
    assert party.purses()["ana"] == 100


@pytest.fixture
def slow(monkeypatch):
    """Each reply waits until the deferral has been posted."""
    deliver = courier.Courier.deliver

    def deliver_late(self, reply):
        if self._timer.is_alive():
            self._timer.join()
        return deliver(self, reply)

    monkeypatch.setattr(courier, "DEFER_SECONDS", 0)
    monkeypatch.setattr(courier.Courier, "deliver", deliver_late)


def test_a_late_reply_is_deferred_and_is_then_as_private_as_it_would_have_been(server, slow):
    balance = server.ana.run("balance")
    assert (balance.status, balance.steps) == (202, [("callback", 5), ("edit", "private")])
    assert balance.told == "Ana holds 100 cr"
    assert server.ana.run("pay", to="bo", amount="5").posted.text == "Ana pays Bo 5 cr"
    assert all(message.private for message in server.ana.run("pay", to="bo", amount="500").made)


def test_a_late_press_still_redraws_the_table_and_keeps_a_cheat_private(party, server, slow):
    party.leviathan()
    table = server.ana.run("gamble").posted
    assert server.bo.press(table, "Roll").steps == [("callback", 6), ("follow-up", "private")]
    assert "did nothing" in server.ana.press(table, "Leave").told
    cheated = server.ana.press(table, "Cheat: Nudge a die")
    assert cheated.steps == [("callback", 6), ("edit", "public"), ("follow-up", "private")]
    assert "tried to nudge" in cheated.told


@pytest.mark.parametrize(("seconds_gone", "deferred"), [(2.5, True), (3.5, False)])
def test_the_time_before_a_cold_start_counts_until_it_is_too_late_to_defer(
    party, server, discord, sqlite_store, slow, monkeypatch, seconds_gone, deferred
):
    def post(body, headers):
        def gateway(event, context):
            event["requestContext"]["timeEpoch"] = (now - seconds_gone) * 1000
            return api_over(sqlite_store)(event, context)

        status, _, answer = invoke(gateway, "POST", f"{party.url}/discord/interactions", headers.items(), body)
        return status, answer

    discord.post, now = post, time.time()
    monkeypatch.setattr(interactions, "time", SimpleNamespace(time=lambda: now))
    monkeypatch.setattr(courier, "DEFER_SECONDS", 2)
    monkeypatch.setattr(courier, "DUE_SECONDS", 3)
    assert server.ana.run("balance").steps[0] == (("callback", 5) if deferred else ("inline", 4))


@pytest.mark.parametrize(("troubles", "first"), [([429], "callback"), ([500], "inline"), ([429, 429], "inline")])
def test_the_table_is_redrawn_even_if_discord_takes_no_callback(party, server, discord, troubles, first):
    party.leviathan()
    table = server.ana.run("gamble").posted
    before, discord.troubles = table.text, list(troubles)
    assert server.ana.press(table, "Roll").steps[0] == (first, 7)
    assert table.text != before


def test_a_deferral_that_discord_is_slow_to_confirm_still_gets_its_reply(server, discord, slow):
    discord.lags = [1.2]
    assert server.ana.run("pay", to="bo", amount="5").posted.text == "Ana pays Bo 5 cr"


def test_a_cheat_hears_how_it_went_though_discord_is_slow_to_confirm_the_redraw(party, server, discord):
    party.leviathan()
    table = server.ana.run("gamble").posted
    discord.lags = [1.2]
    cheated = server.ana.press(table, "Cheat: Nudge a die")
    assert cheated.steps == [("callback", 7), ("follow-up", "private")] and "tried to nudge" in cheated.told


def test_a_laptop_answers_a_roll_before_it_talks_to_discord(party, server, discord, sqlite_store):
    def post(body, headers):
        waiting.clear()
        status, _, answer = invoke(laptop, "POST", f"{party.url}/discord/interactions", headers.items(), body)
        if table.text == before:
            assert status == 202 and party.get("/games/g1")["game"]["waiting_for"] != ["ana"]
            waiting[0]()
        return status, answer

    party.leviathan()
    table, waiting = server.ana.run("gamble").posted, []
    background = SimpleNamespace(submit=lambda *work: waiting.append(partial(*work)))
    laptop, before, discord.post = api_over(sqlite_store, background=background), table.text, post
    cheated = server.ana.press(table, "Cheat: Nudge a die")
    assert cheated.steps == [("callback", 7), ("follow-up", "private")] and "tried to nudge" in cheated.told


@pytest.mark.parametrize(("statuses", "losses"), [([200, 500], 1), ([500, 200], 1), ([500, 500], 2), ([200, 200], 0)])
def test_a_message_that_discord_does_not_take_is_logged_without_its_text(statuses, losses, monkeypatch, caplog):
    def send(*request, **options):
        if (status := next(answers)) != 200:
            raise rest.DiscordFailed(f"Discord answered {status}.", status)
        return {}

    answers = iter(statuses)
    monkeypatch.setattr(rest, "send", send)
    reply = replies.updated(replies.message("The table"), replies.private_message("A secret"))
    courier.Courier(Interaction(type=PRESS, token="secret"), 0).post(reply)
    assert caplog.text.count("may be lost. Discord answered 500.") == losses and "secret" not in caplog.text


def test_a_failing_store_is_a_fault_and_the_member_hears_that_the_outcome_is_unknown(server, sqlite_store, monkeypatch):
    def fail(*arguments):
        raise Unavailable("The store is busy.")

    monkeypatch.setattr(sqlite_store, "append", fail)
    failed = server.ana.run("pay", to="bo", amount="5")
    assert failed.status == 503 and "may or may not" in failed.told


@pytest.mark.parametrize(("path", "loaded"), [("rebuild", "False True"), ("discord/interactions", "True False")])
def test_a_cold_start_loads_discord_only_for_discord_and_little_else_for_it(path, loaded):
    program = f"""if True:
        import sys
        from sixone_functions.api.app import Api
        from sixone_functions.local.gateway import invoke
        assert invoke(Api(None, str), "POST", "/v1/campaigns/c/{path}", [], b"")[0] == 401
        print("nacl" in sys.modules, "sixone_functions.api.routes.imports" in sys.modules)"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True, text=True).stdout.strip() == loaded


def test_on_aws_the_projector_redraws_a_table_while_its_token_lasts(party, server, discord, sqlite_store, monkeypatch):
    def buy_in(player):
        assert deliver([record(party.id, party.do("/games/g1/buy-ins", {"player": player})["seq"])]) == []

    monkeypatch.setattr(wiring, "store", lambda: sqlite_store)
    opened = server.gm.run("gamble", game="pot", stake="5")
    buy_in("ana")
    assert "**Ana**" in opened.posted.text
    discord.troubles = [500]
    buy_in("bo")
    monkeypatch.setattr(following, "TOKEN_SECONDS", 0)
    buy_in("cy")
    assert opened.steps == [("inline", 4), ("edit", "public")] and "**Bo**" not in opened.posted.text
