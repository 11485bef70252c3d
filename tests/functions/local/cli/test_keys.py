import re

import pytest

from tests.harness import api_over, serving


def working(party):
    return [key["id"] for key in party.rows("/keys")]


def test_a_player_or_a_label_finds_their_keys(table, party):
    for line in "cy", "ana --label Cy", "cy --label tablet", "--role reader --label 'Big screen'":
        table(f"invite {line} --reusable")
    assert table("revoke Cy").splitlines() == ["Key k2 (Cy) is revoked", "Key k4 (tablet) is revoked"]
    assert len(table.json("revoke 'big screen'")["revoked"]) == 1
    assert working(party) == ["k1", "k3"]
    assert "Cy has no key that works" in table.run("revoke cy").err


@pytest.mark.parametrize(
    ("line", "typed", "code", "left"), [("", None, 2, 3), ("", ["n"], 130, 3), ("", ["y"], 0, 1), ("--yes", None, 0, 1)]
)
def test_a_shared_key_goes_only_by_consent(table, party, line, typed, code, left):
    table("invite cy --reusable"), table("invite ana cy --reusable")
    assert (table.run(f"revoke cy {line}", typed).code, len(working(party))) == (code, left)


def test_the_list_tells_of_the_admin_key_and_of_the_key_that_came_with_the_campaign(table):
    listed = table("keys")
    assert "Key k1: It came with the campaign" in listed and "delete the .key file" in listed
    assert "admin key still" in table("revoke k1")
    assert "delete the .key file" in table.run("revoke admin").err


def test_a_key_was_made_when_its_entry_was(table, party):
    seq = table.json("invite ana")["seq"]
    assert party.rows("/keys")[-1]["issued"] == party.get("/log", after=seq - 1)["entries"][0]["time"]


def test_an_invitation_has_a_link_for_this_machine(table):
    assert "http://127.0.0.1:6161/#campaign=test&code=inv_" in table("invite ana")
    assert "http://127.0.0.1:6161/#campaign=test&key=six_" in table("invite --role reader")


def test_an_invitation_is_redeemed_once_and_revoking_a_player_withdraws_the_rest(table, party, sqlite_store):
    with serving(api_over(sqlite_store)) as url:
        first, second = (table.json(f"invite ana --once --address {url}")["link"] for _ in range(2))
        assert "sixone redeem" in table.run(f"balances --url '{first}'").err
        link = table(f"redeem '{first}'").strip()
        assert table(f"pay ana bo 5 --url '{link}'") == "Ana pays Bo 5 cr\n"
        assert "The command line" in table("keys") and "nobody yet" in table("keys")
        assert table("revoke ana").splitlines() == ["Key k2 (Ana) is revoked", "Invitation i2 is withdrawn"]
        assert [table.run(f"redeem '{used}'").code for used in (first, second)] == [4, 4]


@pytest.mark.parametrize(
    ("typed", "left"), [(None, "k1 k2 i1"), ([""], "k1 k2 i1"), (["k9", "K2, i1"], "k1"), (["all"], "")]
)
def test_a_restore_lists_the_keys_that_it_revives_and_offers_to_revoke_them(table, party, typed, left):
    table("invite ana --reusable --label lost"), table("invite bo"), table("export backup saved.jsonl")
    table("revoke k2")
    assert re.search(r"k2 +player.*lost.*\n(.*\n)* *i1 +player", table("restore saved.jsonl --db new.db", typed))
    listed = table.json("keys --db new.db")
    assert [key["id"] for key in listed["keys"] + listed["invitations"]] == left.split()
    assert table.json("restore saved.jsonl --db new.db")["keys"] == listed["keys"]
