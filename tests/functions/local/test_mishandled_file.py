"""Nothing that was acknowledged is lost when the file is copied over, its log is left behind, or the disk fills."""

import os
import resource
import shutil
import subprocess
from contextlib import closing
from pathlib import Path
from types import SimpleNamespace

import pytest

from sixone_functions.client import LedgerError
from sixone_functions.local import caretaker
from sixone_functions.local.copies import MAX_COPIES, copies_in, take_copy
from sixone_functions.local.storage import Storage
from sixone_functions.service.ledger import Ledger
from sixone_functions.stores.protocol import StoreFailed
from sixone_functions.stores.sqlite import SqliteStore
from tests.faults.writers import CAMPAIGN, audited, child, found, heard, one_coin
from tests.functions.local.test_caretaker import COPIES, LEDGER, LOG, entries_in, served, until


@pytest.fixture(autouse=True)
def no_ticks(monkeypatch):
    """The caretaker acts only on starting and stopping, so it has saved nothing when the mishap comes."""
    monkeypatch.setattr(caretaker, "_TICK_SECONDS", 60)


def made(path, payments=0):
    with closing(SqliteStore(path)) as store:
        pay(found(store, 1000), payments)


def pay(ledger, times):
    return [ledger.submit(CAMPAIGN, one_coin("x" * 500)).record.hash for _ in range(times)]


def head(path):
    with closing(SqliteStore(shutil.copy(path, "alone.db"))) as alone:
        alone.check()
        return audited(alone).hash


def rescued():
    return [head(copy.path) for copy in copies_in(COPIES) if copy.rescued]


@pytest.mark.parametrize("log", ["empty", "full"])
@pytest.mark.parametrize(
    "mishap",
    ["cp older.db", "cp -p older.db", "cp other.db", "cp notes.txt", "truncate -s 0", "truncate -s 8192"],
)
def test_a_file_that_is_written_over_is_refused_and_left_alone_and_all_it_held_is_saved(mishap, log):
    made("older.db")
    made("other.db", 20)
    Path("notes.txt").write_text("no database\n" * 900)
    shutil.copy("older.db", LEDGER)
    with pytest.raises(StoreFailed, match="All that was recorded is in"):  # noqa: SIM117
        with Storage(LEDGER).opened(serving=True) as store:
            pay(ledger := Ledger(store), 17)
            store.checkpoint()
            last = pay(ledger, 3)[-1]
            if log == "empty":
                store.checkpoint(emptying=True)
            subprocess.run([*mishap.split(), LEDGER], check=True)
            put_there = subprocess.check_output(["cat", LEDGER])
            for use in lambda: pay(ledger, 1), lambda: ledger.current(CAMPAIGN), store.checkpoint:
                with pytest.raises(StoreFailed, match="replaced while in use"):
                    use()
    assert (rescued(), LEDGER.read_bytes() == put_there) == ([last], True)


def test_a_file_that_is_copied_in_during_a_checkpoint_is_noticed():
    made("older.db")
    shutil.copy("older.db", LEDGER)
    with closing(SqliteStore(LEDGER)) as store, closing(SqliteStore(LEDGER)) as other:
        pay(Ledger(store), 5)
        store._mover.set_trace_callback(lambda sql: "shrink" in sql and subprocess.call(["cp", "older.db", LEDGER]))
        with pytest.raises(StoreFailed, match="replaced while in use"):
            store.checkpoint()
        assert store.lost and other.lost


def test_a_server_keeps_a_recent_copy_and_saves_what_every_process_wrote(spawn, sixone):
    process, client = served(spawn)
    with client:
        client.create_campaign("Tides")
        sixone("add Ana --db ledger.db")
        shutil.copy(LEDGER, "older.db")
        for _ in range(30):
            client.transfer("world", "ana", 1)
        until(lambda: entries_in(COPIES / "latest.db") == 32)
        sixone("add Bo --db ledger.db")
        last = client.transfer("world", "bo", 1)["hash"]
        shutil.copy("older.db", LEDGER)
        for use in lambda: client.transfer("world", "ana", 1), client.balances:
            with pytest.raises(LedgerError, match="replaced while in use"):
                use()
    process.terminate()
    assert "34-entries-rescued.db" in process.communicate()[1] and process.returncode == 5
    assert "2 entries is clean" in sixone("audit --db ledger.db")
    (copy,) = [copy.path for copy in copies_in(COPIES) if copy.rescued]
    shutil.copy(copy, LEDGER)
    assert last in sixone("receipt --db ledger.db") and "34 entries is clean" in sixone("audit --db ledger.db")


def test_what_a_worker_wrote_is_saved_and_a_late_worker_refuses_the_other_file():
    made("older.db")
    shutil.copy("older.db", LEDGER)
    storage = Storage(LEDGER)
    with storage.opened(print):
        identity = storage.identity()
        with closing(storage.joined(identity)) as worker:
            last = pay(Ledger(worker), 2)[-1]
            worker.checkpoint(emptying=True)
        shutil.copy("older.db", LEDGER)
        with pytest.raises(StoreFailed, match="replaced while in use"):
            storage.joined(identity)
    assert rescued() == [last]


def test_another_history_of_the_same_length_is_copied_and_the_first_is_kept_for_good():
    made(LEDGER, 2)
    made("other.db", 2)
    first, second, warnings = head(LEDGER), head("other.db"), []
    for _ in range(2):
        with Storage(LEDGER).opened(warnings.append, serving=True):
            pass
        shutil.copy("other.db", LEDGER)
    assert {head(copy.path) for copy in copies_in(COPIES)} == {first, second}
    assert len(warnings) == 1 and "lacks entries that it once had" in warnings[0]
    with closing(SqliteStore(LEDGER)) as store:
        for _ in range(MAX_COPIES):
            pay(Ledger(store), 1)
            take_copy(store, COPIES)
    assert rescued() == [first]


def test_a_deleted_file_is_rescued_though_a_copy_of_another_history_is_as_long():
    made("other.db", 2)
    with closing(SqliteStore("other.db")) as other:
        take_copy(other, COPIES)
    with Storage(LEDGER).opened(print) as store:
        last = pay(found(store, 10), 2)[-1]
        LEDGER.unlink()
    assert rescued() == [last]


def test_a_rescue_that_lacks_entries_does_not_claim_to_have_them_all():
    made(LEDGER, 2)
    warnings = []
    with Storage(LEDGER).opened(warnings.append) as store:
        pay(Ledger(store), 1)
        os.truncate(LEDGER, 0)
    assert "It has 1 of the 6 entries" in warnings[0] and not rescued()


def test_a_damaged_spare_is_begun_again():
    made(LEDGER, 2)
    COPIES.mkdir()
    (COPIES / "latest.db").write_text("no database\n" * 900)
    warnings = []
    with Storage(LEDGER).opened(warnings.append, serving=True):
        assert head(COPIES / "latest.db") == head(LEDGER) and "is begun again" in warnings[0]


@pytest.fixture
def crashed():
    """The hash of the last entry, which only the log of a killed process holds."""

    def work(pipe):
        pay(ledger := Ledger(store := SqliteStore(LEDGER)), 30)
        store.checkpoint(emptying=True)
        pipe.send(pay(ledger, 2)[-1])
        os._exit(0)

    made("older.db")
    shutil.copy("older.db", LEDGER)
    with child(work) as (_, pipe):
        return heard(pipe)


@pytest.mark.parametrize("put", [shutil.copy, shutil.move])
@pytest.mark.parametrize("file", ["older.db", "other.db"])
def test_a_log_that_another_file_left_is_put_aside(crashed, put, file):
    made("other.db", 30)
    wanted, log, warnings = head(file), LOG.read_bytes(), []
    put(file, LEDGER)
    with Storage(LEDGER).opened(warnings.append) as store:
        assert audited(store).hash == wanted
    assert "was left by another file" in warnings[0]
    assert [path.read_bytes() for path in COPIES.glob("*.wal")] == [log]


def test_a_log_is_kept_for_a_file_that_was_moved_without_it_and_taken_in_when_they_meet(crashed):
    Path("there").mkdir()
    shutil.copy(LEDGER, "there")
    LEDGER.unlink()
    with pytest.raises(StoreFailed, match="Put the database back"):
        SqliteStore(LEDGER)
    shutil.move(LOG, "there")
    with Storage("there" / LEDGER).opened() as store:
        assert audited(store).hash == crashed


def test_a_server_that_stops_without_room_leaves_the_file_sound_and_says_what_it_lacks(spawn, sixone):
    made(LEDGER, 150)
    size = LEDGER.stat().st_size
    process, client = served(lambda line: spawn(line, preexec_fn=lambda: limit_files(size + 8192)))
    with client:
        client.campaign = CAMPAIGN
        for _ in range(8):
            last = client.transfer("ana", "bo", 1, memo="x" * 1000)["hash"]
    process.terminate()
    assert "the latest may be only in ledger.db-wal" in process.communicate()[1] and process.returncode == 5
    assert head(LEDGER) != last
    sixone("audit --db ledger.db")
    assert (head(LEDGER), LOG.exists()) == (last, False)


def limit_files(size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def test_a_command_on_a_full_disk_warns_and_does_not_fail_once_its_entry_is_recorded(sixone, monkeypatch):
    made(LEDGER)
    before = LEDGER.read_bytes()
    with monkeypatch.context() as full:
        full.setattr(shutil, "disk_usage", lambda path: SimpleNamespace(free=0))
        ran = sixone.run("add Cy --db ledger.db")
    assert (ran.code, "only in ledger.db-wal" in ran.err, "No copy" in ran.err) == (0, True, True)
    assert (LEDGER.read_bytes(), [path.name for path in COPIES.iterdir()]) == (before, ["latest.db"])
    assert "4 entries is clean" in sixone("audit --db ledger.db")


def test_a_left_over_log_does_not_hide_the_entries_of_a_newer_file():
    def work(pipe):
        ledger = found(SqliteStore(LEDGER), 10)
        pipe.send(ledger.current(CAMPAIGN).seq)
        os._exit(0)

    with child(work) as (_, pipe):
        heard(pipe)
    shutil.copy(LEDGER, "newer.db")
    shutil.copy(LOG, "newer.db-wal")
    with closing(SqliteStore("newer.db")) as newer:
        last = Ledger(newer).submit(CAMPAIGN, one_coin()).record.hash
    shutil.copy("newer.db", LEDGER)
    with Storage(LEDGER).opened(print) as store:
        assert audited(store).hash == last
