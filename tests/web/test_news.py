"""A laptop holds a screen's poll until there is news."""

from playwright.sync_api import expect

from sixone_functions.local import holding


def test_a_held_poll_brings_a_move_and_gives_way_to_the_screens_own_needs(crew, window_of, monkeypatch):
    monkeypatch.setattr(holding, "LOOK_SECONDS", 600)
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
    monkeypatch.setattr(holding, "LOOK_SECONDS", 600)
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
    gm.button("Buy in: Ana").hover()
    gm.page.mouse.down()
    crew.do("/games/g1/buy-ins", {"player": "ana"})
    gm.call("catchUp")
    gm.page.mouse.up()
    expect(gm.notice).to_contain_text("Ana has already bought into this deal")
    expect(gm.button("Buy in: Ana")).to_have_count(0)
    assert crew.purses() == {"ana": 90, "bo": 100, "cy": 100}
    gm.forgive("409")


def test_enter_does_nothing_once_news_has_changed_the_focused_button_but_goes_on_after_ones_own_move(crew, window_of):
    crew.do("/games", {"kind": "leviathan", "buy_in": 10})
    gm = window_of(crew)
    gm.button("Buy in: Ana").focus()
    crew.do("/games/g1/buy-ins", {"player": "ana"})
    expect(gm.button("Buy in: Ana")).to_have_count(0)
    expect(gm.page.locator("main")).to_be_focused()
    gm.button("Buy in: Bo").press("Enter")
    expect(gm.button("Buy in: Cy")).to_be_focused()
    assert crew.purses() == {"ana": 90, "bo": 90, "cy": 100}


def test_a_refused_move_does_not_leave_the_focus_on_somebody_elses(crew, window_of):
    crew.do("/games", {"kind": "leviathan", "buy_in": 10})
    gm = window_of(crew)
    held = gm.hold("**/buy-ins")
    gm.button("Buy in: Ana").press("Enter")
    crew.do("/games/g1/buy-ins", {"player": "ana"})
    expect(gm.button("Buy in: Ana")).to_have_count(0)
    held[0].continue_()
    expect(gm.notice).to_contain_text("Ana has already bought into this deal")
    expect(gm.page.locator("main")).to_be_focused()
    gm.forgive("409")


def test_an_open_screen_rewords_its_log_after_a_new_name_and_a_reversal(crew, window_of):
    paid = crew.do("/transfers", {"from": "bo", "to": "ana", "amount": 7})["seq"]
    ana = window_of(crew, crew.key_for("player", "ana"))
    ana.sees("Bo pays Ana 7")
    crew.do("/players/bo", {"name": "Boris"})
    ana.sees("Boris pays Ana 7")
    reversal = crew.do(f"/entries/{paid}/reverse", {"reason": "A slip"})["seq"]
    ana.sees(f"Reversed by {reversal}")
    crew.do("/undo", {"seq": reversal})
    expect(ana.page.get_by_text(f"Reversed by {reversal}")).to_have_count(0)
    ana.call("catchUp")
    assert ana.page.locator(".banner").count() == 0


def test_a_screen_that_was_shut_out_comes_back_by_itself(crew, window_of):
    ana = window_of(crew, crew.key_for("player", "ana"))
    ana.sees("The sea is calm")
    ana.page.clock.install()
    ana.page.route("**/news", lambda route: route.fulfill(status=401))
    ana.sees("This link does not work")
    ana.page.unroute("**/news")
    ana.page.clock.fast_forward(61_000)
    ana.sees("The sea is calm")
    ana.forgive("401")
