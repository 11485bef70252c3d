"""Keys, invitations, and windows that share a browser."""

import re

from playwright.sync_api import expect

from tests.harness import ADMIN_KEY, Party, bearer
from tests.web.windows import PHONE, over_lan


def signed_in_as(page, holder):
    page.get_by_role("button", name=f"Signed in as {holder}").wait_for()


def kept_by(window):
    return window.page.evaluate("JSON.stringify([localStorage, sessionStorage, location.href])") + str(
        window.context.cookies()
    )


def invitation(crew, server, player="ana"):
    code = crew.do("/invitations", {"role": "player", "player": player})["code"]
    return f"{over_lan(server)}/#campaign={crew.id}&code={code}"


def clear_as_safari_does(window):
    window.page.evaluate("[localStorage, sessionStorage].forEach((storage) => storage.clear())")
    window.page.reload()


def test_an_invitation_outlasts_a_preview_and_a_lost_answer_and_then_leads_only_its_device_back(
    crew, server, open_link
):
    link = invitation(crew, server)
    preview, ana = (open_link(link, PHONE, accepting=False) for _ in range(2))
    preview.sees("You are invited")
    preview.check()
    with ana.hurry().losing_answers("**/redeem"):
        ana.tap("Sign in on this device")
    ana.sees("did not answer")
    ana.page.reload()
    ana.tap("Sign in on this device")
    signed_in_as(ana.page, "Ana")
    ana.page.goto("about:blank")
    ana.page.goto(link)
    signed_in_as(ana.page, "Ana")
    preview.tap("Sign in on this device")
    preview.sees("already used")
    assert [key["id"] for key in crew.rows("/keys")] == ["k1", "k2"]
    ana.tap("Signed in as Ana", "Sign out…", "Sign out")
    ana.sees("Come aboard")
    assert ([key["id"] for key in crew.rows("/keys")], "six_" in kept_by(ana)) == (["k1"], False)
    ana.forgive("ERR_FAILED", "401"), preview.forgive("401")


def test_a_phone_in_two_campaigns_stays_in_both_through_a_clearing_and_says_what_it_lost(crew, http, server, open_link):
    ana = open_link(invitation(Party(http, name="Other"), server, "bo"), PHONE)
    signed_in_as(ana.page, "Bo")
    ana.page.goto(invitation(crew, server))
    ana.tap("Sign in on this device")
    signed_in_as(ana.page, "Ana")
    expect(ana.page.locator(".signing-notice")).to_have_count(0)
    assert ana.page.evaluate("document.cookie") == ""
    clear_as_safari_does(ana)
    ana.sees("This device lost its receipt")
    ana.check()
    ana.tap("Got it")
    ana.page.reload()
    signed_in_as(ana.page, "Ana")
    expect(ana.page.locator(".signing-notice")).to_have_count(0)
    ana.tap("Signed in as Ana", "other")
    signed_in_as(ana.page, "Bo")
    ana.sees("This device lost its receipt")


def test_a_phone_tells_of_a_key_that_the_gm_took_first_or_used_while_it_was_away(crew, server, open_link):
    crew.post("/invitations/redeem", {"code": invitation(crew, server).partition("code=")[2], "device": "<b>Spy"})
    ana = open_link(invitation(crew, server), PHONE)
    ana.sees("An invited device that calls itself “<b>Spy” was added")
    ana.tap("I know about this")
    ana.page.goto("about:blank")
    crew.key_for("player", "bo"), crew.key_for("player", "ana"), crew.do("/keys/k5/revoke")
    ana.page.goto(over_lan(server))
    ana.go("Books")
    expect(ana.page.locator(".signing-notice p").first).to_have_text(
        re.compile("^A key that the GM has seen.*later revoked")
    )
    ana.check()
    ana.tap("I know about this")
    crew.key_for("bot")
    ana.sees("A bot's key was added")
    ana.tap("See the list")
    expect(ana.front.locator("> ul.items > li")).to_contain_text(
        ["A GM's key", "Spy", "This device", "A bot's", "The GM who"]
    )
    expect(ana.front).not_to_contain_text(re.compile(r"\bk\d"))
    ana.check()


def test_a_phone_says_so_if_the_gm_redeemed_its_invitation_and_passed_the_key_on(crew, server, window_of):
    redeemed = crew.post("/invitations/redeem", {"code": invitation(crew, server).partition("code=")[2]}).json()
    window_of(crew, redeemed["key"], PHONE).sees("Another device got it first")


def test_the_gm_signs_in_once_adds_a_device_and_revokes_it(http, server, open_link):
    def printed():
        code = http.post("/v1/invitations", json={}, headers=bearer(ADMIN_KEY)).json()["code"]
        return f"{over_lan(server)}/#code={code}"

    gm = open_link(printed())
    gm.sees("Begin a campaign")
    gm.page.goto(printed())  # The server was started again.
    gm.page.wait_for_url(f"{over_lan(server)}/")
    gm.tap("Your devices", "Sign in another device")
    phone = open_link(gm.field("Link").input_value(), PHONE)
    phone.field("Campaign name").fill("Tides")
    phone.tap("Begin")
    signed_in_as(phone.page, "GM")
    gm.tap("Close", "Your devices")
    expect(gm.front.locator("li")).to_have_count(2)
    gm.check()
    gm.tap("Revoke device-2", "Revoke")
    phone.sees("This link does not work")
    phone.forgive("401")


def test_an_admin_key_that_an_earlier_release_stored_is_traded_for_a_devices_key(crew, server, open_link):
    gm = open_link(server)
    gm.sees("Come aboard")
    stored = {"campaign": "test", "key": ADMIN_KEY}
    gm.page.evaluate("(stored) => localStorage.setItem('sixone.sign-in', JSON.stringify(stored))", stored)
    gm.page.reload()
    signed_in_as(gm.page, "GM")
    assert ADMIN_KEY not in kept_by(gm) and "six_device_" in kept_by(gm)


def test_without_lan_an_invitation_opens_a_second_window_and_the_first_stays_the_gms(crew, server, open_link):
    gm = open_link(f"{server}/#campaign=test&key={crew.key}")
    gm.tap("Invite players", "Ana")
    gm.sees("sixone serve --lan")
    gm.check()
    with gm.context.expect_page() as second:
        gm.page.get_by_role("link", name="Open it in a new window").click()
    second.value.get_by_role("button", name="Sign in on this device").click()
    signed_in_as(second.value, "Ana")
    gm.sees("has signed in")
    gm.page.reload()
    signed_in_as(gm.page, "GM")
    gm.page = gm.context.new_page()
    gm.page.goto(server)
    gm.tap("Signed in as Ana", "GM in Test")
    signed_in_as(gm.page, "GM")


def test_the_welcome_screen_takes_a_link_a_key_with_its_campaign_or_the_admin_key(crew, server, open_link):
    key, window = crew.key_for("player", "ana"), open_link(server, PHONE)

    def paste(text, campaign=""):
        window.field("paste a link or a key").fill(text)
        window.field("Campaign id").fill(campaign)
        window.tap("Sign in")

    window.check()
    paste(key)
    window.sees("also give the campaign's id")
    paste(key[:-1], "test")
    window.sees("does not open the campaign test")
    window.forgive("401")
    for text, campaign in (f" <http://elsewhere.test/#campaign=test&key={key}>\u200b", ""), (key, "Test"):
        paste(text, campaign)
        window.tap("Signed in as Ana", "Sign out")
    paste(ADMIN_KEY)
    window.sees("Carry on")
    assert ADMIN_KEY not in kept_by(window)


def test_signing_out_reaches_every_tab_with_that_key_even_one_that_was_away(crew, server, open_link):
    gm = open_link(f"{server}/#campaign=test&key={crew.key}")
    twin, away, ana = (gm.context.new_page() for _ in range(3))
    for tab in twin, away:
        tab.goto(server)
        signed_in_as(tab, "GM")
    away.goto("about:blank")
    ana.goto(f"{server}/#campaign=test&key={crew.key_for('player', 'ana')}")
    gm.tap("Signed in as GM", "Sign out")
    away.go_back()
    for tab in twin, away:
        tab.get_by_text("Come aboard").wait_for()
        assert crew.key not in tab.evaluate("JSON.stringify([localStorage, sessionStorage])")
    ana.reload()
    signed_in_as(ana, "Ana")


def test_a_code_is_shown_again_only_while_it_works(crew, window_of):
    gm = window_of(crew)

    def invited():
        gm.tap("Invite players", "Ana")
        code = gm.field("Link").input_value().partition("code=")[2]
        gm.tap("Close")
        return code

    assert (first := invited()) == invited()
    gm.go("Cast", "Keys")
    gm.tap("Withdraw invitation i1")
    gm.go("Table")
    assert [crew.post("/invitations/redeem", {"code": code}).status_code for code in (first, invited())] == [401, 201]
    gm.tap("Invite players", "Ana")
    crew.do("/invitations/i3/withdraw")
    gm.sees("does not work any more")
    expect(gm.field("Link")).to_have_count(0)


def test_keys_shows_all_that_has_access_and_only_to_a_gm(crew, window_of):
    gm = window_of(crew, ADMIN_KEY, PHONE)
    gm.go("Cast", "Keys")
    admin, first = (gm.page.locator("ul.items > li").nth(at) for at in range(2))
    expect(admin).to_contain_text(re.compile("Admin key.*delete the .key file.*Your devices"))
    expect(first).to_contain_text(re.compile(r"Made \d+ \w+ \d{4}, \d\d:\d\d. It came with the campaign"))
    gm.check()
    gm.tap("Revoke key k1")
    gm.sees("is still a GM")

    ana = window_of(crew, crew.key_for("player", "ana"))
    signed_in_as(ana.page, "Ana")
    ana.page.evaluate("location.hash = '#cast/_keys'")
    ana.sees("Only a GM can see and make keys")
    expect(ana.button("Make a key")).to_have_count(0)
