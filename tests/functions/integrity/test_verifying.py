import json
import re
from contextlib import closing
from random import Random

import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_events import commands
from sixone_events.entry import hash_of, nonce_of
from sixone_events.seals import digest, seed_hash
from sixone_functions.integrity import audit_file
from sixone_functions.integrity.audit_file import verify
from sixone_functions.integrity.audit_store import audit
from sixone_functions.integrity.scratch import Scratch
from tests.exporting import compact, files_of_an_evening, lines_of, play_at_random, rehashed, saved
from tests.random_play import Move, random_move

FORMATS = ("jsonl", "backup")
FOURS = {"black": 4, "red": 4}


@pytest.fixture(scope="module")
def evening():
    return {format: data.decode().splitlines() for format, data in files_of_an_evening().items()}


@pytest.fixture
def check(tmp_path):
    return lambda lines, *receipts: verify(saved(tmp_path, lines), receipts)


def entry_numbers(lines):
    """For each line, the entry that it is or that it follows."""
    return [(fields := json.loads(line)).get("opened_by", fields["seq"]) for line in lines]


def receipt_for(lines, seq):
    line = next(line for line in lines if line.startswith('{"format"') and json.loads(line)["seq"] == seq)
    return f"{seq}:{hash_of(line)}"


def breaks(report):
    said = " ".join(problem.detail for problem in report.problems)
    return {(int(one), int(other)) for one, other in re.findall(r"between entries (\d+) and (\d+)", said)}


def replaced(lines, old, new):
    assert any(old in line for line in lines)
    return [line.replace(old, new) for line in lines]


def opened(lines, roll):
    return next(f for f in map(json.loads, lines) if f.get("type") == "seal" and f["roll"] == roll)


def with_seal(lines, roll, old, new, *, recommit):
    sealed = opened(lines, roll)["sealed"]
    assert old in sealed
    forged = replaced(lines, json.dumps(sealed), json.dumps(sealed.replace(old, new)))
    return rehashed(replaced(forged, digest(sealed), digest(sealed.replace(old, new)))) if recommit else forged


@pytest.mark.parametrize(("format", "seals", "seeds"), [("jsonl", 5, 1), ("backup", 6, 2)])
def test_the_report_says_what_was_checked(evening, check, format, seals, seeds):
    head = receipt_for(evening[format], 18)
    assert check(evening[format], head, receipt_for(evening[format], 3)).model_dump(exclude={"answers"}) == {
        "ok": True,
        "campaign": "test",
        "format": format,
        "entries": 18,
        "head": head,
        "rolls": 6,
        "seals": seals,
        "seeds": seeds,
        "unchecked_rolls": int(format == "jsonl"),
        "unshared_rolls": 1 if format == "jsonl" else 2,
        "typed_rolls": int(format == "backup"),
        "checked_rolls": 1 if format == "jsonl" else 2,
        "physical_rolls": 4,
        "cheat_rolls": 1 if format == "jsonl" else 2,
        "dice": "partly",
        "receipted": 18,
        "secrets": 0,
        "secrets_proved": 0,
        "on_trust": 0,
        "receipts": 2,
        "problems": [],
    }


def test_progress_is_told_for_each_stage(sqlite_store, tmp_path):
    play_at_random(sqlite_store, 0, 60)
    heard = []
    verify(path := saved(tmp_path, lines_of(sqlite_store, "backup")), progress=lambda *step: heard.append(step))
    assert (heard[0][0], heard[0][2]) == ("reading", path.stat().st_size)
    assert heard[-1] == ("auditing", 60, 60)


def with_many_unseals_and_undos(rng, state):
    luck, games = rng.random(), list(state.games.values())
    if luck < 0.15 and games and (game := rng.choice(games)).rolls:
        return Move(commands.Unseal(roll=rng.randint(max(1, game.rolls - 3), game.rolls)), game.id)
    if luck > 0.95 and state.games_opened:
        return Move(commands.Unseal(), f"g{rng.randint(max(1, state.games_opened - 2), state.games_opened)}")
    if 0.5 < luck < 0.57 and state.undoable:
        return Move(commands.Undo(seq=state.undoable))
    return random_move(rng, state)


@pytest.mark.parametrize("seed", range(3))
def test_an_honest_log_always_verifies(check, seed):
    with closing(Scratch()) as store:
        books = play_at_random(store, seed, 200, with_many_unseals_and_undos)
        public, backup = (check(lines_of(store, format), f"200:{books.hash}") for format in FORMATS)
    assert (public.problems, backup.problems) == ([], [])
    assert 0 < public.seals < backup.seals


def test_a_roll_of_loaded_dice_verifies_while_the_switch_stays_sealed(evening, check):
    lines = evening["jsonl"][:12]
    report = check(lines)
    assert (report.ok, report.seals, report.seeds) == (True, 1, 0)
    assert "loaded_dice" not in "".join(lines)


def test_loaded_dice_come_back_with_an_undo_across_an_unseal(party, sqlite_store, check):
    game = party.leviathan(house_rules={"loaded_chance": 100})
    party.roll(game, "ana", 4, 4, cheat={"method": "loaded_dice", "sleight": 25, "perception": {}, "favours": FOURS})
    void = party.do(f"{game}/void", {"reason": "Too soon"})
    party.do(f"{game}/unseal", {"roll": 4})
    party.do("/undo", {"seq": void["seq"]})
    assert party.do(f"{game}/rolls", {"player": "bo"})["events"][0]["dice"] == FOURS
    party.do(f"{game}/void", {"reason": "Loaded"})
    party.do(f"{game}/unseal")
    assert [check(lines_of(sqlite_store, format)).problems for format in FORMATS] == [[], []]


def changed(line, rng):
    at = rng.randrange(len(line))
    return line[:at] + ("1" if line[at] != "1" else "2") + line[at + 1 :]


EDITS = {
    "changed": lambda lines, at: [changed(lines[at], Random(at)), lines[at + 1]],
    "spaced": lambda lines, at: [lines[at].replace(",", ", ", 1), lines[at + 1]],
    "dropped": lambda lines, at: [lines[at + 1]],
    "repeated": lambda lines, at: [lines[at], lines[at], lines[at + 1]],
    "swapped": lambda lines, at: [lines[at + 1], lines[at]],
}


@pytest.mark.parametrize("edit", EDITS)
@pytest.mark.parametrize("format", FORMATS)
def test_an_edit_to_any_line_fails_and_names_the_entries_on_both_sides(evening, check, format, edit):
    lines = evening[format]
    numbers = entry_numbers(lines)
    for at, seq in enumerate(numbers[:-1]):
        report = check([*lines[:at], *EDITS[edit](lines, at), *lines[at + 2 :]])
        assert not report.ok, at
        assert abs(report.problems[0].seq - seq) <= 1, (at, report.problems)
        if 1 < seq < numbers[-1]:
            assert any(seq - 1 <= one <= seq <= other <= seq + 1 for one, other in breaks(report)), report.problems


def test_the_words_for_a_break(evening, check):
    lines = evening["jsonl"]
    assert [problem.detail for problem in check(lines[:4] + lines[5:]).problems] == [
        "Entry 5: the chain is broken between entries 4 and 6, at line 5. Entries are missing, repeated or moved."
    ]
    assert [problem.detail for problem in check(lines[1:]).problems] == [
        "Entry 1: the file starts with entry 2, which is not the start of a log."
    ]


def test_every_break_is_listed_and_the_rules_are_checked_up_to_the_first(evening, check):
    report = check(replaced(replaced(evening["jsonl"], '"amount":7,', '"amount":8,'), '"name":"Bo"', '"name":"Mo"'))
    assert breaks(report) == {(3, 4), (14, 15), (15, 16)}
    assert report.entries == 3


@pytest.mark.parametrize("format", FORMATS)
def test_a_repeated_last_line_fails(evening, check, format):
    assert check([*evening[format], evening[format][-1]]).problems[0].seq in (18, 19)


def test_a_backup_cut_at_any_line_is_not_taken_for_a_whole_one(evening, check):
    for length in range(2, len(evening["backup"])):
        assert "missing" in check(evening["backup"][:length]).problems[0].detail
    assert check(evening["backup"][:1]).format == "jsonl"


def test_a_changed_last_line_or_a_shortened_log_fails_only_against_a_receipt(evening, check):
    *earlier, last = lines = evening["jsonl"]
    receipt, later = receipt_for(lines, 18), [*earlier, last.replace('"time":"2', '"time":"3')]
    assert check(later).ok and check(earlier).ok
    for forged, words in (later, "not the one on the receipt"), (earlier, "the file ends at entry 17"):
        report = check(forged, receipt)
        assert (report.ok, report.receipts, [problem.seq for problem in report.problems]) == (False, 0, [18])
        assert words in report.problems[0].detail


def test_a_receipt_vouches_for_every_entry_before_it(evening, check):
    lines = evening["jsonl"]
    forged = rehashed(replaced(lines, "Misdeal", "Bad luck"))
    assert check(forged, receipt_for(lines, 11)).ok
    assert [problem.seq for problem in check(forged, receipt_for(lines, 16)).problems] == [16]


def test_a_receipt_is_read_as_people_copy_it(evening, check):
    seq, whole = receipt_for(evening["jsonl"], 7).split(":")
    assert check(evening["jsonl"], f"{seq}:{whole[:16]}", f" #{seq}: {whole.upper()}\n").receipts == 2


@pytest.mark.parametrize("receipt", ["7", "7:" + "a" * 15, "7:" + "a" * 65, "0:" + "a" * 64, "7:" + "g" * 64, ""])
def test_a_malformed_receipt_is_refused(evening, check, receipt):
    with pytest.raises(Refusal, match="is not SEQ:HASH"):
        check(evening["jsonl"], receipt)


@pytest.mark.parametrize("format", FORMATS)
def test_a_forged_payout_is_found_though_every_hash_fits(party, sqlite_store, check, format):
    game = party.leviathan(["ana", "bo"])
    party.roll(game, "ana", 4, 4)
    seq = party.roll(game, "bo", 3, 4)["seq"]
    lines = lines_of(sqlite_store, format)
    assert rehashed(lines) == lines
    (problem,) = check(rehashed(replaced(lines, '"target":"ana","amount":20', '"target":"bo","amount":20'))).problems
    assert problem.seq == seq
    assert '"Bo wins the pool of 20 cr", but the rules give "Ana wins the pool of 20 cr"' in problem.detail


def test_a_reveal_that_differs_from_its_commitment_fails(evening, check):
    (problem,) = check(with_seal(evening["jsonl"], 4, '"sleight":25', '"sleight":26', recommit=False)).problems
    assert problem.seq == 13
    assert "not the seal that was committed for roll 4 in entry 9" in problem.detail


def test_a_cheat_judged_against_the_rules_fails_though_it_was_committed_to(evening, check):
    problem = check(with_seal(evening["jsonl"], 4, '"bo":3', '"bo":30', recommit=True)).problems[0]
    assert (problem.seq, "does not follow from its seal" in problem.detail) == (9, True)


def test_a_seed_other_than_the_committed_one_fails(evening, check):
    seed = re.search('"seed":"(.{64})"', "".join(evening["jsonl"]))[1]
    report = check(rehashed(replaced(evening["jsonl"], seed, "0" * 64)))
    assert [problem.seq for problem in report.problems] == [5, 13]
    assert "the published seed is not the one" in report.problems[1].detail


def test_ledger_dice_that_did_not_come_from_the_seed_fail(party, sqlite_store, check):
    party.do("/house-rules", {"fair_dice": False})
    players = [party.do("/players", {"name": "Guard", "purse": 9})["player"]["id"] for _ in range(20)]
    party.do("/games", {"kind": "sw5e", "buy_in": 1, "players": players, "start": True})
    for player in players:
        party.do("/games/g1/rolls", {"player": player})
    seed = party.do("/games/g1/unseal")["events"][0]["seed"]
    lines = replaced(lines_of(sqlite_store, "jsonl"), seed_hash(seed), seed_hash("0" * 64))
    problems = check(rehashed(replaced(lines, seed, "0" * 64))).problems
    assert problems and all("does not follow from its seal, the seed" in problem.detail for problem in problems)


def test_a_seal_that_no_entry_opens_fails(evening, check):
    lines = evening["jsonl"]
    extra = compact(opened(lines, 4) | {"opened_by": 11})
    assert "entry 11 opens no such seal" in check([*lines[:12], extra, *lines[12:]]).problems[0].detail


def with_private(lines, seq, **fields):
    old = next(f["private"] for f in map(json.loads, lines) if f.get("type") == "private" and f["seq"] == seq)
    new = compact(json.loads(old) | fields)
    return rehashed(replaced(replaced(lines, json.dumps(old), json.dumps(new)), nonce_of(old), nonce_of(new)))


def test_a_backup_that_no_store_could_take_fails(evening, check):
    lines, request = evening["backup"], {"key": "k", "fingerprint": "f"}
    twice = with_private(with_private(lines, 2, request=request), 3, request=request)
    assert "repeats the idempotency key" in check(twice).problems[0].detail
    assert "larger than any" in check(with_private(lines, 2, pad="x" * 400_000)).problems[0].detail
    foreign = rehashed(replaced(lines, '"campaign":"test"', '"campaign":"#campaigns"'))
    assert "is not an id" in check(foreign).problems[0].detail


def test_a_backup_cannot_escape_a_check_by_leaving_out_a_secret(evening, check):
    for seq, left_out in (17, {"secrets": None}), (18, {"seals": [None]}):
        (problem,) = check(with_private(evening["backup"], seq, **left_out)).problems
        assert f"entry {seq} lacks a seal or a seed" in problem.detail


def test_a_time_that_never_was_fails(evening, check):
    assert "is not a time" in check(replaced(evening["jsonl"], "2030-01-01T", "2030-02-30T")).problems[0].detail


def test_problems_are_limited(evening, check, monkeypatch):
    monkeypatch.setattr(audit_file, "MAX_PROBLEMS", 4)
    lines = evening["jsonl"]
    report = check([lines[0]] * 50 + lines[1:], receipt_for(lines, 18))
    assert (len(report.problems), report.receipts) == (4, 0)


def test_the_audit_checks_an_undo_without_reading_the_log_again(party, sqlite_store, monkeypatch):
    party.leviathan()
    party.do("/undo", {"seq": party.get("/undo")["undoes"]})
    read, reads = sqlite_store.read, []
    monkeypatch.setattr(sqlite_store, "read", lambda *span: reads.append(span) or read(*span))
    assert (list(audit(sqlite_store, Campaign("test"))), len(reads)) == ([[]] * 9, 1)
