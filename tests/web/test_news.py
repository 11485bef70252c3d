"""A laptop holds a screen's poll until there is news."""

from playwright.sync_api import expect

from sixone_functions.local import holding


def test_a_held_poll_brings_a_move_and_gives_way_to_the_screens_own_needs(crew, window_of, monkeypatch):
    monkeypatch.setattr(holding, "HOLD_SECONDS", 600)
    ana = window_of(crew, crew.key_for("player", "ana"))
    held = ana.page.wait_for_event("request", lambda request: "prefer" in request.headers)
    with ana.page.expect_request(lambda request: "prefer" in request.headers):
        ana.call("catchUp")
    with ana.page.expect_response(lambda response: "preference-applied" in response.headers) as news:
        crew.leviathan()
    assert (held.failure, news.value.status) == ("net::ERR_ABORTED", 200)
    ana.sees("Your turn")
    assert ana.page.locator(".banner").count() == 0


def test_a_move_costs_another_screen_one_request(crew, window_of, monkeypatch):
    monkeypatch.setattr(holding, "HOLD_SECONDS", 600)
    ana = window_of(crew, crew.key_for("player", "ana"))
    ana.sees("The sea is calm")
    answered = []
    ana.page.on("response", lambda response: answered.append((response.url.rpartition("/")[2], response.status)))
    crew.do("/transfers", {"from": "bo", "to": "ana", "amount": 7})
    ana.sees("Bo pays Ana 7")
    assert answered == [("news", 200)]


def test_a_pressed_button_stays_what_it_was_when_news_would_give_its_place_to_another(crew, window_of):
    crew.do("/games", {"kind": "leviathan", "buy_in": 10})
    gm = window_of(crew)
    gm.page.clock.install()
    gm.button("Buy in: Ana").hover()
    gm.page.clock.pause_at(gm.page.evaluate("Date.now() / 1000 + 1"))  # A slow machine must not outlast the press.
    gm.page.mouse.down()
    crew.do("/games/g1/buy-ins", {"player": "ana"})
    gm.call("catchUp")
    gm.page.mouse.up()
    gm.page.clock.resume()
    expect(gm.notice).to_contain_text("Ana has already bought into this deal")
    expect(gm.button("Buy in: Ana")).to_have_count(0)
    assert crew.purses() == {"ana": 90, "bo": 100, "cy": 100}
    gm.forgive("409")
