"""A group lives a week on Discord alone: on a laptop's gateway, and at an address as on AWS."""

import pytest

from sixone_functions.local.bot.applications import file_beside
from tests.functions.discord.gateway import IDENTIFY, PATIENCE, RESUME
from tests.functions.discord.stand_in import ADDRESS
from tests.harness import Party, http_to


@pytest.mark.parametrize("way", ["gateway", "http"])
def test_a_week_without_the_page(way, bot, discord, sixone, tmp_path):
    party, gateway = Party(http_to(bot), cast=()), discord.gateway
    discord.aim_at(party)
    if way == "http":
        discord.gateway = None
    done = sixone("discord", "setup", "--gm-role=Game Master", *([f"--address={ADDRESS}"] if way == "http" else []))
    assert done.exit_code == 0 and (way == "http" or gateway.connected.wait(PATIENCE)), done.output
    gm, ana, bo = discord.member("the_gm", gm=True), discord.member("ana_player"), discord.member("bo_player")

    # The GM sets the campaign up.
    for member, name in (ana, "Ana"), (bo, "Bo"):
        gm.run("gm character add", name=name, purse="100")
        gm.press(member.run("join", character=name).posted, "Approve")
    gm.run("gm fund open", name="Treasury", purse="50", keepers="Bo")
    gm.run("more offer add", account="world", name="Healing potion", price="25", stock="1", category="gear")
    gm.run("gm schedule add", name="Rent", every="7", payment_from="party", payment_to="world", payment_each="7")

    # Ana borrows, shops, and asks the treasury's keeper for help.
    bo.run("lend", to="Ana", amount="30")
    ana.agree(ana.run("shop", item="healing"))
    assert "run out" in bo.run("shop", item="healing").told
    card = ana.run("more ask", from_="Treasury", amount="10", memo="for the potion").posted
    assert f"<@{ana.id}> Accepted" in bo.press(card, "Accept").posted.text

    # The connection breaks as she repays, and she does not pay twice.
    repaying = ana.run("pay", to="Bo", amount="30")
    if way == "gateway":
        gateway.drop()
    repaid = ana.agree(repaying)
    if way == "http":
        discord.repeat(repaid)
    assert gateway.handshakes == ([IDENTIFY, RESUME] if way == "gateway" else [])
    assert repaid.posted.text == "Ana repays Bo 30 cr" and ana.run("debts").told == "Nothing is owed."

    # On game night, the loot is mistyped, and a game ends in a dispute.
    gm.run("loot", amount="2000")
    gm.agree(gm.run("gm undo"))
    gm.run("loot", amount="20")
    table = gm.run("gamble", game="sw5e", stake="1").posted
    for member in ana, bo:
        member.press(table, "Join")
    gm.press(table, "Start")
    for member in ana, bo:
        assert "no trick" in member.press(table, "Roll").told
    ana.fill(ana.press(table, "Accuse"), accused="bo", reason="too lucky")
    assert "Dispute d1 (open): Ana against Bo" in bo.run("more case").told
    assert "Do not share it" in gm.run("more case", dispute="d1").told
    assert "Bo tried no trick" in gm.run("more case", dispute="d1").told
    assert "Bo tried" not in ana.run("more case", dispute="d1").told
    ruling = gm.run("gm rule", dispute="d1", outcome="dismissed", fine_amount="5", void="yes")
    assert "dismissed" in gm.agree(ruling).posted.text
    closing = gm.run("gm close-night", name="The Siren")
    assert "Ana" in closing.posted.text and "Nobody can check 2 rolls" in closing.posted.text
    assert "g1 is unsealed" in gm.agree(gm.press(closing.made[-1], "Unseal g1")).posted.text

    # A week passes.
    gm.agree(gm.run("gm days", days="7"))
    assert "gear" in ana.run("more flows", by="category").told
    assert party.purses() == {"ana": 100 - 25 + 10 + 10 - 5 - 7, "bo": 100 + 10 + 5 - 7}
    assert bo.run("balance", character="Treasury").told == "Treasury holds 40 cr"
    assert party.get("/audit")["problems"] == []
    assert "tried" not in discord.heard_by_the_channel()
    assert ("made-up" in file_beside(tmp_path / "ledger.db").read_text()) == (way == "gateway")
