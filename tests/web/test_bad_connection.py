"""Whole games are played over a connection that drops, delays and repeats. Each tap counts once, or is refused."""

from dataclasses import dataclass, field
from random import Random

import pytest
from playwright.sync_api import expect

from tests.web.windows import PHONE

SEEDS = range(1)  # Widen this for a longer hunt.
MOVES = "**/games/*/*"
NEWS = "**/news"
FATES = ("lost once", "answer lost once", "repeated", "lost", "answers lost", "overtaken", "stale screen")


@dataclass
class Tap:
    fate: str
    stage: str
    requests: list = field(default_factory=list)
    entries: set = field(default_factory=set)


class Night:
    """The night stands between the pages and the server, so it sees every entry that a tap writes."""

    def __init__(self, crew, gm, ana, seed):
        self.crew, self.gm, self.ana, self.rng = crew, gm, ana, Random(seed)
        self.taps, self.fates, self.game = [], [], None
        self.accounted = set(range(1, crew.get("")["seq"] + 1))
        for window in gm, ana:
            window.page.route(MOVES, self.carry)

    def view(self):
        return self.crew.get(self.game)["game"]

    def play(self, kind):
        opened = self.aside("/games", {"kind": kind, "buy_in": 1})
        self.game = f"/games/{opened['game']['id']}"
        while self.view()["phase"] != "finished":
            self.tap()
            self.echo()

    def aside(self, path, body=None):
        """A second GM, on a sound connection, makes a move."""
        answer = self.crew.do(path, body)
        self.accounted.add(answer["seq"])
        return answer

    def overtake(self):
        """The game is played on until its stage changes."""
        stage = self.view()["stage"]
        while (game := self.view())["stage"] == stage:
            if game["actions"]["buy_in"]:
                self.aside(f"{self.game}/buy-ins", {"player": game["actions"]["buy_in"][0]})
            elif game["actions"]["moves"]:
                self.aside(f"{self.game}/result", {"winners": ["bo"]})
            else:
                self.aside(f"{self.game}/{'start' if game['actions']['start'] else 'auto-rolls'}")

    def buttons(self, game):
        """Choose a window, and the buttons that make its next move."""
        actions, pick = game["actions"], self.rng.choice
        if joining := actions["buy_in"]:
            window = self.ana if joining[0] == "ana" else self.gm
            return window, [f"{game['board']['join']}: {joining[0].title()}"]
        if actions["start"]:
            return self.gm, ["Start the game" if game["deal"] == 1 else f"Start deal {game['deal']}"]
        if actions["moves"]:
            return self.gm, ["Name the winners…", "Name the winners"]
        if "ana" not in game["waiting_for"]:
            return self.gm, [pick([f"Roll for {game['waiting_for'][0].title()}", "Roll for all"])]
        real = self.ana.button("Real dice").get_attribute("aria-pressed") == "true"
        if game["kind"] == "leviathan":
            return self.ana, [*["Real dice"] * (not real), f"Black {pick('123456')}", f"Red {pick('123456')}"]
        return self.ana, [*["Real dice"] * real, "Roll"]

    def tap(self):
        for window in self.gm, self.ana:
            expect(window.page.locator(".log li b").first).to_have_text(str(self.crew.get("")["seq"]))
            window.notice.evaluate("notice => notice.replaceChildren()")
        self.fates = self.fates or self.rng.sample(FATES, len(FATES))
        game = self.view()
        window, (*first, last) = self.buttons(game)
        window.tap(*first)
        if game["actions"]["moves"]:
            window.field("Ana").check()
        self.taps.append(tap := Tap(self.fates.pop(), game["stage"]))
        if tap.fate == "stale screen":
            window.cut_off(NEWS)
            window.page.wait_for_selector("main .banner")
            self.overtake()
        window.tap(last)
        window.page.unroute(NEWS)

        faults = window.page.locator(".fault:not(:empty)")
        assert len(tap.entries) == (tap.fate not in ("lost", "overtaken", "stale screen")), tap
        expect(faults).to_have_count(0 if tap.entries else 1)
        if window.page.locator("dialog").count():
            window.tap("Close")

    def carry(self, route):
        if route.request.method != "POST":
            return route.continue_()
        tap = self.taps[-1]
        tap.requests.append(route.request)
        first = len(tap.requests) == 1
        if tap.fate == "lost" or (tap.fate == "lost once" and first):
            return route.abort()
        if tap.fate == "overtaken" and first:
            self.overtake()
        if tap.fate == "repeated":
            self.arrive(tap)
        answer = self.arrive(tap)
        if tap.fate == "answers lost" or (tap.fate == "answer lost once" and first):
            return route.abort()
        return route.fulfill(status=answer.status_code, headers=dict(answer.headers), body=answer.content)

    def send(self, request):
        path = "/v1/" + request.url.partition("/v1/")[2]
        headers = {name: request.headers[name] for name in ("authorization", "content-type", "idempotency-key")}
        return self.crew.http.post(path, content=request.post_data, headers=headers)

    def arrive(self, tap):
        stage = self.view()["stage"]
        answer = self.send(tap.requests[-1])
        if answer.is_success and (seq := answer.json()["seq"]) not in tap.entries:
            assert seq not in self.accounted, f"{tap} was answered with another tap's entry"
            assert stage == tap.stage, f"{tap} was booked for a later moment"
            tap.entries.add(seq)
            self.accounted.add(seq)
        assert len(tap.entries) <= 1, tap
        return answer

    def echo(self):
        """A copy of an earlier request turns up late."""
        tap = self.rng.choice(self.taps)
        before = self.crew.get("")["seq"]
        if tap.entries or tap.stage != self.view()["stage"]:
            self.send(tap.requests[0])
        assert self.crew.get("")["seq"] == before, f"A late copy of {tap} was booked"


@pytest.mark.parametrize("seed", SEEDS)
def test_each_tap_counts_once_or_is_visibly_refused(crew, window_of, seed):
    key = crew.key_for("player", "ana")
    crew.do("/house-rules", {"players_enter_dice": True})
    gm, ana = window_of(crew).hurry(), window_of(crew, key, PHONE).hurry()
    night = Night(crew, gm, ana, seed)
    for kind in "leviathan", "sw5e", "pot":
        night.play(kind)
    assert {tap.fate for tap in night.taps} == set(FATES)
    assert night.accounted == set(range(1, crew.get("")["seq"] + 1))
    assert crew.get("/audit")["ok"]
    for window in gm, ana:
        window.forgive("ERR_FAILED", "409")
