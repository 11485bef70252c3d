"""Named sets of characters."""

from typing import Annotated

from typer import Argument, Option

from sixone_domain.core.refusal import Refusal
from sixone_functions.local.cli import typed
from sixone_functions.local.cli.session import Columns, Session


def groups(session: Session) -> None:
    columns: Columns = {
        "Group": lambda row: row["name"],
        "Members": lambda row: ", ".join(map(session.name, row["members"])),
    }
    session.show_list("/groups", "groups", columns, "There is no group yet. Make one with `sixone group`.")


def edit_group(
    session: Session,
    group: Annotated[str, Argument(help="Its name, the start of one, or its id.")],
    add: Annotated[str, Option(metavar="NAMES", help="Who joins it, with commas between.")] = "",
    remove: Annotated[str, Option(metavar="NAMES", help="Who leaves it.")] = "",
    members: Annotated[str | None, Option(metavar="NAMES", help="Everyone who is in it from now on.")] = None,
    name: Annotated[str | None, Option(help="A new name.")] = None,
    closed: Annotated[bool, Option("--closed", help="Remove the group.")] = False,
) -> None:
    def players(text: str) -> list[str]:
        return [session.player(each) for each in typed.listed(text)]

    if not (add or remove or name or closed) and members is None:
        raise Refusal("malformed", "Say what to change, such as --add NAME.")
    found = session.groups[session.group(group)]
    before, leaving = found["members"] if members is None else players(members), players(remove)
    if strangers := [session.name(each) for each in leaving if each not in before]:
        raise Refusal("not_found", f"{found['name']} does not have {typed.some(strangers)} in it.")
    after = [each for each in dict.fromkeys(before + players(add)) if each not in leaving]
    changed = None if after == found["members"] else after
    session.tell(session.ledger.change_group(found["id"], name=name, members=changed, closed=closed or None))
