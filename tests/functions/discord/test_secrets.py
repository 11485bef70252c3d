"""A channel, and a rival's private messages, are the same whatever the GM's secrets are."""

import json
from contextlib import closing

import pytest

from sixone_functions.stores.sqlite import SqliteStore
from tests.functions.discord.stand_in import bound_server
from tests.test_hidden_accounts import ONE, OTHER, Plot
from tests.test_secrecy import HASH


@pytest.fixture
def party(sqlite_store):
    return Plot(sqlite_store, ONE)


def evening(plot, discord):
    """Return all that Bo can read. An answer that is public also shows what was typed, so that is in it too."""
    server, first = bound_server(plot, discord), len(discord.messages)
    gm, ana, bo, (purse, skill, fund, memo) = server.gm, server.ana, server.bo, plot.secrets
    typed = [
        gm.run("pay", from_="vex", to="ana", amount="5", memo=memo),
        gm.run("pay", from_="vex", to=fund, amount=str(skill), memo=memo),
        gm.run("loot", to="vex", amount=str(purse)),
        gm.run("lend", from_=fund, to="bo", amount="9", memo=memo),
        gm.run("gm character add", name="Spy", npc="yes", purse=str(purse)),
        gm.run("gm fund open", name=memo, hidden="yes", purse=str(purse)),
        ana.run("pay", to="cy", amount="2", memo=memo, secret="yes"),
        ana.run("more ask", from_="vex", amount=str(skill), memo=memo),
        ana.run("more ask", from_="cy", amount=str(skill), memo=memo, secret="yes"),
    ]
    gm.agree(gm.run("gm reverse", entry=str(plot.bribe), reason=memo))
    plot.rng.seed(2)  # The stand-in repeats other interactions for each twin, and a repeat draws random bytes too.
    table = gm.run("gamble", game="sw5e", stake="5").posted
    plot.do("/games/g1/buy-ins", {"player": "vex"})
    own = [bo.press(table, "Join"), bo.run("repay", to="someone unknown", amount="4")]
    gm.press(table, "Start"), gm.press(table, "Roll for everyone"), gm.run("recap")
    own += [bo.run(command, character="vex") for command in ("balance", "debts")]
    own += [bo.run("history", account="vex"), bo.run("history", account="ana"), bo.run("debts")]
    own += [bo.run(f"more {command}") for command in ("requests", "flows", "calendar")]
    return [
        *(message.text for message in [*discord.messages.values()][first:] if not message.private),
        *(json.dumps(each.sent["data"]) for each in typed if not each.original.private),
        *(each.told for each in own),
        json.dumps(bo.suggestions("pay", to="")),
    ]


def test_twins_give_a_rival_the_same_messages(discord, tmp_path):
    seen = []
    for secrets in ONE, OTHER:
        with closing(SqliteStore(tmp_path / secrets.fund)) as store:
            seen.append(HASH.sub("#", "\n".join(evening(Plot(store, secrets), discord))))

    assert seen[0] == seen[1]
    for told in "Ana gains 5 cr", "Ana pays Cy 2 cr", "Bo owes someone unknown 5 cr", "sheet of Vex are hidden":
        assert told in seen[0]
    assert "Something happens" not in seen[0]


def test_the_sender_reads_a_secret_memo_back_and_a_repayment_does_not_publish_it(party, server, discord):
    assert "Ana pays Cy 2 cr: hush" in server.ana.run("pay", to="cy", amount="2", memo="hush", secret="yes").told
    party.do("/loans", {"lender": "cy", "borrower": "ana", "amount": 5})
    asked = server.ana.run("pay", to="cy", amount="5", memo="hush", secret="yes")
    assert "yours would be left out" in asked.told
    server.ana.agree(asked)
    assert not party.rows("/debts") and "hush" not in party.fetch("/export", party.bo).text
    assert "hush" not in discord.heard_by_the_channel()


def test_a_gm_is_warned_in_private_and_hides_and_reveals_after_a_preview(party, server, discord):
    gm = server.gm
    party.do("/games", {"kind": "sw5e", "buy_in": 50_000, "players": ["ana", "vex"]})
    assert "Vex could lose" in gm.run("gamble").told and not server.bo.run("gamble").told
    party.do("/games/g1/void", {"reason": "Too rich"})

    hiding = gm.run("gm secret hide", account="cy")
    assert "stays public" in hiding.told
    gm.agree(hiding), gm.agree(gm.run("gm secret reveal", account="vex"))

    assert [*party.purses(key=party.bo)] == ["ana", "bo", "vex"]
    assert "is revealed" in discord.heard_by_the_channel() and "could lose" not in discord.heard_by_the_channel()


def test_each_way_to_unseal_warns_of_a_hidden_sheet_first(party, server, discord):
    gm = server.gm
    party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["bo", "vex"], "start": True})
    party.do("/games/g1/auto-rolls")
    party.do("/proposals", {"action": "unseal", "body": {"game": "g1"}}, party.bo)
    request = party.rows("/proposals", status="open")[-1]["id"]
    card = gm.press(gm.run("more requests").original, f"Post {request}").posted

    assert "a cheat by Vex" in gm.run("gm unseal", game="g1").told
    assert "Sleight of Hand" in gm.run("gm close-night").made[-1].text
    asked = gm.press(card, "Accept")
    assert "a cheat by Vex" in asked.told and party.get("/games/g1")["game"]["seed"] is None
    gm.agree(asked)
    assert party.get("/games/g1")["game"]["seed"] and "a cheat by" not in discord.heard_by_the_channel()
