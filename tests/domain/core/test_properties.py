"""What holds in every campaign. Set CAMPAIGNS to play more of them than the suite does."""

import os
from collections import Counter
from datetime import UTC
from functools import lru_cache
from random import Random
from types import SimpleNamespace
from typing import NamedTuple, get_args

import pytest

from sixone_domain.core.decide import decide
from sixone_domain.core.evolve import apply
from sixone_domain.core.past import standing
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import CHURCH, POOL, Campaign
from sixone_domain.fairness.sealer import Roller, Sealer
from sixone_domain.games.leviathan.rounds import SIX_AND_ONE
from sixone_domain.games.play import waiting_for
from sixone_domain.games.position import replay
from sixone_domain.games.registry import rulebook_of
from sixone_domain.reports import games as history
from sixone_domain.reports.disputes import all_disputes
from sixone_domain.reports.flows import Flows, flow_rows
from sixone_domain.reports.index import cancelled_in, index_of
from sixone_domain.reports.money_lines import money_of
from sixone_domain.reports.narrator import Narrator
from sixone_domain.reports.statement import effect_on, statement
from sixone_domain.secrecy.veil import Veil
from sixone_events import commands
from sixone_events.all_commands import BY_ACTION
from sixone_events.economy_commands import ChangeCampaign, Reverse
from sixone_events.entry import AnyEvent, chained
from sixone_events.game_events import RolledOver
from sixone_events.money_events import Donated, Posting
from sixone_events.values import WORLD
from tests.domain.table import CAMPAIGN, Ledger, audit
from tests.random_play import random_move

MOVES = 250
SEEDS = range(int(os.environ.get("CAMPAIGNS", "6")))


class Played(NamedTuple):
    ledger: Ledger
    states: list[Campaign]  # after each seq, from 0


@lru_cache(maxsize=16)
def played(seed):
    ledger, rng, states = Ledger(seed), Random(seed), [Campaign(CAMPAIGN)]
    for _ in range(MOVES):
        try:
            ledger.send(*random_move(rng, ledger.state))
        except Refusal:
            assert ledger.state == states[-1]
        else:
            # As a warm handler keeps it, without folding the stored entry.
            states.append(ledger.booking.state)
    return Played(ledger, states)


@pytest.fixture(scope="module", params=SEEDS)
def campaign(request):
    return played(request.param)


def resumed(records):
    ledger = Ledger()
    for record in records:
        apply(ledger.state, record)
        ledger.log.append(record)
    return ledger


def restorable(state):
    """All that an undo puts back."""
    games = {game_id: game.copy() for game_id, game in state.games.items()}
    for game in games.values():
        game.rolls, game.salts = 0, ""
    counted = dict.fromkeys(("seq", "games_opened", "disputes_opened", "keys_issued", "proposals_made"), 0)
    kept = {name: getattr(state, name) for name in Campaign.__slots__ if name not in counted and "key" not in name}
    kept |= dict.fromkeys(("public", "revealed_entries", "invitations", "invitation_times", "discord_server"))
    kept |= {"hidden": {*filter(state.has_account, state.hidden)}}
    return kept | dict.fromkeys(("hash", "withdrawn_ids", "stages", "outside_ids", "discord_app")) | {"games": games}


def lists(ledger):
    state, log = ledger.state, ledger.log
    games = [(game.id, game.phase, game.winner) for game in history.games_newest_first(state, log)]
    rollovers, donations = (history.outside_void_games(log, kind) for kind in (RolledOver, Donated))
    return games, history.rollovers(state, rollovers), history.donations(state, donations), list(all_disputes(log))


def towards_the_end(game, loaded):
    if game.phase == "buying_in":
        return commands.Void(reason="Too few") if game.deal == 1 and len(game.players("in")) < 2 else commands.Start()
    if game.kind == "pot":
        return commands.NameWinners(winners=game.players("in"))
    if loaded == SIX_AND_ONE and game.house_rules.loaded_chance == 100:  # ledger dice would knock nobody out
        return commands.Leave(player=waiting_for(game)[0])
    return commands.RollWaiting()


def test_random_play_is_mostly_accepted_and_reaches_every_command_and_event_in_words():
    campaigns = [played(seed) for seed in range(10)]
    written = [pair for c in campaigns for pair in zip(c.states[1:], c.ledger.log.records, strict=True)]
    entries = [(state, record.entry) for state, record in written]
    lines = [(state.public, record.in_line) for state, record in written if record.in_line]
    assert len(entries) > 0.8 * 10 * MOVES
    assert {entry.action for _, entry in entries} == set(BY_ACTION) - {"trade", "finish_step"}  # Others set these off.
    told = {type(event): Narrator(state).tell(event) for state, entry in lines + entries for event in entry.events}
    assert set(told) == set(get_args(AnyEvent))
    assert len(set(told.values())) == len(told)
    assert not any("None" in words or words.endswith(" ") for words in told.values())


def test_coin_is_conserved_and_only_the_world_is_below_zero(campaign):
    for state in campaign.states:
        assert sum(state.accounts.values()) == 0
        assert all(coin > 0 for account, coin in state.accounts.items() if account != WORLD)
        assert all((offer.stock or 0) >= 0 for offer in state.offers.values())
        assert all(0 < sum(due.values()) <= state.debts[pair] for pair, due in state.dues.items())
        assert state.debt_total == sum(state.debts.values())
        for debtor, creditor, amount in state.all_debts():
            assert amount > 0 == state.debt(creditor, debtor)
            assert state.has_account(debtor) and state.has_account(creditor)


def test_nothing_is_accepted_or_falls_due_twice(campaign):
    events = [event for record in standing(campaign.ledger.log.records) for event in record.entry.events]
    answered = [event.proposal.id for event in events if event.type == "proposal_closed"]
    steps = [event for event in events if event.type == "clock_moved"]

    assert len(answered) == len(set(answered))
    assert [step.before for step in steps[1:]] == [step.after for step in steps[:-1]]


def test_the_flows_add_up_to_the_coin_in_play_however_the_log_is_cut(campaign):
    state, records = campaign.states[-1], campaign.ledger.log.records
    indexes = [index_of(records[at : at + 7]) for at in range(0, len(records), 7)]
    earlier, stepwise = SimpleNamespace(index_at=lambda seq: indexes[(seq - 1) // 7]), Flows()
    for index in indexes:
        stepwise = stepwise.extended([index], earlier)
    in_play = -state.coin(WORLD) - sum(state.holdings(CHURCH).values())

    assert stepwise == Flows().extended(indexes, earlier)
    for by in "month", "night", "category", "sender":
        assert sum(row.net for row in flow_rows(Narrator(state), stepwise, by, UTC)) == in_play


def test_the_public_books_agree_with_the_whole_books_on_all_that_is_public_and_hold_nothing_else(campaign):
    for state in (state for state in campaign.states if state.public):
        public, veil = state.public, Veil(state.hidden)
        shown = [account for account in (*state.accounts, *public.accounts) if public.shows(account)]
        places = {account for account in shown if account != WORLD and account not in state.hidden}
        debts = {(*pair, owed) for *sides, owed in state.all_debts() if (pair := veil.pair(*sides))}

        assert {place: public.coin(place) for place in places} == {place: state.coin(place) for place in places}
        assert set(public.all_debts()) == debts
        assert public.players == {player.id: veil.player(player) for player in state.players.values()}
        assert {*public.funds} == {fund.id for fund in state.funds.values() if not fund.alias}
        assert public.offers == {offer.id: veil.offer(offer) for offer in state.offers.values()}
        assert public.schedules == {each.id: each for each in state.schedules.values() if veil.schedule(each)}
        assert (public.undoable, public.clock, public.stages) == (state.undoable, state.clock, state.stages)
        assert public.proposals.keys() == state.proposals.keys()


def test_a_replay_of_the_stored_rows_gives_the_live_state(campaign):
    state = Campaign(CAMPAIGN)
    for record in chained(CAMPAIGN, campaign.ledger.rows(), 0, state.hash):
        apply(state, record)
        assert state == campaign.states[record.seq]
    for game_id, game in state.games.items():
        assert replay(game_id, campaign.ledger.log.game_records(game_id)) == game


def test_the_audit_is_clean_with_and_without_the_secrets(campaign):
    assert audit(campaign.ledger.backup()) == audit(campaign.ledger.public()) == []


def test_no_game_gets_stuck(campaign):
    for state in campaign.states:
        for game in state.games.values():
            assert bool(waiting_for(game) or rulebook_of(game).rules.own_moves(game)) != (game.phase == "buying_in")
    for seq in range(30, len(campaign.states), 60):
        ledger = resumed(campaign.ledger.log.records[:seq])
        for game_id in list(ledger.state.games):
            for _ in range(100):
                if not (game := ledger.state.games.get(game_id)):
                    break
                ledger.send(towards_the_end(game, ledger.state.secrets[game_id].loaded), game_id)
        assert ledger.state.games == {}


def test_any_command_and_its_undo_restore_the_books_the_games_and_the_lists(campaign):
    ledger, rng = resumed(campaign.ledger.log.records[:120]), Random(campaign.states[-1].hash)
    for _ in range(40):
        move, before, listed = random_move(rng, ledger.state), ledger.state.copy(), lists(ledger)
        try:
            ledger.send(*move)
        except Refusal:
            continue
        unsealed = any(
            event.type in ("game_unsealed", "account_revealed") for event in ledger.log.records[-1].entry.events
        )
        if ledger.state.undoable == ledger.state.seq and not unsealed:
            ledger.send(commands.Undo(seq=ledger.state.seq))
            assert (restorable(ledger.state), lists(ledger)) == (restorable(before), listed)
            ledger.send(*move)


def test_every_undo_in_a_run_restores_the_state_before_its_entry(campaign):
    undos = [record for record in campaign.ledger.log.records if record.entry.action == "undo"]
    assert undos
    out_of_order = [r for r in undos if r.entry.command["seq"] != campaign.states[r.seq - 1].undoable]
    for record in undos:
        seq = record.entry.command["seq"]
        if any(other.entry.command["seq"] <= seq < other.seq <= record.seq for other in out_of_order):
            continue  # What came between stands, so the books are rightly not as they were.
        before = campaign.states[seq - 1]
        asked = {"proposals": None, "answers": None}  # An undo passes over requests that were made meanwhile.
        assert restorable(campaign.states[record.seq]) | asked == restorable(before) | asked


def test_voiding_any_game_takes_exactly_its_effect_off_every_net_worth(campaign):
    state, log, voided = campaign.ledger.state, campaign.ledger.log, 0
    effects = {}
    for record in standing(log.records):
        for event in record.entry.events:
            if event.type in ("buy_in", "bet", "payout", "donation", "refund") and event.game:
                changes = {account: effect_on(account, event)[1] for account in (event.source, event.target)}
                effects.setdefault(event.game, Counter()).update(changes)
        if record.entry.action == "hand_over_estate":
            for effect in effects.values():
                effect[record.entry.command["heir"]] += effect.pop(record.entry.subject, 0)
    for game in history.games_newest_first(state, log):
        effect = effects.get(game.id, Counter())
        if game.phase == "void":
            assert not any(effect.values())
            continue
        try:
            after = decide(state, commands.Void(reason="Test"), game.id, log, Sealer(str, Roller("k1")), 2).state
        except Refusal as refusal:
            assert refusal.code == "cannot_void"
            assert effect[POOL + game.table], "only a pool that was left or carried can prevent a void"
            continue
        voided += 1
        assert after.net_worths() == {player: worth - effect[player] for player, worth in state.net_worths().items()}
        assert after.net_worths([WORLD])[WORLD] == state.net_worths([WORLD])[WORLD] - effect[WORLD]
        for place in {*state.accounts, *effect} - {*state.players, *state.funds, WORLD}:
            assert after.coin(place) == state.coin(place) - effect[place]
    assert voided


def test_reversing_any_payment_takes_exactly_its_effect_off_every_net_worth_or_its_heirs(campaign):
    ledger = resumed(campaign.ledger.log.records)
    ledger.send(ChangeCampaign(archived=False))
    accounts = [*ledger.state.players, *ledger.state.funds, WORLD]
    payments = [
        record for record in standing(ledger.log.records) if record.entry.action in ("transfer", "pay", "lend", "repay")
    ]
    assert payments
    for record in (record for record in payments if record.seq not in ledger.state.reversed_by):
        worths = ledger.state.net_worths(accounts)
        ledger.send(Reverse(reason="Test"), str(record.seq))
        postings = [event for event in record.entry.events if isinstance(event, Posting)]
        effect = Counter({each: sum(effect_on(each, event)[1] for event in postings) for each in accounts})
        for later in standing(ledger.log.records):
            if later.seq > record.seq and later.entry.action == "hand_over_estate":
                effect[later.entry.command["heir"]] += effect.pop(later.entry.subject, 0)
        assert ledger.state.net_worths(accounts) == {account: worths[account] - effect[account] for account in accounts}
    assert audit(ledger.backup()) == []


def test_every_statement_adds_up_and_is_true_at_each_entry_from_wherever_it_starts(campaign):
    records, state = campaign.ledger.log.records, campaign.ledger.state
    money, cancelled = money_of(records).lines, cancelled_in([index_of(records)])

    def lines_after(account, seq):
        later = (line for line in money if line.seq > seq)
        return list(statement(Narrator(state), account, campaign.states[seq], later, cancelled, ()))

    for account in state.players:
        lines = lines_after(account, 0)
        assert sum(line.change for line in lines) == state.coin(account)
        assert sum(line.worth_change for line in lines) == state.net_worths([account])[account]
        for seq, purse in {line.seq: line.purse for line in lines}.items():
            assert purse == campaign.states[seq].coin(account)
            assert lines_after(account, seq - 1) == [line for line in lines if line.seq >= seq]
