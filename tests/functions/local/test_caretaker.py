"""People back up by copying the file, move it while it is in use, and stop the server by closing its terminal."""

import os
import re
import shutil
import signal
import sqlite3
import time
from contextlib import closing
from pathlib import Path

import pytest

from sixone_functions.client import Client
from sixone_functions.local import caretaker
from sixone_functions.local.copies import MAX_COPIES, copies_in, take_copy
from sixone_functions.local.storage import Storage
from sixone_functions.stores.sqlite import SqliteStore
from tests.faults.writers import CAMPAIGN, audited, found, one_coin
from tests.harness import ADMIN_KEY, api_over, bearer, http_to, refusal

LEDGER, LOG, COPIES = Path("ledger.db"), Path("ledger.db-wal"), Path("ledger.db.copies")


@pytest.fixture(autouse=True)
def quick_ticks(monkeypatch):
    monkeypatch.setattr(caretaker, "_TICK_SECONDS", 0.02)


def until(condition):
    give_up = time.monotonic() + 10
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.02)


def entries_in(file):
    """Counts them in a copy of the file alone."""
    with closing(SqliteStore(shutil.copy(file, "alone.db"))) as alone:
        return alone.entries()


def kept():
    return [copy.entries for copy in copies_in(COPIES)]


def served(spawn):
    process = spawn("serve --port 0 --db ledger.db")
    url = next(line.split()[-1] for line in process.stdout if line.startswith("Serving at"))
    return process, Client(url, Storage(LEDGER).admin_key())


@pytest.mark.parametrize("stop", [signal.SIGHUP, signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_the_file_whole_and_alone_with_a_copy(spawn, stop):
    process, client = served(spawn)
    with client:
        client.create_campaign("Tides")
        client.post("/players", {"name": "Ana"})
    process.send_signal(stop)
    assert (process.communicate()[1], process.returncode) == ("", 0)
    assert (LOG.exists(), entries_in(LEDGER), kept()[0]) == (False, 2, 2)


def test_the_file_takes_in_every_writer_and_a_killed_server_leaves_nothing_to_spoil_a_copy(spawn, sixone):
    process, client = served(spawn)
    with client:
        client.create_campaign("Tides")
        sixone("add Ana --db ledger.db")
        assert entries_in(LEDGER) == 2
        shutil.copy(LEDGER, "good.db")
        for _ in range(30):
            client.transfer("world", "ana", 1, memo="x" * 500)
    until(lambda: not LOG.stat().st_size)
    assert entries_in(LEDGER) == 32
    process.kill()
    process.wait()
    shutil.copy("good.db", LEDGER)
    assert "2 entries is clean" in sixone("audit --db ledger.db")


LOSSES = {
    "moved": lambda: LEDGER.rename("elsewhere.db"),
    "deleted": LEDGER.unlink,
    "replaced": lambda: Path(shutil.copy("other", "another")).replace(LEDGER),
    "without its log": LOG.unlink,
}


@pytest.mark.parametrize("loss", LOSSES)
def test_a_lost_file_refuses_writes_and_what_it_held_is_saved(loss):
    Path("other").touch()
    with Storage(LEDGER).opened(print) as store:
        ledger, http = found(store, 10), http_to(api_over(store))
        until(kept)
        last = ledger.submit(CAMPAIGN, one_coin()).record
        LOSSES[loss]()
        payment = {"from": "ana", "to": "bo", "amount": 1}
        answer = http.post(f"/v1/campaigns/{CAMPAIGN}/transfers", json=payment, headers=bearer(ADMIN_KEY))
        assert refusal(answer) == (503, "store_failed") and "moved, deleted or replaced" in answer.json()["detail"]
        until(lambda: kept()[0] == last.seq)
    with closing(SqliteStore(copies_in(COPIES)[0].path)) as copy:
        assert audited(copy).hash == last.hash
    if home := {"moved": "elsewhere.db", "without its log": LEDGER}.get(loss):
        assert entries_in(home) == last.seq


def test_commands_take_a_private_copy_once_an_hour_and_only_if_they_write(sixone, monkeypatch):
    monkeypatch.setenv("SIXONE_DB", str(LEDGER))
    monkeypatch.setattr(caretaker, "_TICK_SECONDS", 60)
    sixone("new Tides")
    sixone("add Ana")
    (first,) = copies_in(COPIES)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d-\d{6}-1-entries\.db", first.path.name)
    assert first.path.stat().st_mode & 0o777 == 0o600
    os.utime(first.path, (first.made - 3601,) * 2)
    sixone("balances")
    with monkeypatch.context() as long_ledger:
        long_ledger.setattr(caretaker, "QUICK_COPY_ENTRIES", 2)
        sixone("add Bo")
    assert kept() == [1]
    sixone("add Cy")
    assert (kept(), len(list(COPIES.iterdir()))) == ([4, 1], 3)
    assert entries_in(COPIES / "latest.db") == 4


def test_copies_are_bounded_and_keep_the_fullest_the_latest_and_the_last_of_each_day():
    COPIES.mkdir()
    names = ["2030-01-01-200000-900", *(f"2030-01-0{day}-2{hour}0000-1" for day in range(2, 9) for hour in range(3))]
    for made, name in enumerate([*(f"{name}-entries.db" for name in names), "mine.db"]):
        (COPIES / name).touch()
        os.utime(COPIES / name, (made, made))
    (abandoned := COPIES / ".partial-x").mkdir()
    os.utime(abandoned, (0, 0))
    with closing(SqliteStore(LEDGER)) as store:
        found(store, 10)
        take_copy(store, COPIES)
    _, *older = [copy.path.name[8:13] for copy in copies_in(COPIES)]
    assert older == ["08-22", "08-21", "07-22", "06-22", "05-22", "04-22", "01-20"]
    assert len(list(COPIES.iterdir())) == MAX_COPIES + 1


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE entries SET line = replace(line, 'Ana', 'Eve') WHERE seq = 2",
        "UPDATE entries SET private = '{}' WHERE seq = 2",
        "PRAGMA writable_schema = ON; DELETE FROM sqlite_master WHERE name = 'requests'",
    ],
)
def test_a_damaged_ledger_is_not_kept_as_a_copy(damage):
    warnings = []
    with closing(SqliteStore(LEDGER)) as store:
        found(store, 10).submit(CAMPAIGN, one_coin())
    with closing(sqlite3.connect(LEDGER)) as database:
        database.executescript(damage)
    with Storage(LEDGER).opened(warnings.append, serving=True):
        pass
    assert "No copy of ledger.db" in warnings[0] and [path.name for path in COPIES.iterdir()] == ["latest.db"]
