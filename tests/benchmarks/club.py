"""A full club on one laptop: `sixone serve` in its own process, and a thread for each screen."""

import base64
import io
import json
import os
import random
import shutil
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count
from pathlib import Path
from threading import Event

import openpyxl

from sixone_events.commands import AddPlayer
from sixone_events.economy_commands import RecordDebt
from sixone_functions.service.ledger import Ledger
from sixone_functions.stores.sqlite import SqliteStore
from tests.benchmarks import campaigns
from tests.benchmarks.growth import URL
from tests.benchmarks.measuring import show, show_ratio
from tests.harness import ADMIN_KEY, bearer

ROLLS = 30
PATHS = {
    "OpenGame": "/games",
    "BuyIn": "/games/{}/buy-ins",
    "Start": "/games/{}/start",
    "Roll": "/games/{}/rolls",
}
GUESTS = 200
DEBTS = 2_000
DEBTORS = "debtors"  # This second campaign has the debts to settle.


def ask(connection, path, body=None, headers=None, url=URL):
    """Any refusal ends the benchmark."""
    sent = body is not None and json.dumps(body).encode()
    connection.request("POST" if sent else "GET", url + path, sent or None, bearer(ADMIN_KEY) | (headers or {}))
    answer = connection.getresponse()
    text = answer.read()
    assert answer.status < 400, (path, answer.status, text)
    return answer, text


class Table:
    """It stands in for the ledger of `campaigns.play`, and sends each move to the server."""

    def __init__(self, address, store):
        self.address, self.warm, self.undoing = address, Ledger(store).current, False

    def submit(self, campaign, order):
        kind, start = type(order.command).__name__, time.perf_counter()
        body = order.command.model_dump(mode="json", exclude_unset=True)
        _, text = ask(self.connection, PATHS[kind].format(order.subject), body)
        if kind == "Roll":
            self.rolls[json.loads(text)["seq"]] = start, time.perf_counter() - start
        if self.undoing and random.random() < 1 / 3:
            ask(self.connection, "/undo", {"seq": json.loads(text)["seq"]})

    def p95_beside(self, *others):
        """Each of the others is called with a connection of its own, and an event that tells it to stop."""
        self.rolls, stop = {}, Event()

        def connected(other):
            with closing(HTTPConnection(self.address)) as connection:
                other(connection, stop)

        with ThreadPoolExecutor(len(others) + 1) as threads, closing(HTTPConnection(self.address)) as self.connection:
            running = [threads.submit(connected, other) for other in others]
            try:
                time.sleep(2)
                while len(self.rolls) < ROLLS:
                    campaigns.play(self, 0)
                    time.sleep(random.uniform(0.1, 0.5))
            finally:
                stop.set()
        for each in running:
            each.result()
        return statistics.quantiles([seconds for _, seconds in self.rolls.values()], n=20, method="inclusive")[-1]


def repeat(path, body, connection, stop):
    while not stop.is_set():
        ask(connection, path, body)


def settle_up(connection, stop):
    """A payment comes before each plan, so that none is answered from the last."""
    for number in count():
        if stop.is_set():
            return
        gift = {"from": "world", "to": f"guest-{number % GUESTS}", "amount": 1}
        for path, body in ("/transfers", gift), ("/settlements", None):
            ask(connection, path, body, url=f"/v1/campaigns/{DEBTORS}")


def screen(connection, stop, *, held=True, reports=(), sightings=None):
    """It follows the table as the page does, and notes when it had each entry."""
    tag = ""
    stop.wait(random.random())
    while not stop.wait(0.05 if held else 0.9):
        answer, text = ask(connection, "/news", headers={"If-None-Match": tag} | ({"Prefer": "wait=1"} if held else {}))
        if answer.status == 200:
            if tag and sightings is not None:
                sightings += [(entry["seq"], time.perf_counter()) for entry in json.loads(text)["log"]["entries"]]
            tag = answer.headers["ETag"]
            for path in reports:
                ask(connection, path)


def workbook():
    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in ("name", "purse"), *((f"Guest {number}", 1000 + number) for number in range(GUESTS)):
        book.active.append(row)
    book.save(file)
    return {"files": [{"name": "cast.xlsx", "content": base64.b64encode(file.getvalue()).decode()}]}


def add_debtors(file):
    with closing(SqliteStore(file)) as store:
        campaigns.begin(ledger := Ledger(store, projecting=True), DEBTORS)
        guests, chance = [f"guest-{number}" for number in range(GUESTS)], random.Random(1)
        for guest in guests:
            campaigns.send(ledger, AddPlayer(name=guest), campaign=DEBTORS)
        for _ in range(DEBTS):
            debtor, creditor = chance.sample(guests, 2)
            debt = RecordDebt(debtor=debtor, creditor=creditor, amount=chance.randint(1, 100))
            campaigns.send(ledger, debt, campaign=DEBTORS)


def megabytes(pid):
    """Linux alone tells a process's fair share of memory, and its children."""
    own = int(Path(f"/proc/{pid}/smaps_rollup").read_text().partition("Pss:")[2].split()[0]) / 1000
    return own + sum(map(megabytes, Path(f"/proc/{pid}/task/{pid}/children").read_text().split()))


@contextmanager
def served(file):
    main = "from sixone_functions.local.cli import main; main()"
    command = [sys.executable, "-c", main, "serve", "--port", "0", "--db", file]
    environment = os.environ | {"SIXONE_ADMIN_KEY": ADMIN_KEY}
    with subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True) as server:
        try:
            yield next(line for line in server.stdout if "http://" in line).partition("http://")[2].strip(), server.pid
        finally:
            server.terminate()


def run(folder):
    """a roll's p95 over HTTP at 10,000 entries, beside other work, and its delay in reaching other screens"""
    file = shutil.copy(campaigns.stored(folder, campaigns.play, 10_000), folder / "club.db")
    add_debtors(file)
    with served(file) as (address, pid), closing(SqliteStore(file)) as store:
        table = Table(address, store)
        with closing(HTTPConnection(address)) as connection:
            for path in "/leaderboard", "/log?limit=1":  # The workers have started once these are answered.
                ask(connection, path)
        show("idle", f"{(idle := table.p95_beside()) * 1000:.1f} ms")
        on_books = partial(screen, reports=("/leaderboard", "/net-worth", "/recap", "/settlements"))
        for label, others in {
            "audits": [partial(repeat, "/audit", None)],
            "exports": [partial(repeat, "/export?format=csv", None)],
            "settle-up plans": [settle_up],
            "workbook previews": [partial(repeat, "/imports/preview", workbook())],
            "60 screens, ten on Books": [screen] * 50 + [on_books] * 10,
            "undos, with 120 screens": [screen] * 110 + [on_books] * 10,
            "300 screens, none refused": [screen] * 300,
        }.items():
            table.undoing = label.startswith("undos")
            seconds = table.p95_beside(*others)
            show_ratio(f"{label}: {seconds * 1000:.1f} ms", seconds / idle, at_most=10)
        delays = {}
        for held in False, True:
            sightings = []
            table.p95_beside(*[partial(screen, held=held, sightings=sightings)] * 6)
            delays[held] = statistics.median(at - table.rolls[seq][0] for seq, at in sightings if seq in table.rolls)
        label = f"to reach six screens: {delays[False] * 1000:.0f} ms polled, {delays[True] * 1000:.0f} ms held"
        show_ratio(label, delays[True] / delays[False], at_most=0.2)
        if sys.platform == "linux":
            show("memory of the server and its workers", f"{megabytes(pid):.0f} MB")
