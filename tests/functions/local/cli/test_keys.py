import pytest


def working(party):
    return [key["id"] for key in party.rows("/keys")]


def test_a_player_or_a_label_finds_their_keys(table, party):
    for line in "cy", "ana --label Cy", "cy --label tablet", "--role reader --label 'Big screen'":
        table(f"invite {line}")
    assert table("revoke Cy").splitlines() == ["Key k2 (Cy) is revoked", "Key k4 (tablet) is revoked"]
    assert len(table.json("revoke 'big screen'")["revoked"]) == 1
    assert working(party) == ["k1", "k3"]
    assert "Cy has no key that works" in table.run("revoke cy").err


@pytest.mark.parametrize(
    ("line", "typed", "code", "left"), [("", None, 2, 3), ("", ["n"], 130, 3), ("", ["y"], 0, 1), ("--yes", None, 0, 1)]
)
def test_a_shared_key_goes_only_by_consent(table, party, line, typed, code, left):
    table("invite cy"), table("invite ana cy")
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
    assert "http://127.0.0.1:6161/#campaign=test&key=six_" in table("invite ana")
