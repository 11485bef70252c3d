"""A member claims a character, and a GM answers. The claim waits in its message's buttons, so nothing is stored."""

from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import DISCORD
from sixone_events.commands import LinkPlayer
from sixone_functions.discord import replies
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.visit import Visit


def unclaimed(visit: Visit) -> list[str]:
    cast = visit.state.players.values()
    return [each.id for each in cast if each.status == "active" and not each.npc and not _player_of(visit, each.id)]


def join(visit: Visit) -> Reply:
    character, user = visit.one_of(visit.given["character"], visit.state.players), visit.member.user.id
    name = visit.narrator.name(character)
    if _player_of(visit, character) == user:
        return replies.private(f"You already play {name}.")
    _require_free(visit, character, user)
    player = visit.state.players[character]
    notes = ["an NPC"] if player.npc else []
    if player.status != "active":
        notes.append(player.status)
    who = f", who is {' and '.join(notes)}" if notes else ""
    buttons = [
        replies.button("Approve", replies.GREEN, "approve", user, character),
        replies.button("Decline", replies.GREY, "decline", user, character),
    ]
    asking = replies.fitted([f"{visit.member.name} asks to play {name}{who}.", "A GM can approve."])
    return replies.posted(replies.message(asking, buttons))


def approve(visit: Visit, user: str, character: str) -> Reply:
    visit.require_access(LinkPlayer.action)
    _require_free(visit, character, user)
    if _player_of(visit, character) != user:
        visit.do("link_player", {"outside_ids": {DISCORD: user}}, player=character)
    return _closed(f"{visit.member.name} approves the claim to {visit.narrator.name(character)}.")


def decline(visit: Visit, user: str, character: str) -> Reply:
    if visit.member.user.id != user:
        visit.require_access(LinkPlayer.action)
    name = visit.narrator.name(character)
    if _player_of(visit, character) == user:
        return _closed(f"The claim to {name} was already approved.")
    return _closed(f"{visit.member.name} declines the claim to {name}.")


def _player_of(visit: Visit, character: str) -> str | None:
    return visit.state.outside_ids.get(character, {}).get(DISCORD)


def _require_free(visit: Visit, character: str, user: str) -> None:
    if _player_of(visit, character) not in (None, user):
        name = visit.narrator.name(character)
        raise Refusal("already_exists", f"Another member plays {name}. A GM can free them with /gm character free.")


def _closed(line: str) -> Reply:
    return replies.updated(replies.message(replies.fitted([line])))
