"""A database that is full, read-only, damaged or not ours gives a clear error, and is left no worse."""

import resource
import signal
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

from sixone_functions.service.ledger import Ledger
from sixone_functions.service.views import BLOCK
from sixone_functions.stores.protocol import StoreFailed
from sixone_functions.stores.sqlite import SCHEMA_VERSION, SqliteStore
from tests.faults.writers import CAMPAIGN, audited, child, found, give_up_root, heard, one_coin
from tests.harness import ADMIN_KEY, api_over, bearer, http_to, refusal

URL = f"/v1/campaigns/{CAMPAIGN}"
PAYMENT = {"from": "ana", "to": "bo", "amount": 1, "memo": "x" * 1000}
PAGE = 4096
DAMAGES = 120


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    """The bytes of a database with one full block of entries, and a few more."""
    path = tmp_path_factory.mktemp("sound") / "ledger.db"
    with closing(SqliteStore(path)) as store:
        ledger = found(store, 1000)
        for _ in range(BLOCK):
            ledger.submit(CAMPAIGN, one_coin())
    return path.read_bytes()


@pytest.fixture
def path(sound, tmp_path):
    (tmp_path / "ledger.db").write_bytes(sound)
    return tmp_path / "ledger.db"


def client(store):
    http = http_to(api_over(store))
    http.headers.update(bearer(ADMIN_KEY))
    return http


def pay_until_refused(http):
    """The hash of the last payment that was accepted, and the answer to the next."""
    last = None
    for _ in range(500):
        answer = http.post(f"{URL}/transfers", json=PAYMENT)
        if answer.status_code != 201:
            break
        last = answer.json()["hash"]
    return last, answer


def sql(path, *statements):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        for statement in statements:
            database.execute(statement)


def test_a_full_database_refuses_writes_serves_reads_and_goes_on_once_there_is_room(path):
    with closing(SqliteStore(path)) as store:
        http = client(store)
        store._db.execute(f"PRAGMA max_page_count = {path.stat().st_size // PAGE + 5}")
        last, answer = pay_until_refused(http)
        assert refusal(answer) == (503, "store_failed") and "the disk is full" in answer.json()["detail"]
        assert http.get(URL).json()["hash"] == audited(store).hash == last
        store._db.execute("PRAGMA max_page_count = 100000")
        assert http.post(f"{URL}/transfers", json=PAYMENT).json()["hash"] == audited(store).hash


def test_a_write_that_the_system_cuts_short_leaves_only_whole_entries(path):
    def fill(pipe):
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (150_001, 150_001))
        last, answer = pay_until_refused(client(SqliteStore(path)))
        pipe.send((last, refusal(answer), answer.json()["detail"]))

    with child(fill) as (_, pipe):
        last, refused, detail = heard(pipe)
    assert refused == (503, "store_failed") and "full" in detail
    with closing(SqliteStore(path)) as store:
        assert audited(store).hash == last
        assert Ledger(store).submit(CAMPAIGN, one_coin()).record.entry.prev == last


@pytest.mark.parametrize(("file_mode", "folder_mode"), [(0o444, 0o777), (0o444, 0o555), (0o666, 0o555)])
def test_a_read_only_database_says_so_and_works_once_it_is_writable(sound, file_mode, folder_mode):
    def write(pipe):
        order = one_coin()
        give_up_root()
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "ledger.db")
            path.write_bytes(sound)
            for modes in (file_mode, folder_mode), (0o600, 0o700):
                path.chmod(modes[0])
                path.parent.chmod(modes[1])
                try:
                    with closing(SqliteStore(path)) as store:
                        said = Ledger(store).submit(CAMPAIGN, order).record.seq
                except StoreFailed as error:
                    said = str(error)
                pipe.send((said, path.read_bytes() == sound))
        pipe.send("done")

    with child(write) as (_, pipe):
        (message, unchanged), (seq, _), _ = heard(pipe), heard(pipe), heard(pipe)
    assert "ledger.db" in message and "writable" in message and unchanged
    assert seq == BLOCK + 4


def foreign(path, *statements):
    path.unlink()
    sql(path, *statements)


SPOILED = {
    "newer": (lambda path: sql(path, f"PRAGMA user_version = {SCHEMA_VERSION + 1}"), "Upgrade sixone"),
    "foreign": (lambda path: foreign(path, "CREATE TABLE entries (song)"), "another program"),
    "foreign, with no tables yet": (lambda path: foreign(path, "PRAGMA application_id = 7"), "another program"),
    "text": (lambda path: path.write_text("name,purse\nAna,10\n" * 20), "not a database"),
    "cut short": (lambda path: path.write_bytes(path.read_bytes()[: 3 * PAGE]), "damaged"),
    "header wiped": (lambda path: path.write_bytes(bytes(100) + path.read_bytes()[100:]), "damaged"),
}


@pytest.mark.parametrize("kind", SPOILED)
def test_a_file_that_is_not_a_sound_ledger_is_named_and_left_alone(path, kind):
    spoil, cause = SPOILED[kind]
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(StoreFailed, match=rf"ledger\.db .*{cause}"):
        SqliteStore(path)
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_a_folder_in_place_of_the_file_is_named(tmp_path, monkeypatch):
    with pytest.raises(StoreFailed, match="Check that it is a file"):
        SqliteStore(tmp_path)
    monkeypatch.chdir(tmp_path)
    with pytest.raises(StoreFailed, match=r"The database \. cannot be opened"):
        SqliteStore(".")


def test_random_damage_gives_the_true_books_or_a_clear_error(path, sound):
    with closing(SqliteStore(path)) as store:
        truth = client(store).get(f"{URL}/balances").json()
    rng, seen = Random(1), set()
    for trial in range(DAMAGES):
        data, damaged = bytearray(sound), path.with_name(f"{trial}.db")
        # Most of a page is text or empty. Its start and end hold the structure.
        at = rng.randrange(len(data) // PAGE) * PAGE + rng.choice((rng.randrange(40), rng.randrange(PAGE)))
        data[at : at + 4] = rng.choice((rng.randbytes(4), bytes(4), b"1234"))
        damaged.write_bytes(data)
        try:
            store = SqliteStore(damaged)
        except StoreFailed:
            seen.add("store_failed")
        else:
            with closing(store):
                http = client(store)
                books, audit = http.get(f"{URL}/balances").json(), http.get(f"{URL}/audit").json()
            seen |= {books.get("code"), audit.get("code")}
            assert books == truth or "code" in books or not audit.get("ok"), at
        assert damaged.read_bytes() == data
    assert seen - {"not_found"} == {None, "store_failed", "corrupt_log"}  # an index that was emptied hides its rows


@pytest.mark.parametrize(("table", "column"), [("entries", "line"), ("entries", "private"), ("views", "data")])
def test_a_value_that_damage_turned_to_null_is_reported_by_the_audit(path, table, column):
    sql(path, "PRAGMA writable_schema = ON", "UPDATE sqlite_master SET sql = replace(sql, ' NOT NULL,', ',')")
    sql(path, f"UPDATE {table} SET {column} = NULL WHERE rowid = 2")
    with closing(SqliteStore(path)) as store:
        assert client(store).get(f"{URL}/audit").json()["problems"]


def test_a_corrupt_campaign_does_not_stop_a_new_one_of_the_same_name(path):
    sql(path, f"UPDATE entries SET line = 'x' WHERE seq = {BLOCK + 2}")
    with closing(SqliteStore(path)) as store:
        http = client(store)
        assert refusal(http.get(URL)) == (500, "corrupt_log")
        assert http.post("/v1/campaigns", json={"name": "Race"}).json()["campaign"]["id"] == "race-2"
