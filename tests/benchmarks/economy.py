"""What a large economy, and a secret, add to a command and to a poll."""

import time
from functools import partial
from itertools import count

from sixone_events import commands, waiting_commands
from sixone_events.economy_commands import Pay
from sixone_functions.stores.sqlite import SqliteStore
from tests.benchmarks import campaigns
from tests.benchmarks.measuring import show, show_ratio, side_by_side
from tests.harness import api_over

OFFERS, SCHEDULES = 2_000, 200
TIMES = 50


def run(folder):
    """a player's requests to the handler, in processor time, with the views left to the projector"""
    phones = {
        add.__name__: Phone(folder / f"{add.__name__}.db", add) for add in (nothing, shops_and_upkeep, hidden_npc)
    }
    for work in Phone.pay, Phone.poll_idly, Phone.poll_for_news:
        rounds = {name: partial(_repeat, work, phone) for name, phone in phones.items()}
        plain, large, secret = side_by_side(rounds, rounds=21, clock=time.process_time).values()
        show(f"{work.__doc__}, with neither", f"{plain / TIMES * 1000:.2f} ms")
        show_ratio(f"  with {OFFERS:,} offers and {SCHEDULES} schedules", large / plain, at_most=1.2)
        show("  with a hidden NPC", f"{secret / plain:.2f} x")


def nothing(ledger):
    pass


def shops_and_upkeep(ledger):
    wares = [waiting_commands.Listing(name=f"Ware {number}", price=number + 1, stock=9) for number in range(OFFERS)]
    for first in range(0, OFFERS, size := waiting_commands.MAX_PRICE_LIST):
        campaigns.send(ledger, waiting_commands.ImportOffers(account="world", offers=wares[first : first + size]))
    for number in range(SCHEDULES):
        payment = Pay(**{"from": [campaigns.parties(number)[0]], "to": ["world"], "each": 1})
        campaigns.send(ledger, waiting_commands.AddSchedule(name=f"Upkeep {number}", every=7, payment=payment))


def hidden_npc(ledger):
    assert campaigns.send(ledger, commands.AddPlayer(name="Fence", npc=True, hidden=True, purse=500)).state.public


class Phone:
    def __init__(self, path, add):
        self._api, self._numbers = api_over(SqliteStore(path), projecting=False), count()
        campaigns.begin(ledger := self._api.ledger)
        add(ledger)
        self._key = campaigns.send(ledger, commands.IssueKey(role="player", player="ana")).key
        self._tags = []

    def pay(self):
        """a payment"""
        body, headers = {"from": "ana", "to": "bo", "amount": 5}, {"idempotency-key": str(next(self._numbers))}
        assert self._api(campaigns.event("POST", "/transfers", self._key, body, headers), None)["statusCode"] == 201

    def poll_idly(self):
        """an idle poll"""
        assert self._poll(1) == 304

    def poll_for_news(self):
        """a poll that finds one entry"""
        assert self._poll(0) == 200

    def _poll(self, which):
        """It holds the tag from before the latest payment, or that from after it."""
        if not self._tags:
            for _ in range(2):
                self.pay()
                self._tags.append(self._api(campaigns.event("GET", "/news", self._key), None)["headers"]["ETag"])
        held = {"if-none-match": self._tags[which]}
        return self._api(campaigns.event("GET", "/news", self._key, headers=held), None)["statusCode"]


def _repeat(work, phone):
    for _ in range(TIMES):
        work(phone)
