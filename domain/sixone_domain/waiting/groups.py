"""A group is a named set of characters, which one side of a payment can stand for."""

from sixone_domain.books.payments import find_group
from sixone_domain.core.draft import Draft
from sixone_domain.core.limits import MAX_GROUPS, require_within
from sixone_domain.core.refusal import Refusal
from sixone_domain.core.state import Campaign
from sixone_domain.waiting.naming import new_id, require_new_name
from sixone_events.economy_commands import GROUP
from sixone_events.waiting_commands import AddGroup, ChangeGroup
from sixone_events.waiting_events import Group, GroupChanged


def add_group(draft: Draft, command: AddGroup) -> None:
    state = draft.state
    require_within(len(state.groups) + 1, MAX_GROUPS, "groups", "Remove one that is no longer used.")
    if not command.id:
        require_new_name(command.name, (group.name for group in state.groups.values()), "a group")
    group_id = new_id(command.id, command.name, "group", state.groups)
    group = Group(id=group_id, name=command.name, members=_characters(state, command.members))
    draft.emit(GroupChanged(before=None, after=group))


def change_group(draft: Draft, group_id: str, command: ChangeGroup) -> None:
    state, before = draft.state, find_group(draft.state, group_id)
    if command.closed:
        for schedule in state.schedules.values():
            if schedule.payment and GROUP + group_id in (*schedule.payment["from"], *schedule.payment["to"]):
                raise Refusal("wrong_phase", f"The schedule {schedule.name} uses this group. End or change it first.")
        draft.emit(GroupChanged(before=before, after=None))
        return
    if command.name:
        require_new_name(command.name, (group.name for group in state.groups.values() if group != before), "a group")
    members = before.members if command.members is None else _characters(state, command.members)
    draft.emit(GroupChanged(before=before, after=Group(id=group_id, name=command.name or before.name, members=members)))


def _characters(state: Campaign, members: list[str]) -> list[str]:
    return [state.player(member).id for member in members]
