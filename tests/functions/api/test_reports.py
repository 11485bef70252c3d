"""The leaderboard, net worth, luck and the recap: by example, and against a plain reading of a random log."""

from collections import Counter
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from random import Random

import pytest

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.reports import luck, recap
from sixone_functions.service.composing import Entropy, Order
from sixone_functions.stores.sqlite import SqliteStore
from tests.domain.table import leviathan_luck, sw5e_luck
from tests.harness import Party, api_over, http_to, refusal
from tests.random_play import random_move


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    """A random campaign, its entries that stand, and their events outside void games."""
    rng = Random(1)
    with closing(SqliteStore(tmp_path_factory.mktemp("played") / "ledger.db")) as store:
        api = api_over(store, entropy=Entropy(lambda: rng.randbytes(32).hex()))
        party, state = Party(http_to(api)), Campaign("")
        while state.seq < 730:
            state = api.ledger.current(party.id)
            with suppress(Refusal):
                api.ledger.submit(party.id, Order(*random_move(rng, state)))
        entries = party.rows("/log", "entries", limit=1000)
        undone = {entry["command"]["seq"] for entry in entries if entry["action"] == "undo"}
        entries = [entry for entry in entries if entry["action"] != "undo" and entry["seq"] not in undone]
        events = [event for entry in entries for event in entry["events"]]
        void = {event["game"] for event in events if event["type"] == "game_voided"}
        assert undone
        assert void
        yield party, entries, [event for event in events if event.get("game") not in void]


def of_type(events, *types):
    return [event for event in events if event["type"] in types]


def gains_in(events):
    gains = Counter()
    for event in (event for event in events if "debt" in event):
        gains[event["source"]] -= event["amount"] + event["debt"]
        gains[event["target"]] += event["amount"] + event["debt"]
    return gains


def test_the_leaderboard_agrees_with_the_log(played):
    party, _, events = played
    winnings, games, wins = Counter(), Counter(), Counter()
    for end in of_type(events, "game_ended"):
        game = [event for event in events if event.get("game") == end["game"]]
        gains = gains_in(of_type(game, "buy_in", "bet", "payout", "donation"))
        winnings.update(gains)
        if game[0]["kind"] != "sw5e":
            games.update({event["player"] for event in of_type(game, "buy_in")})
            wins.update(end.get("winners", [end["winner"]]))
        else:
            games.update(event["player"] for event in of_type(game, "roll", "cheat_caught"))
            wins.update(player for player, gain in gains.items() if gain > 0)
    worths = {row["player"]: row["net_worth"] for row in party.rows("/balances")}
    rows = party.rows("/leaderboard", limit=3)

    assert games.total() > 10
    assert {
        row["player"]: (row["net_worth"], row["winnings"], row["games_played"], row["games_won"]) for row in rows
    } == {player: (worth, winnings[player], games[player], wins[player]) for player, worth in worths.items()}
    assert [row["net_worth"] for row in rows] == sorted(worths.values(), reverse=True)


@pytest.mark.parametrize("most", [2, 3, 10, 33, 500])
def test_the_chart_spans_the_campaign_with_true_values_and_few_points(played, most):
    party, entries, _ = played
    worths, after, cast = Counter(), {}, party.purses()
    for entry in entries:
        gains = {who: gain for who, gain in gains_in(entry["events"]).items() if who in cast}
        if any(gains.values()):
            worths.update(gains)
            after[entry["seq"]] = worths.copy()
    seqs = [point["seq"] for point in party.get("/net-worth", points=most)["points"]]

    assert (seqs[0], seqs[-1], seqs) == (min(after), max(after), sorted(set(seqs)))
    assert seqs == list(after) if len(after) <= most else most / 2 <= len(seqs) <= most
    for series in party.rows("/net-worth", "series", points=most, limit=5):
        assert series["values"] == [after[seq][series["player"]] for seq in seqs]


@pytest.mark.parametrize("most", [1000, 2])
def test_luck_counts_the_latest_public_rolls_that_stand(played, monkeypatch, most):
    party, _, events = played
    monkeypatch.setattr(luck, "MAX_LUCK_ROLLS", most)
    dice = {(e["game"], e["player"]): e["hand"]["die"] for e in of_type(events, "buy_in") if e["hand"]}
    for player in party.purses():
        rolls = [(e, following) for e, following in zip(events, [*events[1:], {}], strict=True) if e["type"] == "roll"]
        own = [(roll, following) for roll, following in rolls if roll["player"] == player]
        rounds = [(roll["round"], following.get("type") != "knocked_out") for roll, following in own if roll["round"]]
        faces = [(dice[roll["game"], player], min(roll["dice"]["faces"])) for roll, _ in own if "faces" in roll["dice"]]
        report = party.get(f"/players/{player}/luck")

        assert report["leviathan"] == leviathan_luck(rounds[-most:]).model_dump()
        assert report["sw5e"] == sw5e_luck(faces[-most:]).model_dump()
        assert report["latest_only"] == ("only the latest" in report["text"]) == (max(len(rounds), len(faces)) > most)


def test_recaps_one_after_another_keep_a_sheet_right(played):
    party, entries, _ = played
    for after in 0, 3, 49, 50, 51, 333, 700:
        sheets = Counter(party.purses(at=after) if after else {})
        for entry in (entry for entry in entries if entry["seq"] > after):
            is_past = entry["action"] in ("import_history", "import_players")
            sheets.update(gains_in(entry["events"] if is_past else of_type(entry["events"], "opening_purse")))
        changes = {row["player"]: row["change"] for row in party.get("/recap", after=after)["changes"]}
        for player, purse in party.purses().items():
            assert sheets[player] + changes.get(player, 0) == purse


def test_reports_read_the_stored_indexes_and_not_the_log(played, monkeypatch):
    party, read, rows = played[0], SqliteStore.read, []

    def counted(store, *span):
        for row in read(store, *span):
            rows.append(row)
            yield row

    monkeypatch.setattr(SqliteStore, "read", counted)
    for path in "/leaderboard", "/net-worth", "/recap", "/players/ana/luck":
        rows.clear()
        party.get(path)
        assert 0 < len(rows) < 135  # A recap reads the tail of 30, and part of a block at each end of its night.


class Clock:
    time = datetime(2030, 1, 1, 20, tzinfo=UTC)

    def wait(self, **span):
        self.time += timedelta(**span)


@pytest.fixture
def timed(sqlite_store):
    clock = Clock()
    return Party(http_to(api_over(sqlite_store, entropy=Entropy(now=lambda: clock.time)))), clock


def win(party, buy_in=10):
    """Ana takes the pool, and gives Bo the sacrifice."""
    game = party.leviathan(buy_in=buy_in)
    party.roll(game, "ana", 6, 1)
    party.roll(game, "bo", 3, 4)
    return party.roll(game, "cy", 3, 4)


def test_the_recap_is_of_the_last_night_and_reads_well(timed):
    party, clock = timed
    win(party, 30)
    first_night = party.do("/nights")
    clock.wait(days=7)
    party.do("/players", {"name": "Di", "purse": 500})
    win(party)
    clock.wait(hours=5, minutes=59)
    party.do("/loans", {"lender": "di", "borrower": "cy", "amount": 25})
    game = party.leviathan()
    party.roll(game, "ana", 3, 4, cheat={"method": "nudge", "sleight": 1, "perception": {"cy": 20}})
    party.roll(game, "bo", 3, 4)
    party.roll(game, "cy", 3, 4)
    clock.wait(hours=12)
    last = party.do("/keys", {"role": "reader"})  # the morning's chores start no new night
    night = party.get("/recap")

    assert night["after"] == first_night["seq"]
    assert night["text"].splitlines() == [
        "**Recap: Test**",
        "2030-01-08 to 2030-01-09: 1 game played.",
        "",
        "**Coin**",
        "- Cy: +5 cr, now 75 cr",
        "- Ana: no change, now 130 cr",
        "- Bo: -10 cr, now 90 cr",
        "- Di: -25 cr, now 475 cr",
        "",
        "**Debts**",
        "- Cy owes Di 25 cr",
        "",
        "**Highlights**",
        "- Ana comes out 10 cr ahead in game g2 of Leviathan Rising",
        "- Dispute d1: Cy catches Ana cheating in game g3",
        "- A pool of 30 cr rolls over in game g3",
        "",
        "**Is the log unchanged? Does the money add up?** Not checked yet, since a recap is only the host's word. "
        "Paste it into Check the ledger, under Books, Audit.",
        "**Were the dice fair?** Real dice were used for 12 rolls, which no program can check.",
        "",
        f"Receipt: `{last['seq']}:{last['hash']}`",
    ]


def test_undoing_last_weeks_win_is_tonights_change(timed):
    party, clock = timed
    won = win(party)
    clock.wait(hours=6)
    party.do("/nights")
    party.do("/games/g1/undo", {"seq": won["seq"]})

    changes = {row["player"]: (row["change"], row["winnings"]) for row in party.get("/recap")["changes"]}
    assert changes == {"ana": (-20, -10), "bo": (-10, 0), "cy": (0, 10)}


def test_a_crowded_recap_with_hostile_names_is_one_inert_message(party, monkeypatch):
    monkeypatch.setattr(recap, "MAX_RECAP_DEBTS", 10)
    for number in range(30):
        party.do("/players", {"id": f"p{number}", "name": f"@everyone <@123>\n# **{'🎲' * number}"})
        party.do("/loans", {"lender": "ana", "borrower": f"p{number}", "amount": 1})
    night = party.get("/recap")
    text = night["text"]

    assert (len(night["changes"]), len(night["debts"]), night["debts_left_out"]) == (31, 10, 20)
    assert 1700 < len(text.encode("utf-16-le")) / 2 <= 2000
    assert "more in the books\n\n**Is the log" in text and text.endswith(f"\n\nReceipt: `{night['receipt']}`")
    assert not any(markup in text for markup in ("@everyone", "<@123>", "\n#", " **"))


def test_equals_share_a_rank_and_the_past_can_be_asked_for(party):
    before = party.get("/leaderboard")["seq"]
    win(party)

    assert [row["rank"] for row in party.rows("/leaderboard", at=before)] == [1, 1, 1]
    assert [(row["rank"], row["text"]) for row in party.rows("/leaderboard")][::2] == [
        (1, "Ana is worth 110 cr; +10 cr from gambling, having won 1 of 1 game"),
        (3, "Cy is worth 90 cr; -10 cr from gambling, having won 0 of 1 game"),
    ]


def test_an_empty_campaign_has_empty_reports_and_bad_requests_are_refused(sqlite_store):
    party = Party(http_to(api_over(sqlite_store)), cast=())

    assert party.rows("/leaderboard") == party.get("/net-worth")["points"] == party.get("/recap")["changes"] == []
    assert party.fetch("/recap", after=2).json()["detail"] == "after: the last entry is 1."
    assert refusal(party.fetch("/net-worth", points=501)) == (422, "malformed")
    assert refusal(party.fetch("/players/ana/luck")) == (404, "not_found")
