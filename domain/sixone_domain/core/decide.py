"""From a command to its events, or a refusal. It sees only public state, and the public results of rolls."""

from sixone_domain.books import campaign, characters, funds, money, payments
from sixone_domain.books.estate import hand_over_estate
from sixone_domain.books.repeats import repeat
from sixone_domain.books.reversal import reverse
from sixone_domain.books.sheet_rows import import_history
from sixone_domain.books.undo import undo
from sixone_domain.books.void import void
from sixone_domain.core.draft import Chance, Draft
from sixone_domain.core.limits import check_limits
from sixone_domain.core.past import Past
from sixone_domain.core.state import Campaign
from sixone_domain.fairness import disputes
from sixone_domain.games import play, tables
from sixone_domain.games.registry import rulebook_of, with_its_rules
from sixone_events import commands
from sixone_events import economy_commands as economy
from sixone_events.entry import game_of
from sixone_events.history_commands import ImportHistory


def decide(
    state: Campaign, command: commands.Command, subject: str | None, past: Past, chance: Chance, version: int
) -> Draft:
    """Decide under this version of the rules. A game keeps to the version that it opened with.

    `subject` is the game, account, key, dispute or entry that the command is sent to. `state` is left as it was.
    """
    draft = Draft(state, past, chance, version)
    campaign.require_writable(state, command)
    if isinstance(command, commands.Staged) and command.stage is not None:
        play.require_stage(state, draft.game(subject or ""), command.stage)
    _dispatch(draft, command, subject or "")
    disputes.unseal_ended_games(draft, state)
    check_limits(draft.state, [rulebook_of(game).rules.exposure(game) for game in draft.state.games.values()])
    games = state.games | draft.games
    draft.events = [with_its_rules(event, games.get(game_of(event) or "")) for event in draft.events]
    return draft


def _dispatch(draft: Draft, command: commands.Command, subject: str) -> None:  # noqa: C901 (a flat table)
    match command:
        case commands.Roll():
            play.roll(draft, draft.game(subject), command)
        case commands.RollWaiting():
            play.roll_waiting(draft, draft.game(subject), command)
        case commands.BuyIn():
            play.buy_in(draft, draft.game(subject), command)
        case commands.Start():
            play.start(draft, draft.game(subject), command.paid)
        case commands.Leave():
            play.leave(draft, draft.game(subject), command)
        case commands.OwnMove():
            game = draft.game(subject)
            rulebook_of(game).rules.make_move(draft, game, command)
        case commands.OpenGame():
            play.open_game(draft, command)
        case commands.Transfer() | economy.Pay() if subject:
            repeat(draft, command)
        case commands.Transfer():
            money.transfer(draft, command)
        case economy.Pay():
            payments.pay(draft, command)
        case economy.RecordDebt():
            money.record_debt(draft, command)
        case economy.Reverse():
            reverse(draft, subject, command)
        case economy.OpenFund():
            funds.open_fund(draft, command)
        case economy.ChangeFund():
            funds.change_fund(draft, subject, command)
        case economy.HandOverEstate():
            hand_over_estate(draft, subject, command)
        case economy.CloseNight():
            campaign.close_night(draft, command)
        case economy.ChangeCampaign():
            campaign.change_campaign(draft, command)
        case commands.Lend():
            money.lend(draft, command)
        case commands.Repay():
            money.repay(draft, command)
        case commands.Forgive():
            money.forgive(draft, command)
        case commands.PassDebt():
            money.pass_debt(draft, command)
        case commands.Settle():
            money.settle(draft, command)
        case commands.GivePool():
            tables.give_pool(draft, command)
        case commands.AddPlayer():
            characters.add_player(draft, command)
        case commands.ImportPlayers():
            characters.import_players(draft, command)
        case ImportHistory():
            import_history(draft, command)
        case commands.ChangePlayer():
            characters.change_player(draft, subject, command)
        case commands.LinkPlayer():
            characters.link_player(draft, subject, command)
        case commands.Accuse():
            disputes.accuse(draft, command)
        case commands.Unseal():
            disputes.unseal(draft, draft.game(subject), command)
        case commands.Rule():
            disputes.rule(draft, subject, command)
        case commands.Undo():
            undo(draft, command, subject)
        case commands.Void():
            void(draft, draft.game(subject), command)
        case commands.CreateCampaign():
            campaign.create(draft, command)
        case commands.ChangeHouseRules():
            campaign.change_house_rules(draft, command)
        case commands.IssueKey():
            campaign.issue_key(draft, command)
        case commands.BindDiscord():
            campaign.bind_discord(draft, command)
        case commands.LabelKey():
            campaign.label_key(draft, subject, command)
        case commands.RevokeKey():
            campaign.revoke_key(draft, subject)
        case _:
            raise TypeError(f"No rule decides {type(command).__name__}.")
