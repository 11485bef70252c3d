"""Shops, the calendar, and where the money goes."""

from sixone_events.waiting_commands import PassDays
from sixone_functions.actions.fields import fields_in
from sixone_functions.actions.rows import ROWS
from sixone_functions.api.routes import clock, flows, groups, offers, schedules
from sixone_functions.discord import naming, replies, requests
from sixone_functions.discord.generated import asked_for, body_from, done, options_for
from sixone_functions.discord.kinds import choice, offers_called, whole_number
from sixone_functions.discord.questions import confirm_action
from sixone_functions.discord.replies import Reply
from sixone_functions.discord.slash import Slash
from sixone_functions.discord.telling import told
from sixone_functions.discord.visit import Visit

BY = choice("By", {word: word for word in ("month", "night", "category", "sender")})
_PAGE = 1000
_NARROW = "Give an item to take it, or a few letters to search."


def shops(visit: Visit) -> list[str]:
    return [each.account for each in visit.send(offers.list_offers, {"limit": 1}).shops]


def shop(visit: Visit) -> Reply:
    """One item is bought after a preview, and anything else is a list to browse."""
    account = visit.one_of(visit.given["shop"], shops(visit)) if "shop" in visit.given else None
    found = offers_called(visit, visit.given.get("item", ""), account)
    if not found:
        return replies.private("Nothing like that is on offer." if visit.given else "Nothing is on offer yet.")
    if len(found) > 1 or "item" not in visit.given:
        return replies.private(_NARROW, *(offer.text for offer in found))
    (offer,) = found
    taking = {"player": naming.whose(visit, "character", f"Who takes {offer.name}?"), "price": offer.price}
    if "count" in visit.given:
        taking["count"] = whole_number("The count", visit.given["count"])
    label = "Ask" if offer.approval and not offer.may_change else "Claim" if offer.pays else "Buy"
    confirm_action(visit, label, "take_offer", taking | {"offer": offer.id})
    taken = visit.do("take_offer", taking, offer=offer.id)
    return requests.asked(visit, taken.proposal) if taken.proposal else told(visit, taken)


def calendar(visit: Visit) -> Reply:
    coming = sorted(visit.send(schedules.list_schedules, {"limit": _PAGE}).schedules, key=lambda each: each.next)
    return replies.private(visit.send(clock.get_clock).text, *(f"Day {each.next}: {each.text}" for each in coming))


def list_groups(visit: Visit) -> Reply:
    found = visit.send(groups.list_groups, {"limit": _PAGE}).groups
    return replies.private(*([group.text for group in found] or ["There are no groups."]))


def passing() -> Slash:
    """The preview names today, so a GM who confirms after another has passed the same days is asked again."""
    asked, row = list(asked_for(PassDays, fields_in(PassDays), {})), ROWS["pass_days"]

    def answer(visit: Visit) -> Reply:
        passed = done(visit, row, body_from(visit, asked) | {"from": visit.state.clock.day})
        today = visit.onlooker.read(clock.get_clock)
        return told(visit, passed, *([f"{today.text}, and the books have the rest"] if today.seq > passed.seq else []))

    return Slash(f"{row.summary.removesuffix('.')}, after a preview", answer, options_for(asked), Visit.require_gm)


def money_flows(visit: Visit) -> Reply:
    """The latest months or nights come first, since a long list is cut short."""
    by = BY.read(visit, visit.given.get("by", "month"))
    report = visit.send(flows.list_flows, {"by": by, "limit": _PAGE})
    rows = report.flows[::-1] if by in ("month", "night") else report.flows
    return replies.private(f"{report.display} is in play.", *(row.text for row in rows))
