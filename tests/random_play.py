"""Random commands for a campaign, chosen from its state alone. Most are accepted, and every kind comes up."""

from typing import NamedTuple

from sixone_domain.books.money import payable
from sixone_domain.books.sheet_rows import last_import
from sixone_domain.core.state import POOL
from sixone_domain.games import play
from sixone_domain.games.leviathan.rounds import adjacent
from sixone_domain.games.play import waiting_for
from sixone_domain.games.sw5e.hands import SIDES
from sixone_domain.games.tables import at_stake, pool_game_at, waiting_at
from sixone_domain.reports.settle_up import plan
from sixone_events import commands
from sixone_events import economy_commands as economy
from sixone_events import waiting_commands as waiting
from sixone_events.all_commands import deed_of
from sixone_events.history_commands import ImportHistory
from sixone_events.seals import Attempt, LoadedDice, Nudge, Reroll, Turn
from sixone_events.values import SHEET_FIELDS, WORLD, Coin, Faces, HouseRulesPatch, Pair, SheetPatch

NAMES = ("Ana", "Bo", "Cy", "Di", "Guard", "Borís", "T'Zel", "Kira✧Kira", "李", "a\\b <i>", "=1+1", "@everyone")
TABLES = ("main", "main", "back room", "x;  y:z")
CHURCHES = (commands.DEFAULT_CHURCH, "Büroausgaben")
CAST = 8  # New players become rare past this many, so that the same few keep meeting.


class Move(NamedTuple):
    command: commands.Command
    subject: str | None = None
    attempt: Attempt | None = None


def random_move(rng, state, weights=None):
    """The next move of a GM. `rng` is a `random.Random`; the same seed and state give the same move.

    Key `k1`, which comes with the campaign, is never revoked.
    """
    if state.seq == 0:
        own = [Coin(symbol="gold crown", worth=240), Coin(symbol="s", worth=12), Coin(symbol="¢", worth=1)]
        money = rng.choice(({"currency": "credits"}, {"currency": "gold"}, {"coins": own}))
        return Move(commands.CreateCampaign(id=state.id, name="Random", house_rules=_rules(rng), **money))
    if state.seq < 7 and len(state.players) < 2:  # These are undone too seldom by chance.
        first = economy.OpenFund(name="Slip"), economy.CloseNight(), _character(rng)
        return Move(commands.Undo(seq=state.undoable) if state.undoable else first[state.seq // 2 % 3])
    if state.archived and rng.random() < 0.8:
        return Move(economy.ChangeCampaign(archived=False))
    if len(_active(state)) < 3:
        return Move(_character(rng))
    weights = weights or _WEIGHTS
    while True:
        (make,) = rng.choices(list(weights), list(weights.values()))
        if move := make(rng, state):
            return move


def _maybe(rng, value, chance=0.5):
    return value if rng.random() < chance else None


def _active(state):
    return [player.id for player in state.players.values() if player.status == "active"]


def _some(rng, state, count):
    return rng.sample(list(state.players), count)


def _part(rng, whole):
    """Usually affordable, and now and then all there is, or one coin too many."""
    return max(1, rng.choice((whole, whole + 1, *(rng.randint(0, whole) for _ in range(8)))))


def _recent(rng, prefix, count):
    """The state keeps no ended game and no dispute, but their ids are numbered."""
    return f"{prefix}{rng.randint(max(1, count - 2), count)}" if count else None


def _open_game(rng, state):
    return rng.choice(list(state.games.values())) if state.games else None


def _rules(rng, kind=HouseRulesPatch):
    return kind(
        sacrifice=_maybe(rng, rng.random() < 0.7),
        first_out=_maybe(rng, rng.choice(("game", "last_deal"))),
        loaded_chance=_maybe(rng, rng.choice((0, 50, 80, 100))),
        players_enter_dice=_maybe(rng, rng.random() < 0.5),
        fair_dice=_maybe(rng, rng.random() < 0.7),
        unseal_at_end=_maybe(rng, rng.random() < 0.3),
    )


def _sheet(rng):
    modifiers = ("int_mod", "wis_mod", "cha_mod", "sleight_of_hand", "perception")
    return SheetPatch(
        **{name: _maybe(rng, rng.randint(-1, 6)) for name in modifiers},
        proficiency_bonus=_maybe(rng, rng.randint(0, 6)),
        gaming_set=_maybe(rng, rng.choice(("none", "proficient", "expertise"))),
        passive_perception=_maybe(rng, rng.randint(8, 20), 0.2),
    )


def _outside_ids(rng):
    return {rng.choice(("discord", "foundry")): _maybe(rng, str(rng.getrandbits(60)), 0.8)}


def _character(rng, known=None):
    return commands.AddPlayer(
        id=known.id if known else None,
        name=known.name if known else rng.choice(NAMES),
        purse=rng.choice((0, 25, 300, 1000, 1000)),
        npc=rng.random() < 0.4,
        sheet=_sheet(rng),
        outside_ids=_maybe(rng, _outside_ids(rng), 0.2),
    )


def _add_player(rng, state):
    return _maybe(rng, Move(_character(rng)), 1 if len(state.players) < CAST else 0.05)


def _import_players(rng, state):
    characters = [_character(rng, state.players[player]) for player in _some(rng, state, 2)]
    if len(state.players) < CAST:
        characters.append(_character(rng))
    rows = [dict(character) for character in characters]
    for row in rows:
        if row["id"] in state.players and row["purse"] % 2:
            row["purse_was"] = state.coin(row["id"])
    return Move(commands.ImportPlayers(characters=rows))


def _change_player(rng, state):
    change = commands.ChangePlayer(
        name=_maybe(rng, rng.choice(NAMES), 0.2),
        npc=_maybe(rng, rng.random() < 0.4, 0.2),
        status=rng.choice((None, "active", "active", "active", "retired", "dead")),
        sheet=_maybe(rng, _sheet(rng)),
        release=_maybe(rng, rng.sample(SHEET_FIELDS, 2), 0.2),
    )
    return Move(change, *_some(rng, state, 1))


def _link_player(rng, state):
    return Move(commands.LinkPlayer(outside_ids=_outside_ids(rng)), *_some(rng, state, 1))


def _change_house_rules(rng, state):
    return Move(_rules(rng, commands.ChangeHouseRules))


def _issue_key(rng, state):
    role = rng.choice(("gm", "player", "reader", "bot"))
    players = _some(rng, state, rng.randint(1, 2)) if role == "player" else None
    grants = ["tables", "rewards"] if role == "bot" else None
    command = rng.choice((commands.IssueKey, commands.Invite, commands.Invite))
    return Move(command(role=role, players=players, grants=grants, label=_maybe(rng, rng.choice(NAMES))))


def _bind_discord(rng, state):
    return Move(commands.BindDiscord(application="1", public_key=rng.randbytes(32).hex(), guild="2", gm_role="3"))


def _change_key(rng, state):
    if state.invitations:
        command = rng.choice((commands.RedeemInvitation(device=rng.choice(NAMES)), commands.WithdrawInvitation()))
        return Move(command, rng.choice(list(state.invitations)))
    keys = [key for key in state.keys if key != "k1"] + ["discord"] * bool(state.discord_app)
    command = rng.choice((commands.LabelKey(label=rng.choice(NAMES)), commands.RevokeKey()))
    return Move(command, rng.choice(keys)) if keys else None


def _transfer(rng, state):
    source, target = rng.sample([*state.players, *state.funds, WORLD, WORLD], 2)
    if source == target:
        return None
    amount = rng.randint(1, 1000) if source == WORLD else _part(rng, state.coin(source))
    fields = {"from": source, "to": target, "amount": amount, "memo": _maybe(rng, rng.choice(NAMES))}
    fields["secret"] = _maybe(rng, True, 0.2)
    return Move(commands.Transfer(**fields))


def _lend(rng, state):
    lender, borrower = rng.sample([*state.players, *state.funds], 2)
    terms = {"due_in": _maybe(rng, rng.randint(1, 9))} | rng.choice(({}, {"percent": 10, "every": 3}))
    return Move(commands.Lend(lender=lender, borrower=borrower, amount=_part(rng, state.coin(lender) // 2), **terms))


def _change_debt(rng, state):
    if not state.debts:
        return None
    debtor, creditor, owed = rng.choice(list(state.all_debts()))
    debt = {"debtor": debtor, "creditor": creditor}
    third = next(player for player in _some(rng, state, 3) if player not in (debtor, creditor))
    repay = commands.Repay(**debt, amount=_part(rng, payable(state, debtor, owed)))
    forgive = commands.Forgive(**debt, amount=_maybe(rng, _part(rng, owed)))
    pass_on = commands.PassDebt(
        **debt, **{("new_creditor", "new_debtor")[state.seq % 2]: third}, amount=_maybe(rng, _part(rng, owed))
    )
    return Move(rng.choice((repay, repay, forgive, pass_on)))


def _accounts(rng, state, count):
    return rng.sample([*state.players, *state.funds, WORLD], count)


def _fund(rng, state):
    keepers = _maybe(rng, _some(rng, state, rng.randint(0, 2)))
    if len(state.funds) < 2:
        hidden = rng.random() < 0.5
        return Move(
            economy.OpenFund(name=rng.choice(NAMES), purse=rng.choice((0, 500)), keepers=keepers, hidden=hidden)
        )
    return Move(economy.ChangeFund(name=_maybe(rng, rng.choice(NAMES)), keepers=keepers), rng.choice(list(state.funds)))


def _pay(rng, state):
    groups = ([economy.GROUP + group] for group in state.groups)
    many = rng.choice((_accounts(rng, state, rng.randint(2, 4)), [economy.THE_PARTY], *groups))
    sides = [_accounts(rng, state, 1), many]
    rng.shuffle(sides)
    amount = rng.randint(1, 200)
    sum_ = rng.choice(
        ({"each": amount // 4 + 1}, {"split": amount}, {"split": amount, "spare": _accounts(rng, state, 1)[0]})
    )
    notes = {"memo": _maybe(rng, rng.choice(NAMES)), "date": _maybe(rng, rng.choice(NAMES))}
    notes["secret"] = _maybe(rng, True, 0.2)
    notes["category"] = _maybe(rng, rng.choice(("Loot", "loot", "Upkeep")))
    return Move(economy.Pay(**{"from": sides[0], "to": sides[1]}, **sum_, **notes, on_credit=rng.random() < 0.7))


def _import_history(rng, state):
    def row():
        account = rng.choice([*state.players, *state.funds])
        amount = rng.choice((rng.randint(1, 300), rng.randint(1, 300), -_part(rng, state.coin(account) // 3)))
        return {"account": account, "amount": amount, "memo": rng.choice(NAMES), "date": rng.choice(("", "3 Ches"))}

    rows = [row() | {"replaces": _maybe(rng, row(), 0.2)} for _ in range(rng.randint(1, 3))]
    return Move(ImportHistory(follows=last_import(state) if rng.random() < 0.9 else 0, rows=rows))


def _record_debt(rng, state):
    debtor, creditor = _accounts(rng, state, 2)
    return Move(
        economy.RecordDebt(debtor=debtor, creditor=creditor, amount=rng.randint(1, 99), memo=_maybe(rng, "A tab"))
    )


def _reverse(rng, state):
    """The state does not say which entries are payments. Without a game in play, a recent one is likely to be."""
    return Move(economy.Reverse(reason="A slip"), str(max(1, state.seq - rng.choice((0, 0, 1, 2, 5, 30)))))


def _estate(rng, state):
    return Move(
        economy.HandOverEstate(heir=_accounts(rng, state, 1)[0], died=rng.random() < 0.7), *_some(rng, state, 1)
    )


def _mark_time(rng, state):
    change = economy.ChangeCampaign(name=_maybe(rng, rng.choice(NAMES)), archived=_maybe(rng, True, 0.3))
    return Move(rng.choice((economy.CloseNight(name=_maybe(rng, rng.choice(NAMES))), economy.CloseNight(), change)))


def _settle(rng, state):
    payments = [payment for payment in plan(state) if payment.affordable]
    return Move(commands.Settle(chains=rng.choice(payments).chains)) if payments else None


def _give_pool(rng, state):
    waiting = [table for table in sorted(state.holdings(POOL)) if waiting_at(state, table)]
    return Move(commands.GivePool(table=rng.choice(waiting), church=rng.choice(CHURCHES))) if waiting else None


def _open(rng, state):
    kind, table, buy_in = (
        rng.choice(("leviathan", "leviathan", "sw5e", "pot")),
        rng.choice(TABLES),
        rng.choice((1, 10, 37)),
    )
    if len(state.games) >= 2 or (kind != "sw5e" and pool_game_at(state, table)):
        return None
    able = rng.sample(_active(state), min(len(_active(state)), rng.randint(2, 5)))
    players = _maybe(rng, [_buy_in(rng, state, kind, buy_in, player) for player in able], 0.7)
    command = commands.OpenGame(
        kind=kind,
        buy_in=buy_in,
        table=table,
        church=rng.choice(CHURCHES),
        onlookers=_maybe(rng, _some(rng, state, 1), 0.3),
        house_rules=_maybe(rng, _rules(rng), 0.3),
        players=players and [buy if buy.lender or buy.ability else buy.player for buy in players],
        start=bool(players) and rng.random() < 0.7,
    )
    return Move(command)


def _buy_in(rng, state, kind, buy_in, player):
    if kind == "sw5e":
        return commands.BuyIn(player=player, ability=_maybe(rng, rng.choice(("int", "wis", "cha"))))
    richest = max((other for other in state.players if other != player), key=state.coin)
    return commands.BuyIn(player=player, lender=richest if state.coin(player) < buy_in else None)


def _pot_move(rng, state, game):
    one, other = rng.sample(game.players("in"), 2)
    share = rng.randint(0, pot := at_stake(state, game))
    bet = commands.Bet(player=one, amount=_part(rng, state.coin(one) // 4))
    results = (
        commands.NameWinners(winners=[one, other][: rng.randint(1, 2)]),
        commands.NameWinners(shares={one: share, other: pot - share}),
    )
    return rng.choice((bet, bet, commands.Fold(player=one), *results))


def _play(rng, state):
    game = _open_game(rng, state)
    if game is None:
        return _open(rng, state)
    if game.phase == "buying_in":
        joiners = [player for player in state.players if play.may_buy_in(state, game, player)]
        if play.may_start(game) and (not joiners or rng.random() < 0.35):
            return Move(commands.Start(), game.id)
        if not joiners:
            return Move(commands.Void(reason="Too few players"), game.id)
        return Move(_buy_in(rng, state, game.kind, game.buy_in, rng.choice(joiners)), game.id)
    if game.kind == "pot":
        return Move(_pot_move(rng, state, game), game.id)
    player = rng.choice(waiting_for(game))
    if rng.random() < 0.25:
        npcs = state.players[player].npc and rng.random() < 0.5
        return Move(commands.RollWaiting(who="npcs" if npcs else "everyone"), game.id)
    cheats = play.may_cheat(game) and rng.random() < 0.3
    attempt = (_leviathan_attempt if game.kind == "leviathan" else _sw5e_attempt)(rng, state, game, player, cheats)
    return Move(commands.Roll(player=player, salt=_maybe(rng, f"{rng.getrandbits(32):x}", 0.3)), game.id, attempt)


def _pair(rng):
    return Pair(black=rng.randint(1, 6), red=rng.randint(1, 6))


def _leviathan_attempt(rng, state, game, player, cheats):
    dice = _maybe(rng, _pair(rng))
    if not cheats:
        return Attempt(dice=dice)
    others = [other for other in _some(rng, state, 3) if other != player]
    watchers = rng.choice(({}, {"onlookers": others}, {"perception": {other: rng.randint(1, 22) for other in others}}))
    sleight = _maybe(rng, rng.randint(10, 34), 0.7)
    if rng.random() < 0.5:
        favours = _maybe(rng, _pair(rng))
        return Attempt(dice=dice, cheat=LoadedDice(method="loaded_dice", sleight=sleight, favours=favours, **watchers))
    turn = None
    if dice and sleight and rng.random() < 0.5:
        red = rng.choice(adjacent(dice.red)) if sleight >= 30 else None
        turn = Turn(black=rng.choice(adjacent(dice.black)), red=red)
    return Attempt(dice=dice, cheat=Nudge(method="nudge", sleight=sleight, turn=turn, **watchers))


def _sw5e_attempt(rng, state, game, player, cheats):
    first, second = ([rng.randint(1, sides) for sides in SIDES[game.seat(player).hand.die]] for _ in range(2))
    cheat = Reroll(method="reroll", sleight=_maybe(rng, rng.randint(5, 25)), faces=_maybe(rng, second))
    return Attempt(dice=_maybe(rng, Faces(faces=first)), cheat=cheat if cheats else None)


def _leave(rng, state):
    game = _open_game(rng, state)
    leavers = [player for player in state.players if game and play.may_leave(game, player)]
    return Move(commands.Leave(player=rng.choice(leavers)), game.id) if leavers else None


def _out_of_turn(rng, state):
    game, (player,) = rng.choice([*state.games, _recent(rng, "g", state.games_opened)]), _some(rng, state, 1)
    command = rng.choice((commands.Roll(player=player), commands.BuyIn(player=player), commands.Leave(player=player)))
    return game and Move(command, game, Attempt() if isinstance(command, commands.Roll) else None)


def _unseal(rng, state):
    game = _recent(rng, "g", state.games_opened)
    if game in state.games:
        rolls = state.games[game].rolls
        return Move(commands.Unseal(roll=rng.randint(1, rolls)), game) if rolls else None
    return game and Move(commands.Unseal(roll=_maybe(rng, rng.randint(1, 2), 0.3)), game)


def _accuse(rng, state):
    game = _recent(rng, "g", state.games_opened)
    seated = [seat.player for seat in state.games[game].seats] if game in state.games else []
    accused = rng.choice(seated or list(state.players))
    accuser = next(player for player in _some(rng, state, 2) if player != accused)
    roll, reason = _maybe(rng, rng.randint(1, 3), 0.2), _maybe(rng, rng.choice(NAMES))
    return game and Move(commands.Accuse(game=game, accuser=accuser, accused=accused, roll=roll, reason=reason))


def _rule(rng, state):
    dispute, outcome = _recent(rng, "d", state.disputes_opened), rng.choice(("upheld", "dismissed", "duel"))
    caught = [player for game in state.games.values() for player in game.players("caught")]
    duel = {"winner": rng.choice(caught or list(state.players)), "loser_died": rng.random() < 0.5}
    fine = commands.Fine(amount=rng.randint(1, 200), payee=_maybe(rng, WORLD, 0.2))
    ruling = commands.Rule(
        outcome=outcome, fine=_maybe(rng, fine), void=rng.random() < 0.2, **(duel if outcome == "duel" else {})
    )
    return dispute and Move(ruling, dispute)


def _undo(rng, state):
    return state.undoable and Move(commands.Undo(seq=state.undoable, reason=_maybe(rng, "A slip")))


def _undo_in_game(rng, state):
    """The state does not say which entry a game's latest move is, so this guesses among the recent ones."""
    game = _recent(rng, "g", state.games_opened)
    return game and Move(commands.Undo(seq=max(1, (state.undoable or 1) - rng.randint(0, 2))), game)


def _void(rng, state):
    game = _recent(rng, "g", state.games_opened)
    return game and Move(commands.Void(reason="Misdeal"), game)


def _propose(rng, state):
    if state.proposals and rng.random() < 0.6:
        answer = rng.choice((waiting.Accept(), waiting.Accept(), waiting.Decline(reason="No"), waiting.Withdraw()))
        return Move(answer, rng.choice(list(state.proposals)))
    asked = rng.choice((_transfer, _pay, _lend, _change_debt, _unseal))(rng, state)
    return asked and Move(waiting.Propose(asker=rng.choice(_active(state)), deed=deed_of(asked.command, asked.subject)))


def _listing(rng):
    return {
        "name": f"{rng.choice(NAMES)} {rng.randint(1, 9)}",
        "price": rng.randint(1, 30),
        "pays": rng.random() < 0.3,
        "stock": _maybe(rng, rng.randint(1, 4)),
        "per_day": _maybe(rng, 3, 0.3),
    }


def _shop(rng, state):
    if len(state.offers) < 2:
        account = _accounts(rng, state, 1)[0]
        listed = waiting.ImportOffers(account=account, offers=[_listing(rng)])
        return Move(rng.choice((waiting.AddOffer(account=account, **_listing(rng)), listed)))
    offer = rng.choice(list(state.offers.values()))
    if offer.stock == 0 or rng.random() < 0.15:
        change = rng.choice(({"stock": 3}, {"price": rng.randint(1, 30)}, {"closed": True}))
        return Move(waiting.ChangeOffer(**change), offer.id)
    return Move(waiting.TakeOffer(player=rng.choice(_active(state)), count=_maybe(rng, 2, 0.3)), offer.id)


def _group(rng, state):
    members = _some(rng, state, rng.randint(1, 3))
    if not state.groups:
        return Move(waiting.AddGroup(name=rng.choice(NAMES), members=members))
    return Move(waiting.ChangeGroup(members=members, closed=_maybe(rng, True, 0.2)), next(iter(state.groups)))


def _calendar(rng, state):
    if len(state.schedules) < 2:
        debtor, creditor = _accounts(rng, state, 2)
        interest = waiting.Interest(debtor=debtor, creditor=creditor, percent=rng.randint(1, 50))
        payment = _pay(rng, state).command.model_copy(update={"date": None, "on_credit": rng.random() < 0.3})
        does = rng.choice(({"payment": payment}, {"payment": payment}, {"interest": interest}))
        return Move(waiting.AddSchedule(name=rng.choice(NAMES), every=rng.randint(1, 7), **does))
    if state.clock.unfinished:
        return Move(waiting.FinishStep())
    if rng.random() < 0.2:
        change = waiting.ChangeSchedule(every=rng.randint(1, 7), closed=_maybe(rng, True))
        return Move(change, rng.choice(list(state.schedules)))
    step = waiting.PassDays(**{"from": state.clock.day}, days=rng.randint(1, 9), date=_maybe(rng, "3 Ches"))
    return Move(rng.choice((step, step, waiting.CatchUp(today=f"2026-01-{1 + state.seq // 10 % 28:02}"))))


def _secrets(rng, state):
    if rng.random() < 0.3:
        return Move(economy.RevealEntry(), str(state.seq))
    account = rng.choice([*state.players, *state.funds])
    return Move(economy.Reveal() if account in state.hidden else economy.Hide(), account)


def _last_potion(rng, state):
    potion = state.offers.get("potion")
    if potion is None:
        return Move(waiting.AddOffer(id="potion", name="Potion", account=WORLD, price=1, stock=1))
    if potion.stock == 0:
        return Move(waiting.ChangeOffer(stock=1), "potion")
    return Move(waiting.TakeOffer(player=rng.choice(_active(state))), "potion")


def _accept_the_latest(rng, state):
    """Somebody may have answered it already."""
    return state.proposals_made and Move(waiting.Accept(), f"p{state.proposals_made}")


# With few kinds of move, writers often race for the same request, the last of a stock, or the same days.
MARKET_DAY = {
    _propose: 9,
    _accept_the_latest: 3,
    _shop: 6,
    _last_potion: 4,
    _calendar: 9,
    _group: 2,
    _undo: 2,
    _reverse: 1,
    _change_player: 1,
}
_WEIGHTS = {
    _secrets: 3,
    _propose: 8,
    _shop: 7,
    _calendar: 6,
    _group: 1,
    _play: 65,
    _undo: 8,
    _undo_in_game: 3,
    _change_debt: 4,
    _transfer: 4,
    _pay: 6,
    _reverse: 4,
    _fund: 2,
    _mark_time: 2,
    _record_debt: 1,
    _import_history: 1,
    _estate: 1,
    _open: 3,
    _rule: 3,
    _give_pool: 3,
    _add_player: 2,
    _change_player: 2,
    _lend: 2,
    _leave: 2,
    _unseal: 2,
    _accuse: 2,
    _void: 2,
    _settle: 1,
    _import_players: 1,
    _link_player: 1,
    _change_house_rules: 1,
    _issue_key: 1,
    _change_key: 2,
    _bind_discord: 1,
    _out_of_turn: 2,
}
