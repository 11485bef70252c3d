"""Every command has its rule and its rights here. Neither has a default."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic

from sixone_domain.actions import rights
from sixone_domain.actions.caller import Caller
from sixone_domain.actions.rights import GM_ONLY, RUNS_TABLES, Asking, C, Rights, acts_for, pays_from, spends_from
from sixone_domain.books import campaign, characters, funds, money, payments, repeats
from sixone_domain.books.estate import hand_over_estate, rest_of_estate
from sixone_domain.books.reversal import reverse
from sixone_domain.books.sheet_rows import import_history
from sixone_domain.books.undo import undo
from sixone_domain.books.void import void
from sixone_domain.core.draft import Draft
from sixone_domain.core.state import Campaign
from sixone_domain.fairness import disputes
from sixone_domain.games import play, tables
from sixone_events import commands
from sixone_events import economy_commands as economy
from sixone_events.entry import Record
from sixone_events.game import Game
from sixone_events.history_commands import ImportHistory

# A rule gets the draft, the game, account, key, dispute or entry that the command was sent to, and the command.
Rule = Callable[[Draft, str, C], None]


@dataclass(frozen=True)
class Action(Generic[C]):
    command: type[C]
    rule: Rule[C]
    rights: Rights[C]
    # What is too large for one entry goes in parts. This gives the next part, from the books and the first entry.
    rest: Callable[[Campaign, Record], C | None] = lambda state, first: None


def _in_campaign(rule: Callable[[Draft, C], None]) -> Rule[C]:
    return lambda draft, subject, command: rule(draft, command)


def _in_game(rule: Callable[[Draft, Game, C], None]) -> Rule[C]:
    return lambda draft, game_id, command: rule(draft, draft.game(game_id), command)


# Each line is checked against its own command's type, which a list of `Action[Any]` would not do.
_DECLARED = (
    Action(commands.CreateCampaign, _in_campaign(campaign.create), rights.ADMIN_ONLY),
    Action(economy.ChangeCampaign, _in_campaign(campaign.change_campaign), GM_ONLY),
    Action(commands.ChangeHouseRules, _in_campaign(campaign.change_house_rules), GM_ONLY),
    Action(economy.CloseNight, _in_campaign(campaign.close_night), GM_ONLY),
    Action(commands.IssueKey, _in_campaign(campaign.issue_key), GM_ONLY),
    Action(commands.LabelKey, campaign.label_key, GM_ONLY),
    Action(commands.RevokeKey, campaign.revoke_key, rights.REVOKES),
    Action(commands.Invite, _in_campaign(campaign.invite), GM_ONLY),
    Action(commands.RedeemInvitation, campaign.redeem_invitation, rights.REDEEMS),
    Action(commands.WithdrawInvitation, campaign.withdraw_invitation, GM_ONLY),
    Action(commands.BindDiscord, _in_campaign(campaign.bind_discord), GM_ONLY),
    # The cast and the funds
    Action(commands.AddPlayer, _in_campaign(characters.add_player), rights.ENROLS),
    Action(commands.ImportPlayers, _in_campaign(characters.import_players), GM_ONLY),
    Action(commands.ChangePlayer, characters.change_player, GM_ONLY),
    Action(commands.LinkPlayer, characters.link_player, rights.LINKS),
    Action(economy.HandOverEstate, hand_over_estate, GM_ONLY, rest_of_estate),
    Action(economy.OpenFund, _in_campaign(funds.open_fund), GM_ONLY),
    Action(economy.ChangeFund, funds.change_fund, GM_ONLY),
    # Money
    Action(commands.Transfer, repeats.pay, pays_from(lambda state, transfer: [transfer.source])),
    Action(economy.Pay, repeats.pay, pays_from(payments.payers_of)),
    Action(commands.Lend, _in_campaign(money.lend), spends_from(lambda loan: loan.lender)),
    Action(commands.Repay, _in_campaign(money.repay), spends_from(lambda repayment: repayment.debtor)),
    Action(economy.RecordDebt, _in_campaign(money.record_debt), spends_from(lambda debt: debt.debtor)),
    Action(commands.Forgive, _in_campaign(money.forgive), spends_from(lambda debt: debt.creditor)),
    Action(commands.PassDebt, _in_campaign(money.pass_debt), GM_ONLY),
    Action(commands.Settle, _in_campaign(money.settle), GM_ONLY),
    Action(commands.GivePool, _in_campaign(tables.give_pool), GM_ONLY),
    Action(ImportHistory, _in_campaign(import_history), GM_ONLY),
    # Play
    Action(commands.OpenGame, _in_campaign(play.open_game), rights.OPENS_GAMES),
    Action(commands.BuyIn, _in_game(play.buy_in), rights.TAKES_A_SEAT),
    Action(commands.Start, _in_game(play.start), RUNS_TABLES),
    Action(commands.Roll, _in_game(play.roll), acts_for(lambda roll: roll.player)),
    Action(commands.RollWaiting, _in_game(play.roll_waiting), RUNS_TABLES),
    Action(commands.Leave, _in_game(play.leave), acts_for(lambda departure: departure.player)),
    Action(commands.Bet, _in_game(play.own_move), acts_for(lambda bet: bet.player)),
    Action(commands.Fold, _in_game(play.own_move), acts_for(lambda fold: fold.player)),
    Action(commands.NameWinners, _in_game(play.own_move), RUNS_TABLES),
    # Disputes and corrections
    Action(commands.Accuse, _in_campaign(disputes.accuse), acts_for(lambda charge: charge.accuser)),
    Action(commands.Unseal, _in_game(disputes.unseal), GM_ONLY),
    Action(commands.Rule, disputes.rule, GM_ONLY),
    Action(commands.Undo, undo, GM_ONLY),
    Action(commands.Void, _in_game(void), GM_ONLY),
    Action(economy.Reverse, reverse, GM_ONLY),
)

ACTIONS: dict[str, Action[Any]] = {action.command.action: action for action in _DECLARED}


def require_rights(caller: Caller, state: Campaign, command: commands.Command, subject: str | None) -> None:
    ACTIONS[command.action].rights.require(Asking(caller, state, subject or ""), command)
