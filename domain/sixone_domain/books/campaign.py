"""The campaign itself: its creation, name, nights, house rules and keys."""

from itertools import takewhile
from typing import Literal

from sixone_domain.core.draft import Draft
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import DISCORD, Campaign
from sixone_events import campaign_events as events
from sixone_events.commands import (
    BindDiscord,
    ChangeHouseRules,
    Command,
    CreateCampaign,
    Invite,
    IssueKey,
    LabelKey,
    RedeemInvitation,
    RevokeKey,
    Undo,
    WithdrawInvitation,
)
from sixone_events.economy_commands import ChangeCampaign, CloseNight
from sixone_events.values import Currency, DiscordApp, DiscordServer, HouseRules, HouseRulesPatch, Key


def create(draft: Draft, command: CreateCampaign) -> None:
    if draft.state.seq:
        raise Refusal("already_exists", f"The id {draft.state.id!r} is taken. Choose another, or leave it out.")
    usual = HouseRules(fair_dice=draft.version >= 2)
    house_rules = (command.house_rules or HouseRulesPatch()).over(usual)
    currency: Currency | Literal["custom"] = "custom" if command.coins else command.currency or "credits"
    draft.emit(
        events.CampaignCreated(name=command.name, currency=currency, house_rules=house_rules, coins=command.coins or [])
    )
    issue_key(draft, IssueKey(role="gm"))


def change_campaign(draft: Draft, command: ChangeCampaign) -> None:
    before = events.Cover(name=draft.state.name, archived=draft.state.archived)
    draft.emit(
        events.CampaignChanged(before=before, after=before.model_copy(update=command.model_dump(exclude_none=True)))
    )


def require_writable(state: Campaign, command: Command) -> None:
    """An archived campaign can still come back, by a change or an undo, and can shut out a key."""
    comes_back = isinstance(command, ChangeCampaign) and command.archived is False
    undoes_archiving = isinstance(command, Undo) and command.seq == state.undoable
    if state.archived and not (comes_back or undoes_archiving or isinstance(command, RevokeKey | WithdrawInvitation)):
        raise Refusal("archived", f"{state.name} is archived, so it is read-only. A GM can bring it back.")


def close_night(draft: Draft, command: CloseNight) -> None:
    state = draft.state
    if state.last_night == state.undoable and not _undid_an_earlier_move(draft):
        raise Refusal("wrong_phase", f"Night {state.nights_closed} is closed, and nothing has happened since.")
    draft.emit(events.NightClosed(number=state.nights_closed + 1, name=command.name or "", after=state.last_night))


def change_house_rules(draft: Draft, command: ChangeHouseRules) -> None:
    before = draft.state.house_rules
    draft.emit(events.HouseRulesChanged(before=before, after=command.over(before)))


def issue_key(draft: Draft, command: IssueKey) -> None:
    draft.emit(events.KeyIssued(key=_key_for(draft.state, _next_key_id(draft.state), command)))


def invite(draft: Draft, command: Invite) -> None:
    draft.emit(events.InvitationMade(invitation=_key_for(draft.state, f"i{draft.state.invitations_made + 1}", command)))


def redeem_invitation(draft: Draft, invitation: str, command: RedeemInvitation) -> None:
    """The rules have no clock, so whoever checks the code also checks that it has not expired."""
    own = {"id": _next_key_id(draft.state), "invitation": invitation, "device": command.device}
    draft.emit(events.KeyIssued(key=_unused(draft, invitation).model_copy(update=own)))


def withdraw_invitation(draft: Draft, invitation: str, command: WithdrawInvitation) -> None:
    draft.emit(events.InvitationWithdrawn(invitation=_unused(draft, invitation).id))


def label_key(draft: Draft, key_id: str, command: LabelKey) -> None:
    draft.emit(events.KeyLabelled(key=_known(draft, key_id), label=command.label))


def revoke_key(draft: Draft, key_id: str, command: RevokeKey) -> None:
    unbinds = key_id == DISCORD and draft.state.discord_app
    draft.emit(events.KeyRevoked(key=key_id if unbinds else _known(draft, key_id)))


def bind_discord(draft: Draft, command: BindDiscord) -> None:
    draft.emit(events.DiscordBound(app=DiscordApp(application=command.application, public_key=command.public_key)))
    if command.guild and command.gm_role:
        draft.discord_server = DiscordServer(guild=command.guild, gm_role=command.gm_role, channel=command.channel)


def _undid_an_earlier_move(draft: Draft) -> bool:
    """A game's own undo can reach back past the closed night, and what it changes belongs to the next."""
    closed = draft.state.last_night
    since = takewhile(lambda record: record.seq > closed, draft.past.backwards(draft.state.seq))
    return any(
        isinstance(event, events.Undone) and event.seq < closed for record in since for event in record.entry.events
    )


def _next_key_id(state: Campaign) -> str:
    return f"k{state.keys_issued + 1}"


def _key_for(state: Campaign, key_id: str, command: IssueKey) -> Key:
    players = [state.player(player).id for player in command.characters]
    grants = list(dict.fromkeys(command.grants or []))
    return Key(id=key_id, role=command.role, players=players, label=command.label or "", grants=grants)


def _unused(draft: Draft, invitation: str) -> Key:
    if invitation not in draft.state.invitations:
        raise Refusal("not_found", "There is no such invitation, or it was used or withdrawn. See the list of keys.")
    return draft.state.invitations[invitation]


def _known(draft: Draft, key_id: str) -> str:
    if key_id not in draft.state.keys:
        raise Refusal("not_found", "There is no such key, or it is revoked. Use an id from the list of keys.")
    return key_id
