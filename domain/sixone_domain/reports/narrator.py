"""Every event in plain words, with its arithmetic. The API, the command line and the page all show these."""

from collections.abc import Iterable
from typing import assert_never

from sixone_domain.books.coins import coins_of
from sixone_domain.books.wording import Wording, listed
from sixone_domain.core.labels import label_of
from sixone_domain.core.state import DISCORD
from sixone_domain.games.registry import rulebook_of, title_of
from sixone_domain.reports.waiting_words import tell_waiting
from sixone_events import campaign_events as campaign
from sixone_events import game_events as game
from sixone_events import money_events as money
from sixone_events.entry import AnyEvent, CampaignEvent, MoneyEvent, PlayEvent, WaitingEvent
from sixone_events.values import WORLD, Fund, HouseRules, Key, Player, Sender, Sheet

_MOST_HOLDERS = 3
_RULES: dict[tuple[str, object], str] = {
    ("sacrifice", True): "the winner makes the sacrifice",
    ("sacrifice", False): "the winner keeps the whole pool",
    ("first_out", "game"): "the sacrifice goes to the first out of the whole game",
    ("first_out", "last_deal"): "the sacrifice goes to the first out of the last deal",
    ("players_enter_dice", True): "players may enter their own real dice",
    ("players_enter_dice", False): "only a GM enters real dice",
    ("fair_dice", True): "fair dice are on, so only a player's own key adds chance to the ledger's dice",
    ("fair_dice", False): "fair dice are off, so whoever holds the database or a backup can pick the ledger's dice",
    ("unseal_at_end", True): "each game is unsealed as it ends",
    ("unseal_at_end", False): "a game stays sealed until the GM unseals it",
}


class Narrator(Wording):
    def labelled(self, by: Sender | None) -> Sender | None:
        """A key that had no label when it sent an entry is shown with the one that it has now."""
        return self.state.sender(by.key) if by and not by.label else by

    def sent_by(self, by: Sender | None) -> str | None:
        return str(Sender(key=by.key, label=by.label or self._holder(by.key))) if by else None

    def signed_in_as(self, key: Key) -> str:
        names = self.names(key.players)
        bot = f"a bot for {names}" if names else "a bot"
        return {"gm": "a GM", "reader": "a reader", "player": names, "bot": bot}[key.role]

    def _holder(self, key_id: str) -> str:
        """A key without a label goes by the characters that it acts for."""
        key = self.state.keys.get(key_id) or self.state.revoked_keys.get(key_id)
        if key is None or key.label or not key.players:
            return self.state.sender(key_id).label
        names = [self.name(player) for player in key.players[:_MOST_HOLDERS]]
        holders = listed([*names, "others"] if key.players[_MOST_HOLDERS:] else names)
        return f"a bot for {holders}" if key.role == "bot" else holders

    def tell_all(self, events: Iterable[AnyEvent]) -> list[str]:
        return [self.tell(event) for event in events]

    def tell(self, event: AnyEvent) -> str:
        """Each match below ends in `assert_never`, so an event without words is a type error."""
        if isinstance(event, money.Posting):
            text = self._posting(event)
            return (
                text[0].upper() + text[1:]
                if text.startswith(("the world ", "the world's ", "someone unknown"))
                else text
            )
        if isinstance(event, WaitingEvent):
            return tell_waiting(self, event)
        return self._play(event) if isinstance(event, game.GameEvent) else self._campaign(event)

    def _posting(self, event: MoneyEvent) -> str:  # noqa: C901 (a flat table)
        source, target = self.name(event.source), self.name(event.target)
        coin, debt = self.coin(event.amount), self.coin(abs(event.debt))
        match event:
            case money.OpeningPurse() if event.source != WORLD:
                return f"The money sheet explains {coin} that {source} already had"
            case money.OpeningPurse():
                return f"{target} starts with {coin}"
            case money.Transferred():
                return self._transfer(event) + _notes(event)
            case money.Lent():
                return f"{source} lends {target} {coin}" + (" for the buy-in" if event.game else "") + _notes(event)
            case money.Repaid():
                return f"{source} repays {target} {coin}{_notes(event)}"
            case money.DebtRecorded():
                return f"{source} takes on a debt of {debt} to {target}{_notes(event)}"
            case money.DebtForgiven():
                return f"{target} forgives {debt} of {source}'s debt"
            case money.DebtPassed() if event.debt < 0:
                return f"{debt} of {source}'s debt to {target} is passed on"
            case money.DebtPassed():
                return f"{source} now owes {target} the {debt} that was passed on"
            case money.SetOff():
                return f"{source}'s debt to {target} falls by {debt} in settling up"
            case money.Settled():
                return f"{source} pays {target} {coin} to settle up"
            case money.BoughtIn():
                return rulebook_of(event).words.bought_in(self, event)
            case money.BetPlaced():
                return f"{source} bets {coin}"
            case money.PaidOut():
                return rulebook_of(event).words.paid_out(self, event)
            case money.Donated():
                return (
                    f"{source} donates {coin} to {target}" if event.game else f"{coin} from {source} goes to {target}"
                )
            case money.Fined():
                payee = "" if event.target == WORLD else f", payable to {target}"
                return f"{source} is fined {self.coin(event.amount + event.debt)}{payee}; {self.paid(event)}"
            case money.Refunded():
                return f"Refund for {event.game}: {self._going_back(event)}"
            case money.CameToLight() if event.debt:
                return f"With the secret out, {debt} is charged to {source}'s tab with {target}"
            case money.CameToLight() if event.source == WORLD:
                return f"While it was hidden, {target}'s purse gained {coin} that nobody saw"
            case money.CameToLight():
                return f"While it was hidden, {source}'s purse lost {coin} that nobody saw"
            case money.Reversed():
                return f"Reversed: {self._going_back(event)}"
        assert_never(event)

    def _transfer(self, event: money.Transferred) -> str:
        source, target, due = self.name(event.source), self.name(event.target), self.coin(event.amount + event.debt)
        text = f"{source} spends {due}" if event.target == WORLD else f"{source} pays {target} {due}"
        if event.source == WORLD:
            text = f"{target} gains {due}"
        if share := event.share:
            spare = " with a spare coin" if share.spare else ""
            text += f", from a split of {self.coin(share.total)} among {share.among}{spare}"
        return f"{text} ({self.paid(event)})" if event.debt else text

    def _going_back(self, event: money.Posting) -> str:
        source, target, debt = self.name(event.source), self.name(event.target), self.coin(abs(event.debt))
        parts = [f"{self.coin(event.amount)} goes back from {source} to {target}"] if event.amount else []
        if event.debt:
            # The event does not say who is in debt afterwards, so these words hold either way.
            holder, other, rise = (
                (target, source, -event.debt) if event.source == WORLD else (source, target, event.debt)
            )
            parts.append(f"{debt} is {'charged' if rise > 0 else 'credited'} to {holder}'s tab with {other}")
        return "; ".join(parts)

    def _play(self, event: PlayEvent) -> str:
        match event:
            case game.GameOpened():
                info = rulebook_of(event).info
                carried = f", and {self.coin(event.carried)} already in the pool" if event.carried else ""
                opens = f"Game {event.game} of {title_of(event)} opens at table {event.table}"
                return f"{opens}, with a {info.stake} of {self.coin(event.buy_in)}{carried}"
            case game.SatOut():
                return f"{self.name(event.player)} has not paid again, and sits out"
            case game.DealStarted():
                return f"Deal {event.deal} starts with {self.names(event.players)}"
            case game.InitiativeCalled():
                return f"Initiative: {self.names(event.players)} to roll"
            case game.InitiativeWon():
                return f"{self.name(event.player)} goes first"
            case game.RoundStarted():
                return rulebook_of(event).words.started(self, event)
            case game.Rolled():
                return f"{self.name(event.player)} rolls {rulebook_of(event).words.rolled(event)} ({event.source} dice)"
            case game.CheatCaught():
                return f"{self.name(event.accuser)} catches {self.name(event.player)} cheating"
            case game.KnockedOut():
                return f"{self.name(event.player)} is knocked out in round {event.round}"
            case game.PlayerLeft():
                return f"{self.name(event.player)} leaves game {event.game}"
            case game.Folded():
                return f"{self.name(event.player)} folds"
            case game.RolledOver():
                return f"Nobody is left, and the pool of {self.coin(event.amount)} rolls over"
            case game.GameEnded(phase="abandoned"):
                return f"Nobody paid again: game {event.game} is abandoned, and its pool waits for the next of its kind"
            case game.GameEnded():
                winners = event.all_winners
                return f"Game {event.game} is over" + (f", won by {self.names(winners)}" if winners else "")
            case game.GameVoided():
                return f"Game {event.game} is void: {event.reason}"
            case game.GameRestored():
                return f"Game {event.game} stands as it did before"
            case game.GameWithdrawn():
                return f"Game {event.game} is withdrawn"
        assert_never(event)

    def _kept(self, fund: Fund) -> str:
        return f"kept by {self.names(fund.keepers) if fund.keepers else 'the GM alone'}"

    def _campaign(self, event: CampaignEvent) -> str:  # noqa: C901 (a flat table)
        match event:
            case campaign.CampaignCreated():
                coins = coins_of(event.currency, event.coins)
                return f"The campaign {event.name} begins, keeping its books in {coins.name}"
            case campaign.CampaignChanged(before=was, after=now):
                changes = [f"is renamed {now.name}"] if was.name != now.name else []
                if was.archived != now.archived:
                    changes.append("is archived" if now.archived else "comes back from the archive")
                return f"The campaign {was.name} {' and '.join(changes) or 'stays as it is'}"
            case campaign.NightClosed():
                return f"Night {event.number} is closed" + (f": {event.name}" if event.name else "")
            case campaign.NightReopened():
                return f"Night {event.number} goes on"
            case campaign.KeptSecret():
                return "Something happens in secret"
            case campaign.AccountRevealed():
                return f"What {self.name(event.account)} did in secret is revealed"
            case campaign.EntryRevealed():
                return f"The secret of entry {event.seq} is revealed"
            case campaign.FundChanged() | campaign.PlayerChanged() if event.before.hidden != event.after.hidden:
                if event.after.hidden:
                    return (
                        f"{self.name(event.after.id)} is hidden from now on. What the log has shown so far stays public"
                    )
                return f"{self.name(event.after.id)} is no longer hidden"
            case campaign.FundOpened():
                kind = "hidden fund" if event.fund.hidden else "fund"
                return f"The {kind} {event.fund.name} is opened, {self._kept(event.fund)}"
            case campaign.FundChanged():
                renamed = [f"renamed {event.after.name}"] if event.before.name != event.after.name else []
                return f"The fund {event.before.name} is {', and '.join([*renamed, self._kept(event.after)])}"
            case campaign.FundWithdrawn():
                return f"The fund {self.name(event.fund)} is withdrawn"
            case campaign.EntryReversed():
                return f"Entry {event.seq} is reversed" + (f": {event.reason}" if event.reason else "")
            case campaign.HouseRulesChanged():
                return f"House rules: {'; '.join(_rule_changes(event.before, event.after)) or 'no change'}"
            case campaign.InvitationMade():
                return f"An invitation is made to sign in as {self.signed_in_as(event.invitation)}"
            case campaign.InvitationWithdrawn():
                return f"Invitation {event.invitation} is withdrawn"
            case campaign.KeyIssued() if event.key.invitation:
                return f"A device signs in as {self.signed_in_as(event.key)}, by invitation"
            case campaign.KeyIssued():
                holders = f" for {self.names(event.key.players)}" if event.key.players else ""
                grants = f", and granted {', '.join(event.key.grants)}" if event.key.grants else ""
                return f"Key {event.key.id} ({event.key.role}) is issued{holders}{grants}"
            case campaign.KeyLabelled():
                return f"Key {event.key} is labelled {event.label}"
            case campaign.KeyRevoked() if event.key == DISCORD:
                return "The campaign is unbound from Discord"
            case campaign.KeyRevoked():
                label = self._holder(event.key)
                return f"Key {event.key}{f' ({label})' if label else ''} is revoked"
            case campaign.DiscordBound():
                return f"The campaign is bound to the Discord application {event.app.application}"
            case campaign.PlayerAdded():
                hidden = ", with a hidden purse and sheet" if event.player.hidden else ""
                return f"{self._as_then(event.player)} joins the campaign{hidden}"
            case campaign.PlayerChanged():
                return self._changed(event.before, event.after)
            case campaign.PlayerLinked():
                return f"{self.name(event.player)}'s outside ids change"
            case campaign.PlayerWithdrawn():
                return f"{self.name(event.player)} is withdrawn from the campaign"
            case campaign.DisputeOpened():
                over = f"roll {event.roll} of game {event.game}" if event.roll else f"game {event.game}"
                charge = f"{self.name(event.accuser)} accuses {self.name(event.accused)} over {over}"
                return f"Dispute {event.dispute}: {charge}" + (f": {event.reason}" if event.reason else "")
            case campaign.DisputeClosed():
                end = f"ends in a duel, won by {self.name(event.winner)}" if event.winner else f"is {event.outcome}"
                death = ", and the loser dies" if event.loser_died else ""
                return f"Dispute {event.dispute} {end}{death}" + (f": {event.note}" if event.note else "")
            case campaign.RollUnsealed():
                return f"The GM unseals roll {event.roll} of game {event.game}"
            case campaign.GameUnsealed():
                return f"Game {event.game} is unsealed, so anyone can check its dice"
            case campaign.Undone():
                return f"Entry {event.seq} is undone" + (f": {event.reason}" if event.reason else "")
        assert_never(event)

    def _as_then(self, player: Player) -> str:
        """A character's own story keeps the name that they had at the time."""
        now = self.state.players.get(player.id)
        return self.name(player.id) if now and now.name == player.name else player.name

    def _changed(self, before: Player, after: Player) -> str:
        returns = "comes back to life" if before.status == "dead" else "comes out of retirement"
        retires = "comes back to life, retired" if before.status == "dead" else "retires"
        deeds = {
            "name": f"is renamed {after.name}",
            "status": {"active": returns, "retired": retires, "dead": "dies"}[after.status],
            "npc": "becomes an NPC" if after.npc else "becomes a player character",
        }
        name, sheet = self._as_then(before), ", ".join(_sheet_changes(before.sheet, after.sheet))
        if done := [deed for field, deed in deeds.items() if getattr(before, field) != getattr(after, field)]:
            return f"{name} {' and '.join(done)}" + (f"; their {sheet}" if sheet else "")
        return f"{name}'s {sheet}" if sheet else f"Nothing changes for {name}"


def _sheet_changes(before: Sheet, after: Sheet) -> list[str]:
    def figure(name: str, value: object) -> str:
        return f"{value:+}" if isinstance(value, int) and name != "passive_perception" else str(value)

    return [
        f"{label_of(name)} goes from {figure(name, was)} to {figure(name, now)}"
        for (name, was), (_, now) in zip(before, after, strict=True)
        if was != now
    ]


def _rule_changes(before: HouseRules, after: HouseRules) -> list[str]:
    """A rule without words of its own is told by its label, so a new one is never left out."""
    return [
        _RULES.get((name, now)) or f"{label_of(name)} is {_setting(name, now)}"
        for (name, was), (_, now) in zip(before, after, strict=True)
        if was != now
    ]


def _setting(name: str, value: object) -> str:
    if isinstance(value, bool):
        return "on" if value else "off"
    return f"{value}%" if name == "loaded_chance" else str(value)


def _notes(event: money.Noted) -> str:
    return (f": {event.memo}" if event.memo else "") + (f" ({event.date})" if event.date else "")
