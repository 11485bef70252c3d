"""Invitations to a campaign and to the whole server, on both stores."""

from datetime import UTC, datetime, timedelta

import pytest

from sixone_domain.core import evolve
from sixone_functions.api.app import Api
from sixone_functions.service import invitations
from sixone_functions.service.composing import Entropy
from sixone_functions.service.devices import devices_log
from tests.harness import ADMIN_KEY, Party, api_over, bearer, http_to, refusal

SECRET, OTHER_SECRET = "a1" * 16, "b2" * 16
SHUT_OUT = 401, "unauthorized"


class Clock:
    time = datetime(2026, 1, 1, tzinfo=UTC)


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def party(either_store, clock):
    return Party(http_to(api_over(either_store, entropy=Entropy(now=lambda: clock.time))))


def invite(party, player="ana"):
    return party.do("/invitations", {"role": "player", "player": player})["code"]


def redeem(http, code, under="/v1/campaigns/test", headers=None, **more):
    return http.post(f"{under}/invitations/redeem", json={"code": code, **more}, headers=headers)


def own_code(http, key=ADMIN_KEY):
    return http.post("/v1/invitations", json={}, headers=bearer(key)).json()["code"]


def own_device(http, **more):
    return redeem(http, own_code(http), "/v1", **more).json()["key"]


def test_a_code_gives_one_key_which_the_gm_can_read_nowhere(party):
    made = party.do("/invitations", {"role": "player", "player": "ana"})
    assert ("key" in made, made["expires"]) == (False, "2026-01-08T00:00:00Z")
    assert refusal(party.fetch("", made["code"])) == SHUT_OUT
    first = redeem(party.http, made["code"], headers={"Idempotency-Key": "1"})
    key = first.json()["key"]
    assert (first.status_code, first.json()["narration"]) == (201, ["A device signs in as Ana, by invitation"])
    assert party.get("", key)["caller"] == {"key": "k2", "role": "player", "players": ["ana"]}
    for headers in None, {"Idempotency-Key": "1"}, bearer(party.key):
        assert refusal(redeem(party.http, made["code"], headers=headers)) == SHUT_OUT
    seen = party.fetch("/export", format="backup").text + party.fetch("/keys").text + party.fetch("/log").text
    assert key not in seen and made["code"] not in seen
    assert party.get("/audit")["ok"]


def test_only_the_device_that_lost_the_answer_gets_it_again_and_only_while_its_key_works(party, either_store, clock):
    code = invite(party)
    first = redeem(party.http, code, secret=SECRET).json()
    party.key_for("reader")
    clock.time += timedelta(days=30)
    assert redeem(http_to(api_over(either_store)), code, secret=SECRET).json() == first
    assert refusal(redeem(party.http, code, secret=OTHER_SECRET)) == SHUT_OUT
    party.do("/keys/k2/revoke")
    assert refusal(redeem(party.http, code, secret=SECRET)) == SHUT_OUT


@pytest.mark.parametrize(("secret", "status"), [(OTHER_SECRET, 401), (SECRET, 201)])
def test_two_redeemers_at_once_make_one_key(party, either_store, clock, monkeypatch, secret, status):
    code, append, won = invite(party), either_store.append, []
    rival = api_over(either_store, entropy=Entropy(now=lambda: clock.time))

    def overtaken(*given):
        monkeypatch.setattr(either_store, "append", append)
        won.append(invitations.redeem(rival.ledger, "test", code, secret, None).key)
        append(*given)

    monkeypatch.setattr(either_store, "append", overtaken)
    late = redeem(party.http, code, secret=SECRET)
    assert (late.status_code, late.json().get("key")) == (status, won[0] if status == 201 else None)
    assert [key["id"] for key in party.rows("/keys")] == ["k1", "k2"]


def test_a_stranger_writes_nothing_and_cannot_tell_what_is_wrong(party, clock):
    expired = invite(party)
    clock.time += timedelta(days=1)
    withdrawn, good, head = invite(party), invite(party), party.do("/invitations/i2/withdraw")["seq"]
    clock.time += timedelta(days=6)
    answers = [redeem(party.http, code) for code in (expired, withdrawn, "inv_guess", party.key, "")]
    answers += [redeem(party.http, good, under) for under in ("/v1/campaigns/other", "/v1/campaigns/No!", "/v1")]
    assert {(answer.status_code, answer.text) for answer in answers} == {(401, answers[0].text)}
    assert redeem(party.http, "x" * 3000).status_code == 413
    assert party.http.get(f"{party.url}/invitations/redeem", params={"code": good}).status_code == 405
    listed = party.get("/keys")
    assert (listed["seq"], [each["id"] for each in listed["invitations"]]) == (head, ["i3"])


def test_an_undo_neither_takes_a_key_back_nor_revives_its_invitation(party):
    paid, code = party.do("/transfers", {"from": "ana", "to": "bo", "amount": 5}), invite(party)
    redeemed = redeem(party.http, code).json()
    assert refusal(party.post("/undo", {"seq": redeemed["seq"]})) == (409, "cannot_undo")
    party.do("/undo", {"seq": paid["seq"]})
    assert (party.fetch("", redeemed["key"]).status_code, redeem(party.http, code).status_code) == (200, 401)


def test_one_invitation_too_many_ends_the_oldest(party, monkeypatch):
    monkeypatch.setattr(evolve, "MAX_INVITATIONS", 2)
    codes = [invite(party) for _ in range(3)]
    assert [redeem(party.http, code).status_code for code in codes] == [401, 201, 201]


def test_an_invited_device_revokes_its_own_key_and_no_other(party):
    phone, tablet = (redeem(party.http, invite(party)).json()["key"] for _ in range(2))
    shared = party.key_for("player", "ana")
    for key, target in (phone, "k3"), (phone, "k1"), (phone, "admin"), (phone, "discord"), (shared, "k4"):
        assert refusal(party.post(f"/keys/{target}/revoke", key=key)) == (403, "forbidden")
    party.do("/keys/k2/revoke", key=phone)
    assert [party.fetch("", key).status_code for key in (phone, tablet)] == [401, 200]


def test_a_phone_learns_of_every_key_for_its_character_even_one_that_came_and_went(party):
    phone = redeem(party.http, invite(party), device="Safari on iPhone").json()["key"]
    tag = party.fetch("/news", phone).headers["ETag"]
    party.key_for("player", "bo"), party.key_for("reader"), party.key_for("bot"), party.key_for("player", "cy", "ana")
    party.do("/keys/k6/revoke"), invite(party), invite(party, "bo")
    news = party.fetch("/news", phone, {"If-None-Match": tag}).json()["acting_keys"]
    assert news == party.get("/acting-keys", phone)
    assert [(key["id"], key["status"], key.get("device")) for key in news["keys"]] == [
        ("k1", "works", None),
        ("k2", "works", "Safari on iPhone"),
        ("k5", "works", None),
        ("i2", "offered", None),
        ("k6", "revoked", None),
    ]


def test_a_seal_says_which_kind_of_key_sent_it(party):
    invited, game = redeem(party.http, invite(party)).json()["key"], "/games/g1"
    party.do("/games", {"kind": "leviathan", "buy_in": 10, "players": ["ana", "bo", "cy"], "start": True})
    senders = ("ana", invited), ("bo", party.key_for("player", "bo")), ("cy", ADMIN_KEY)
    seals = [party.do(f"{game}/rolls", {"player": who}, key)["seals"][0] for who, key in senders]
    assert [seal["key_kind"] for seal in seals] == ["invited", "handed_out", "admin"]
    assert "a device signed in as Ana" in seals[0]["sent"] and "the GM has seen" in seals[1]["sent"]


def test_the_gms_device_outlasts_a_restart_starts_campaigns_and_is_no_campaign_itself(party, either_store):
    key, http = own_device(party.http, device="Firefox on Linux"), http_to(api_over(either_store))
    assert http.post("/v1/campaigns", json={"name": "Second"}, headers=bearer(key)).status_code == 201
    assert "Firefox on Linux, device-1" in http.get("/v1/campaigns/second/log", headers=bearer(key)).text
    assert party.get("", key)["caller"]["role"] == "gm"
    listed = http.get("/v1/campaigns?limit=1", headers=bearer(key)).json()
    assert listed == {"campaigns": [{"id": "second", "name": "Second"}], "next": "second"}
    assert http.get(f"/v1/campaigns/{devices_log(ADMIN_KEY)}/log", headers=bearer(key)).status_code == 404
    assert http.get("/v1/devices", headers=bearer(key)).json()["devices"] == [
        {"id": "device-1", "name": "Firefox on Linux", "signed_in": "2026-01-01T00:00:00Z", "current": True}
    ]


def test_the_log_and_the_preview_of_an_undo_tell_two_gms_devices_apart(party):
    laptop, phone = own_device(party.http, device="Firefox on Linux"), own_device(party.http)
    paid = party.do("/transfers", {"from": "world", "to": "ana", "amount": 1}, laptop)["seq"]
    (entry,) = party.rows("/log", "entries", after=paid - 1)
    assert entry["by"] == {"key": "admin", "label": "Firefox on Linux, device-1"}
    own, *others = (party.get("/undo", key)["sent"] for key in (laptop, phone, ADMIN_KEY))
    assert own == "It was sent with your own key, Firefox on Linux, device-1 (admin)."
    assert set(others) == {"It was sent from elsewhere, by you or another GM: Firefox on Linux, device-1 (admin)."}
    game = party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": ["ana", "bo"], "start": True}, phone)["game"]
    party.do(f"/games/{game['id']}/rolls", {"player": "ana"}, phone)
    assert party.get("/audit")["ok"]


def test_a_revoked_device_is_out_on_every_handler_and_so_is_the_invitation_that_it_made(party, either_store, clock):
    lost, kept = own_device(party.http), own_device(party.http)
    planted, other = (
        own_code(party.http, lost),
        http_to(api_over(either_store, entropy=Entropy(now=lambda: clock.time))),
    )
    assert party.fetch("", lost).status_code == 200
    for _ in range(2):
        revoked = other.post("/v1/devices/device-1/revoke", json={}, headers=bearer(kept) | {"Idempotency-Key": "a"})
        assert revoked.status_code == 201
    assert refusal(party.post("/players", {"name": "Di"}, lost)) == refusal(party.fetch("", lost)) == SHUT_OUT
    assert (refusal(redeem(party.http, planted, "/v1")), party.fetch("", kept).status_code) == (SHUT_OUT, 200)


def test_the_servers_invitation_lasts_an_hour_and_a_new_admin_key_ends_it_all(party, either_store, clock):
    key, code = own_device(party.http), own_code(party.http)
    assert refusal(redeem(party.http, code, f"/v1/campaigns/{devices_log(ADMIN_KEY)}")) == SHUT_OUT
    renewed = http_to(Api(either_store, lambda: "another", entropy=Entropy(now=lambda: clock.time)))
    assert refusal(renewed.get(party.url, headers=bearer(key))) == refusal(redeem(renewed, code, "/v1")) == SHUT_OUT
    clock.time += timedelta(hours=1)
    assert refusal(redeem(party.http, code, "/v1")) == SHUT_OUT


def test_the_spare_cookie_opens_nothing_and_no_other_origin_can_reach_it(sqlite_store):
    party, spare, page = (
        Party(http_to(api_over(sqlite_store, origins=["*"]))),
        "/v1/browser/spare",
        {"X-Sixone-Page": "1"},
    )
    http, kept = party.http, {"sign_ins": f"test.{party.key}"}
    cookie = http.post(spare, json=kept, headers=page).headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Strict" in cookie and "Secure" not in cookie
    assert "Secure" in http.post(spare, json=kept, headers=page | {"X-Forwarded-Proto": "https"}).headers["Set-Cookie"]
    sent = {"Cookie": f"other=1; {cookie.partition(';')[0]}"}
    assert http.get(spare, headers=page | sent).json() == kept
    assert refusal(http.get(party.url, headers=page | sent)) == SHUT_OUT
    assert (http.get(spare, headers=sent).status_code, http.post(spare, json=kept).status_code) == (403, 403)
    allowed = str(http.options(spare, headers={"Origin": "http://ledger.test:30000"}).headers).lower()
    assert "allow-headers" in allowed and "x-sixone-page" not in allowed and "allow-credentials" not in allowed
    assert http.post(spare, json={"sign_ins": "a; Domain=test"}, headers=page).status_code == 422
