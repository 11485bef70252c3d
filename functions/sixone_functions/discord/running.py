"""These of a GM's commands need more than a row can say."""

from sixone_domain.core.refusal import Refusal
from sixone_domain.reports.sealed_games import UNSEALING
from sixone_events.commands import AddPlayer
from sixone_functions.actions.fields import fields_in
from sixone_functions.actions.rows import ROWS
from sixone_functions.api.routes import balances, corrections, players, reports
from sixone_functions.discord import cards, naming, replies
from sixone_functions.discord.generated import asked_for, body_from, done, options_for
from sixone_functions.discord.kinds import KINDS
from sixone_functions.discord.questions import confirm, confirm_action, confirm_namesake, outcome
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.slash import Slash
from sixone_functions.discord.telling import told
from sixone_functions.discord.visit import Visit

_MOST_PAYMENTS = 100


def undo(visit: Visit) -> Reply:
    if "game" in visit.given:
        operation, path = "undo_in_game", {"game": str(KINDS["game"].read(visit, visit.given["game"]))}
        preview = visit.send(corrections.preview_undo_in_game, None, **path)
    else:
        operation, path, preview = "undo", {}, visit.send(corrections.preview_undo)
    lines = [f"Entry {preview.undoes} would be taken back:", *preview.cancels, preview.sent, *outcome(preview)]
    confirm(visit, ROWS[operation].label, lines, preview.undoes)
    return told(visit, visit.do(operation, {"seq": preview.undoes, "reason": visit.given.get("reason")}, **path))


def settle(visit: Visit) -> Reply:
    plan = visit.send(balances.plan_settlements, {"limit": _MOST_PAYMENTS}).payments
    if not (chains := [chain.model_dump() for payment in plan if payment.affordable for chain in payment.chains]):
        raise Refusal("insufficient_funds", "No debt can be paid now." if plan else "Nothing is owed.")
    confirm_action(visit, ROWS["settle"].label, "settle", {"chains": chains})
    return told(visit, visit.do("settle", {"chains": chains}))


def recap(visit: Visit) -> Reply:
    return replies.posted(replies.message(visit.onlooker.read(reports.get_recap).text))


def close_night(visit: Visit) -> Reply:
    closed = visit.do("close_night", {"name": visit.given.get("name")}).events[0]
    summed = visit.onlooker.read(reports.get_recap, {"night": closed.number})
    sealed, mark = [game for game in summed.sealed_games if game.ended], cards.mark_of(visit.state.id)
    lines = [f"These games are still sealed. {UNSEALING}", *(game.text for game in sealed)]
    buttons = [replies.button(f"Unseal {game.id}", replies.GREY, "unseal", mark, game.id) for game in sealed]
    offer = replies.message(replies.fitted(lines), buttons, flags=replies.PRIVATE) if sealed else None
    return Reply(replies.posted(replies.message(summed.text)).answer, offer)


def unseal(visit: Visit, mark: str, game: str) -> Reply:
    """This is the button that closing a night offers."""
    visit.require_gm()
    if mark != cards.mark_of(visit.state.id):
        raise Refusal("not_found", "That game belongs to a campaign that is no longer played here.")
    return told(visit, done(visit, ROWS["unseal"], {"game": game}))


def free(visit: Visit) -> Reply:
    character = visit.one_of(visit.given["character"], naming.characters(visit))
    visit.do("link_player", {"outside_ids": {"discord": None}}, player=character)
    return replies.private(f"Nobody plays {visit.narrator.name(character)} now. A member can ask to with /join.")


def adding() -> Slash:
    asked = list(asked_for(AddPlayer, fields_in(AddPlayer), {}))

    def add(visit: Visit) -> Reply:
        body = body_from(visit, asked)
        confirm_namesake(visit, body)
        added = visit.send(players.add_player, body)
        return replies.private(*added.narration, *([] if added.player.npc else ["Their player can now use /join."]))

    return Slash("Add a character", add, options_for(asked), Visit.require_gm)
