"""Every command has its rule and its rights here. Neither has a default."""

from collections.abc import Callable
from typing import cast

from sixone_domain.actions import rights
from sixone_domain.actions.action import Action, Actions, Rule
from sixone_domain.actions.asking import Requests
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
from sixone_domain.secrecy import hiding
from sixone_domain.waiting import calendar, groups, loan_terms, offers, proposals, schedules
from sixone_events import commands
from sixone_events import economy_commands as economy
from sixone_events import waiting_commands as waiting
from sixone_events.game import Game
from sixone_events.history_commands import ImportHistory


def _in_campaign(rule: Callable[[Draft, C], None]) -> Rule[C]:
    return lambda draft, subject, command: rule(draft, command)


def _in_game(rule: Callable[[Draft, Game, C], None]) -> Rule[C]:
    return lambda draft, game_id, command: rule(draft, draft.game(game_id), command)


# Each line is checked against its own command's type, which a list of `Action[Any]` would not do.
_ASKABLE = (
    Action(commands.Transfer, repeats.pay, pays_from(lambda state, transfer: [transfer.source])),
    Action(economy.Pay, repeats.pay, pays_from(payments.payers_of)),
    Action(commands.Lend, _in_campaign(loan_terms.lend), rights.LENDS),
    Action(commands.Repay, _in_campaign(money.repay), spends_from(lambda repayment: repayment.debtor)),
    Action(economy.RecordDebt, _in_campaign(money.record_debt), spends_from(lambda debt: debt.debtor)),
    Action(commands.Forgive, _in_campaign(money.forgive), spends_from(lambda debt: debt.creditor)),
    Action(commands.PassDebt, _in_campaign(money.pass_debt), GM_ONLY),
    Action(commands.Unseal, _in_game(disputes.unseal), GM_ONLY),
    Action(waiting.Trade, offers.trade, rights.TAKES_AN_OFFER),
)
ASKABLE: Actions = {action.command.action: action for action in _ASKABLE}
REQUESTS = Requests(ASKABLE)

_DECLARED = (
    *_ASKABLE,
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
    Action(economy.Hide, hiding.hide, GM_ONLY),
    Action(economy.Reveal, hiding.reveal, GM_ONLY),
    Action(economy.RevealEntry, hiding.reveal_entry, GM_ONLY),
    # Money
    Action(commands.Settle, _in_campaign(money.settle), GM_ONLY),
    Action(commands.GivePool, _in_campaign(tables.give_pool), GM_ONLY),
    Action(ImportHistory, _in_campaign(import_history), GM_ONLY),
    # Payments that wait
    Action(waiting.Propose, REQUESTS.propose, Rights("actors", REQUESTS.check_asking)),
    Action(waiting.Accept, REQUESTS.accept, Rights("actors", REQUESTS.check_answering)),
    Action(waiting.Decline, proposals.decline, Rights("actors", REQUESTS.check_answering)),
    Action(waiting.Withdraw, proposals.withdraw, Rights("actors", REQUESTS.check_withdrawing)),
    Action(waiting.AddOffer, _in_campaign(offers.add_offer), rights.OFFERS),
    Action(waiting.ImportOffers, _in_campaign(offers.import_offers), GM_ONLY),
    Action(waiting.ChangeOffer, offers.change_offer, rights.KEEPS_THE_SHOP),
    Action(waiting.TakeOffer, offers.take_offer, rights.TAKES_AN_OFFER, completed=rights.approved_if_allowed),
    Action(waiting.AddGroup, _in_campaign(groups.add_group), GM_ONLY),
    Action(waiting.ChangeGroup, groups.change_group, GM_ONLY),
    Action(waiting.AddSchedule, _in_campaign(schedules.add_schedule), GM_ONLY),
    Action(waiting.ChangeSchedule, schedules.change_schedule, GM_ONLY),
    Action(waiting.PassDays, _in_campaign(calendar.pass_days), GM_ONLY, calendar.rest_of_step),
    Action(waiting.CatchUp, _in_campaign(calendar.catch_up), GM_ONLY, calendar.rest_of_step),
    Action(waiting.FinishStep, _in_campaign(calendar.finish_step), GM_ONLY),
    # Play
    Action(commands.OpenGame, _in_campaign(play.open_game), rights.OPENS_GAMES),
    Action(commands.BuyIn, _in_game(play.buy_in), rights.TAKES_A_SEAT),
    Action(commands.Start, _in_game(play.start), RUNS_TABLES),
    Action(commands.Roll, _in_game(play.roll), acts_for(lambda roll: roll.player)),
    Action(commands.RollWaiting, _in_game(play.roll_waiting), RUNS_TABLES),
    Action(commands.Leave, _in_game(play.leave), acts_for(lambda departure: departure.player)),
    Action(commands.Bet, _in_game(play.own_move), spends_from(lambda bet: bet.player)),
    Action(commands.Fold, _in_game(play.own_move), acts_for(lambda fold: fold.player)),
    Action(commands.NameWinners, _in_game(play.own_move), RUNS_TABLES),
    # Disputes and corrections
    Action(commands.Accuse, _in_campaign(disputes.accuse), acts_for(lambda charge: charge.accuser)),
    Action(commands.Rule, disputes.rule, GM_ONLY),
    Action(commands.Undo, undo, GM_ONLY, calendar.rest_of_undo),
    Action(commands.Void, _in_game(void), GM_ONLY),
    Action(economy.Reverse, reverse, GM_ONLY),
)

ACTIONS: Actions = {action.command.action: action for action in _DECLARED}


def completed(caller: Caller, state: Campaign, command: C, subject: str | None) -> C:
    """Fill in any default that depends on who is asking."""
    complete = ACTIONS[command.action].completed
    return cast(C, complete(Asking(caller, state, subject or ""), command)) if complete else command


def require_rights(caller: Caller, state: Campaign, command: commands.Command, subject: str | None) -> None:
    ACTIONS[command.action].rights.require(Asking(caller, state, subject or ""), command)
