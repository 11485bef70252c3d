import pytest


def test_a_campaign_is_created_once_with_a_gm_key(table):
    assert [(key.id, key.role) for key in table.state.keys.values()] == [("k1", "gm")]
    with table.refuses("already_exists"):
        table.do("create_campaign", name="Again")


def test_a_key_is_for_players_who_exist(table):
    assert table.do("issue_key", role="player", player="bo", players=["ana", "bo"])[0].key.players == ["bo", "ana"]
    with table.refuses("not_found"):
        table.do("issue_key", role="player", player="nobody")


def test_a_key_can_be_labelled(table):
    table.do("label_key", "k1", label="Laptop")
    assert table.state.keys["k1"].label == "Laptop"


@pytest.mark.parametrize(("action", "body"), [("revoke_key", {}), ("label_key", {"label": "Old"})])
def test_a_revoked_key_is_gone_and_its_id_is_not_used_again(table, action, body):
    table.do("issue_key", role="reader"), table.do("revoke_key", "k2")
    with table.refuses("not_found"):
        table.do(action, "k2", **body)
    table.do("issue_key", role="reader")
    assert list(table.state.key_hashes.values()) == ["k1", "k3"]
